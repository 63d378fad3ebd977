const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** Under Node 20 each segment costs a copy of the whole string, so a long one is taken a window at a time. */
const WINDOW = 512;
/** A boundary this near a window's end may depend on what follows, so the next window decides it. */
const MARGIN = 64;

/** The segment at `from`, which is longer than a window. */
function longSegment(text: string, from: number): Intl.SegmentData | undefined {
  for (let size = 2 * WINDOW; ; size *= 2) {
    const first = segmenter.segment(text.slice(from, from + size)).containing(0);
    if (!first || first.segment.length <= size - MARGIN) return first;
  }
}

/** What Unicode's word boundaries mark as words, in time that grows linearly with the text. */
export function* wordSegments(text: string): Generator<string> {
  let at = 0;
  while (at < text.length) {
    const from = at;
    const settled = from + WINDOW >= text.length ? WINDOW : WINDOW - MARGIN;
    for (const { segment, index, isWordLike } of segmenter.segment(text.slice(from, from + WINDOW))) {
      if (index + segment.length > settled) break;
      at += segment.length;
      if (isWordLike) yield segment;
    }
    const long = at === from ? longSegment(text, from) : undefined;
    at += long?.segment.length ?? 0;
    if (long?.isWordLike) yield long.segment;
  }
}

/** Anything longer is cut to this many characters and an ellipsis, so that no text is kept as one word. */
export const LONGEST_WORD = 60;

const anyOf = (patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gu');

const SPACED_MARKUP =
  /<\/[^\s<>:]{1,32}(?: [^\s<>:]{1,32}){0,2}:\d{1,20}>|```[\w+#-]{1,20}(?=\r?\n)|:[+-]1:/g;

/**
 * Removes the markup that the fast count would miss: a command mention and a code block's language, which depend
 * on a space or line end, and `:+1:`, which it takes for punctuation.
 */
export const withoutSpacedMarkup = (text: string): string => text.replace(SPACED_MARKUP, ' ');

const LINKS = [
  /\]\(<?https?:\/\/[^\s\p{Cc})]{0,2000}\)/u,
  /(?:(?:[Hh][Tt][Tt][Pp][Ss]?|ftp):\/\/|\b(?:www\.|discord\.gg\/)[a-zA-Z\d])[^\s\p{Cc}<>、。，！？」）]{0,4000}/u,
  // With no scheme it takes a path to make a link, and `Node.js/Deno` is none.
  /(?<![\w.\p{Script=Latin}-])(?:[a-zA-Z\d-]{1,63}\.){1,8}(?!js\/)[a-z]{2,24}\/[^\s\p{Cc}<>、。，！？」）]{0,4000}/u,
  /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/u,
];
const MENTIONS = [/<(?:@[!&]?|#)\d{1,20}>|<t:-?\d{1,20}(?::[a-zA-Z])?>|<id:\w{1,32}>|@(?:everyone|here)\b/u];
const EMOJI = [
  /<a?:\w{1,32}:\d{1,20}>|(?<![\w:]):[a-z\d][a-z\d_]{1,31}:(?::[a-z\d][a-z\d_]{1,31}:){0,50}(?![\w:])/u,
  /[\d#*]\u20e3|\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}/u,
];
/** Unicode takes these as part of a word. An underscore still is one in `snake_case`. */
const JOINERS = [/(?<![\p{L}\p{M}\p{N}])_|_(?![\p{L}\p{N}])|\u202f/u];

const NOT_WORDS = anyOf([...LINKS, ...MENTIONS, ...EMOJI, ...JOINERS]);
/** Soft hyphens, direction marks, Arabic's stretching stroke and the like. The zero-width space and joiners carry meaning, and stay. */
const INVISIBLE = /[^\P{Cf}\u200b-\u200d]|\p{Variation_Selector}|\u0640/gu;
/** Other shapes of ordinary letters: ligatures, Arabic's forms, radicals, and wide, narrow or mathematical ones. */
const LETTER_SHAPES =
  /[Ĳĳſ\u01c4-\u01cc\u2f00-\u2fd5\ufb00-\ufdf9\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uff9f\u{1d400}-\u{1d7ff}]+/gu;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** The start of `word`, with an ellipsis if it has more than `most` characters. */
export function clip(word: string, most: number): string {
  if (word.length <= most) return word;
  const start = [...word.slice(0, 2 * most + 1)];
  return start.length > most ? `${start.slice(0, most).join('')}…` : word;
}

/** Stands for the apostrophe of an elided word until it is folded: Unicode ends no word with a real one. */
export const ELISION_MARK = '\ua78c';

/** The one spelling under which a word is counted. */
export const fold = (word: string): string =>
  clip(word, LONGEST_WORD)
    .replaceAll('İ', 'i')
    .replace(ELISION_MARK, "'")
    .toLowerCase()
    .normalize('NFC')
    .replace(/[\u200c\u200d]+$/, '');

/** A missing space, as in `ROMEO:But` and `end.Next`. `node.js`, `Ph.D`, `Lehrer:innen` and `EU:s` stay whole. */
const UNSPACED =
  /(?<=\p{L}):(?=\p{L})(?!(?:innen|\p{Ll}{1,2})(?!\p{L}))|(?<=\p{L}{2})\.(?=\p{Lu}\p{Ll})|(?<=\p{Ll}{2})\.(?=\p{Lu}(?!\p{Lu}))/gu;

/** The text with its punctuation, but without links, mentions, emoji and invisible characters. */
export const withoutMarkup = (text: string): string =>
  withoutSpacedMarkup(text)
    .replace(INVISIBLE, '')
    .replace(LETTER_SHAPES, (shapes) => shapes.normalize('NFKC'))
    .replace(/[’‘ʼ＇]/g, "'")
    .replace(/(\p{M}{30})\p{M}{1,1000}/gu, '$1')
    .replace(NOT_WORDS, ' ')
    .normalize('NFC')
    .replace(UNSPACED, '$& ');

/** The words of a text that has been through `withoutMarkup`. */
export function* foldedWords(prose: string): Generator<string> {
  for (const segment of wordSegments(prose)) if (LETTER_OR_DIGIT.test(segment)) yield fold(segment);
}

/** The definition of a word: each one of `text`, in order and folded. */
export const wordsOf = (text: string): Generator<string> => foldedWords(withoutMarkup(text));

/** The words of a typed list. Each entry also stands whole, since Chinese or Thai may split otherwise alone. */
export function listedWords(list: string): string[] {
  const entries = list.split(/[\s,;、，،]+/);
  const whole = entries.filter((entry) => /^[\p{L}\p{M}]+$/u.test(entry)).map(fold);
  return [...new Set([...whole, ...wordsOf(entries.join(' '))])];
}
