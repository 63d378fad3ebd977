import { Counter } from './counter.js';
import { LONGEST_WORD, withoutSpacedMarkup, wordsOf } from './words.js';

const SPACE = 0x20;
const APOSTROPHE = 0x27;
const CURLY_APOSTROPHE = 0x2019;
/** Doubtful pieces are split in batches of this many, which bounds the memory that they take. */
const BATCH = 100_000;

/** Digits and the Latin and Cyrillic letters that need no normalising, and whose lower case is one letter. */
const LETTERS = '0-9a-zA-ZÀ-ÖØ-öø-įı-žЀ-џҐґ';
const PUNCTUATION = '\\0- !"#$%&()*+=?[\\]{|}~«»“”„–—…\\-.,;:_\'‘’';

/** What takes more than `countPlain` knows: any other character, and punctuation that may be inside a word. */
const DOUBTFUL = new RegExp(
  `[^${LETTERS}${PUNCTUATION}]|[.,;:_'‘’](?=[${LETTERS}])(?<=[.,;:]|[${LETTERS}][_‘]|\\d.|.(?=\\d))`,
  'g',
);

/** The lower case of each of `LETTERS` by its code, and 0 for punctuation. */
const FOLDED = new Uint16Array(0x2100);
const IS_LETTER = new RegExp(`[${LETTERS}]`);
for (let code = 0; code < FOLDED.length; code++) {
  const char = String.fromCharCode(code);
  if (IS_LETTER.test(char)) FOLDED[code] = char.toLowerCase().charCodeAt(0);
}

/** Counts a stretch with nothing doubtful in it, where a word is letters and the apostrophes between them. */
function countPlain(counter: Counter, text: string, from: number, to: number): void {
  let length = 0;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    let letter = FOLDED[code] ?? 0;
    if (letter === 0) {
      if (length === 0) continue;
      const apostrophe = code === APOSTROPHE || code === CURLY_APOSTROPHE;
      if (!apostrophe || at + 1 === to || !FOLDED[text.charCodeAt(at + 1)]) {
        counter.finish(1);
        length = 0;
        continue;
      }
      letter = APOSTROPHE;
    }
    if (length <= LONGEST_WORD) counter.write(length < LONGEST_WORD ? letter : '…'.charCodeAt(0));
    length++;
  }
  if (length > 0) counter.finish(1);
}

function countPieces(counter: Counter, pieces: Map<string, number>): void {
  for (const [piece, times] of pieces) for (const word of wordsOf(piece)) counter.add(word, times);
  pieces.clear();
}

/**
 * How often each of `wordsOf(text)` occurs, many times faster. Everyday prose is counted directly. A piece
 * between spaces that holds anything doubtful goes to the segmenter, once however often it occurs.
 */
export function countWords(whole: string): Counter {
  const text = withoutSpacedMarkup(whole);
  const counter = new Counter();
  const pieces = new Map<string, number>();
  let done = 0;
  for (DOUBTFUL.lastIndex = 0; DOUBTFUL.test(text); DOUBTFUL.lastIndex = done) {
    let [start, end] = [DOUBTFUL.lastIndex - 1, DOUBTFUL.lastIndex];
    while (start > 0 && text.charCodeAt(start - 1) > SPACE) start--;
    while (end < text.length && text.charCodeAt(end) > SPACE) end++;
    countPlain(counter, text, done, start);
    const piece = text.slice(start, end);
    if (pieces.set(piece, (pieces.get(piece) ?? 0) + 1).size === BATCH) countPieces(counter, pieces);
    done = end;
  }
  countPlain(counter, text, done, text.length);
  countPieces(counter, pieces);
  return counter;
}
