// Whether a typed answer is the right one. It forgives case, accents, punctuation, an article and a small typo, and
// never a different number.

const ARTICLE = /^(the|an?|el|l[aeo]s?|l|un[ae]?|[oa]s|o|uma?|d(er|ie|as|en)|eine?)$/;

const ROMAN = /^m{0,3}(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})$/;

/** How the words for numbers begin that are one slip apart: sixty and sixth, sesenta and setenta, Drittel and dritte. */
const NUMBER_WORD =
  /^(t(en|hirt|went|hous|r[eio]|erc)|f(our|ort|i[fv]|unf)|s(i[xe]|e[vcsipxt])|e(igh|lev)|n(in|ov|eu)|hund|[qc]ua|quin|cin|o[ci]|huit|d[eoi][csuzx]|dr[ei]|zw[aeo]|vi[en]|acht|zehn)/;

const SHORTEST_WITH_SLIP = 5;
const SHORTEST_WITH_TWO = 12;

/** Writes each number one way: 1,000.50 as 1000.50. A lone mark before three digits is read as the language reads it. */
function plainNumbers(text: string, decimalComma: boolean): string {
  return text
    .replace(/(?<![\d.,])[1-9]\d{0,2}([.,\s])\d{3}(?:\1\d{3})*(?!\d)/g, (number, mark: string) => {
      const [whole, ...groups] = number.split(mark);
      const isDecimal = mark === (decimalComma ? ',' : '.') && groups.length === 1 && groups[0] !== '000';
      return isDecimal ? number : [whole, ...groups].join('');
    })
    .replace(/(\d),(?=\d)/g, '$1.');
}

/** A number with its sign, point or stroke, or else letters. The signs of C++ and C# are letters here. */
const WORD = /(?:(?<![\p{L}\p{N}])-)?(?:(?<![\p{L}\p{N}])\.)?\p{N}+(?:[./:^]\p{N}+)*|[\p{L}\p{M}]+[+#]*/gu;

function wordsOf(text: string, decimalComma: boolean): string[] {
  const folded = text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßœæøł−]/g, (sign) => ({ ß: 'ss', œ: 'oe', æ: 'ae', ø: 'o', ł: 'l' })[sign] ?? '-');
  return plainNumbers(folded, decimalComma).match(WORD) ?? [folded.replace(/\s|\ufe0f/g, '')];
}

/** Whether `most` slips turn one into the other: a letter added, dropped, changed or swapped with the next. */
function isWithin(one: string, other: string, most: number): boolean {
  if (one === other) return true;
  if (most === 0) return false;
  let same = 0;
  while (one[same] === other[same]) same++;
  const rest = (here: number, there: number): boolean =>
    isWithin(one.slice(same + here), other.slice(same + there), most - 1);
  const isSwap = one[same] === other[same + 1] && one[same + 1] === other[same];
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (isSwap && rest(2, 2));
}

function isSlipOf(typed: string, right: string): boolean {
  const { length } = right;
  if (length < SHORTEST_WITH_SLIP || typed[0] !== right[0] || /\p{N}/u.test(typed + right)) return false;
  if (ROMAN.test(right)) return false;
  const ending = /(t[yhe]|teen(th)?|ht|tel|zig|nta|ze|nte|[tv]o|[cz]ient[oa]s|centos|ieme)$/;
  const isNumber = (word: string): boolean => NUMBER_WORD.test(word) && ending.test(word);
  if (isNumber(typed) && isNumber(right)) return false;
  return isWithin(typed, right, length < SHORTEST_WITH_TWO ? 1 : 2);
}

/** Spaces count only between two numbers. */
const runTogether = (words: readonly string[]): string => words.join(' ').replace(/(?<!\d) | (?!\d)/g, '');

function isSame(typed: readonly string[], right: readonly string[], forgivesSlips: boolean): boolean {
  if (runTogether(typed) === runTogether(right)) return true;
  if (!forgivesSlips || typed.length !== right.length) return false;
  const differing = right.flatMap((word, at) => (word === typed[at] ? [] : isSlipOf(typed[at] ?? '', word)));
  return differing.length <= 2 && differing.every(Boolean);
}

const withAndWithoutArticle = (words: readonly string[]): (readonly string[])[] =>
  words.length > 1 && ARTICLE.test(words[0] ?? '') ? [words, words.slice(1)] : [words];

/**
 * The place among `answers` of the one that was typed, or -1. What is exactly one of `others`, the answers to the
 * quiz's other questions, is no slip: Ireland is not Iceland.
 */
export function matchTyped(
  typed: string,
  answers: readonly string[],
  others: readonly string[],
  decimalComma: boolean,
): number {
  const formsOf = (text: string): (readonly string[])[] => withAndWithoutArticle(wordsOf(text, decimalComma));
  const given = formsOf(typed);
  const find = (among: readonly string[], forgivesSlips: boolean): number =>
    among.findIndex((answer) =>
      formsOf(answer).some((right) => given.some((words) => isSame(words, right, forgivesSlips))),
    );
  const exact = find(answers, false);
  if (exact >= 0) return exact;
  const near = find(answers, true);
  return near >= 0 && find(others, false) < 0 ? near : -1;
}
