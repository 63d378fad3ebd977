import { Counter, EMPTY_HASH, hashOf, hashWith } from './counter.js';
import { fold, LONGEST_WORD, withoutSpacedMarkup, wordsOf } from './words.js';

const SPACE = 0x20;
const COMMA = 0x2c;
const FULL_STOP = 0x2e;
const APOSTROPHE = 0x27;
const CURLY_APOSTROPHE = 0x2019;
/** Doubtful pieces are split in batches of this many, which bounds the memory that they take. */
const BATCH = 100_000;

/** Digits and the Latin and Cyrillic letters that need no normalising, and whose lower case is one letter. */
const LETTERS = '0-9a-zA-ZÀ-ÖØ-öø-įıĴ-žЀ-џҐґ';
const PUNCTUATION = '!"#$%&()*+=?[\\]{|}~«»“”„–—…\\-.,;:_\'‘’';

const OTHER = `[^\\0- ${LETTERS}${PUNCTUATION}]`;
const MAY_JOIN = `[.,;:_'‘’](?=[${LETTERS}])(?<=[.,;:]|[${LETTERS}][_‘]|\\d.|.(?=\\d))`;
const DOUBT = new RegExp(`[^\\0- ]*?(?:${OTHER}|${MAY_JOIN})`, 'y');

/** Whether the rest of a piece has any other character, or punctuation that may be inside a word or link. */
function isDoubtful(text: string, from: number): boolean {
  const code = text.charCodeAt(from);
  if ((code === COMMA || code === FULL_STOP) && from + 1 < text.length && text.charCodeAt(from + 1) <= SPACE)
    return false;
  DOUBT.lastIndex = from;
  return DOUBT.test(text);
}

/** The lower case of each of `LETTERS` by its code, and 0 for all else. */
const FOLDED = new Uint16Array(2 ** 16);
const IS_LETTER = new RegExp(`[${LETTERS}]`);
for (let code = 0; code < 0x500; code++) {
  const char = String.fromCharCode(code);
  if (IS_LETTER.test(char)) FOLDED[code] = char.toLowerCase().charCodeAt(0);
}

/** The word being counted. Folding can lengthen one, but not past this. */
const word = new Uint16Array(8 * LONGEST_WORD);

function countWord(counter: Counter, folded: string, times: number): void {
  for (let at = 0; at < folded.length; at++) word[at] = folded.charCodeAt(at);
  counter.count(word, folded.length, hashOf(word, 0, folded.length), times);
}

/** Counts runs of letters, and the apostrophes between them. Returns where the next doubtful piece starts. */
function countPlain(counter: Counter, text: string, from: number): number {
  let cleared = false;
  for (let at = from; at < text.length; at++) {
    let length = 0;
    let hash = EMPTY_HASH;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      let letter = FOLDED[code] ?? 0;
      if (letter === 0) {
        if (code > SPACE && !cleared && isDoubtful(text, at)) return at - length;
        cleared = code > SPACE;
        if ((code !== APOSTROPHE && code !== CURLY_APOSTROPHE) || length === 0) break;
        if (!FOLDED[text.charCodeAt(at + 1)]) break;
        letter = APOSTROPHE;
      }
      word[length++] = letter;
      hash = hashWith(hash, letter);
    }
    if (length > LONGEST_WORD)
      countWord(counter, fold(String.fromCharCode(...word.subarray(0, LONGEST_WORD + 1))), 1);
    else if (length > 0) counter.count(word, length, hash, 1);
  }
  return text.length;
}

function countPieces(counter: Counter, pieces: Map<string, number>): void {
  for (const [piece, times] of pieces) for (const folded of wordsOf(piece)) countWord(counter, folded, times);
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
  for (let start = countPlain(counter, text, 0); start < text.length; ) {
    let end = start;
    while (end < text.length && text.charCodeAt(end) > SPACE) end++;
    const piece = text.slice(start, end);
    if (pieces.set(piece, (pieces.get(piece) ?? 0) + 1).size === BATCH) countPieces(counter, pieces);
    start = countPlain(counter, text, end);
  }
  countPieces(counter, pieces);
  return counter;
}
