// The word filter: a server's own entries, and the built-in list however its words are disguised.
import type { FilterSettings } from '../core/settings.js';
import { folded, loadRudeWords, type RudeWords } from './rude-words.js';

/** Gives a word of the text that the server does not want shown, as it was typed, or undefined if there is none. */
export type Filter = (text: string) => string | undefined;

interface Word {
  readonly typed: string;
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const WORD = /[\p{L}\p{M}\p{Cf}Ⓐ-ⓩ🄰-🅉]+/gu;
const PHRASE_GAP = /^[ '’_-]+$/;
const SPLIT_GAP = /^[ ._*|~-]{1,3}$/;
const APOSTROPHE = /['’]/;
/** A split word is looked for between these lengths. Shorter ones arise by chance. */
const SPLIT = { shortest: 4, longest: 16 };
/** `f.u.c.k` */
const SPELLED = /(?<![\p{L}\p{N}'’])[\p{L}\d$@](?:[ .,_*/|+~-]{1,3}[\p{L}\d$@!](?![\p{L}\p{N}])){2,}/gu;
const WITH_SYMBOLS = /[\p{L}\d$@][\p{L}\d$@€!*+]*/gu;
const SYMBOL = /[\d$@€!*+]/;
const LEET: Readonly<Record<string, readonly string[]>> = Object.fromEntries(
  '0ou 1il 3e 4a 5s 6gb 7t 8b 9g $s +t @aou €e !i *aeiouch'
    .split(' ')
    .map(([symbol, ...letters]) => [symbol, letters]),
);
/** Enough for two stars. */
const MOST_READINGS = 49;
const LONGEST_DISGUISE = 40;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Hangul}]/u;

/** Each way to take one choice for every part, up to `MOST_READINGS`. */
const readings = (parts: readonly (readonly string[])[]): string[] =>
  parts.reduce<string[]>(
    (heads, choices) =>
      heads.flatMap((head) => choices.map((choice) => head + choice)).slice(0, MOST_READINGS),
    [''],
  );

/** Also when stretched, as `shiiit` is. Other doubled letters than these make other words: `rapped`, `annal`. */
function isRude(typed: string, key: string, list: RudeWords): boolean {
  const listed = list.blocks(typed, key);
  if (listed !== undefined) return listed;
  if (key.length > LONGEST_DISGUISE || !/(.)\1\1|([aiuhky])\2/.test(key)) return false;
  const runs = (key.match(/(.)\1*/gu) ?? []).map((run) =>
    /^(?:(.)\1\1|([aiuhky])\2)/.test(run) ? [run.slice(0, 1), run.slice(0, 2)] : [run],
  );
  return readings(runs).some((reading) => list.blocks(reading, reading));
}

/** `sh1t`, `a$$` and `f*ck`. A number with one letter, such as `A55`, is no word. */
function isRudeWithSymbols(typed: string, list: RudeWords): boolean {
  if (typed.length > LONGEST_DISGUISE || !/[\p{L}@]/u.test(typed) || !/\D.*\D/.test(typed)) return false;
  const key = list.keyOf(typed);
  if (list.blocks(typed, key) === false) return false;
  // Only the first reading is also tried as stretched, since the two kinds of reading would multiply.
  return readings([...key].map((sign) => LEET[sign] ?? [sign])).some((word, at) =>
    at === 0 ? isRude(word, word, list) : list.blocks(word, word),
  );
}

/** The last word of the longest listed phrase that begins at `first`, and whether that phrase is blocked. */
function phraseAt(words: readonly Word[], first: number, text: string, list: RudeWords) {
  let found: { last: number; blocked: boolean } | undefined;
  let phrase = words[first]?.key ?? '';
  let unbroken = true;
  for (let last = first + 1; last < words.length && list.beginsPhrase(phrase); last++) {
    phrase += ` ${words[last]?.key}`;
    unbroken &&= PHRASE_GAP.test(text.slice(words[last - 1]?.end, words[last]?.start));
    const blocked = list.lists(phrase);
    if (blocked === false || (blocked && unbroken)) found = { last, blocked };
  }
  return found;
}

/** The last piece of a blocked word that begins at `first`, as in `f u ck`. Ordinary words are not pieces: `pen is`. */
function splitWordAt(
  words: readonly Word[],
  first: number,
  text: string,
  list: RudeWords,
): number | undefined {
  let joined = '';
  for (let last = first; last < words.length && joined.length < SPLIT.longest; last++) {
    const { key, start, end } = words[last] as Word;
    if (last > first && !SPLIT_GAP.test(text.slice(words[last - 1]?.end, start))) break;
    joined += key;
    if (last === first || joined.length < SPLIT.shortest || !list.lists(joined)) continue;
    const pieces = words.slice(first, last + 1).map((piece) => piece.key);
    const elided = APOSTROPHE.test(text.charAt((words[first]?.start ?? 0) - 1) + text.charAt(end));
    // Lone letters are read as a whole run, so that `a n a l o g` passes.
    if (!elided && joined.length > pieces.length && !pieces.every(list.isOrdinary)) return last;
  }
  return undefined;
}

function findInWords(text: string, list: RudeWords): string | undefined {
  const words = Array.from(text.matchAll(WORD), ({ 0: typed, index: start }) => ({
    typed,
    key: list.keyOf(typed),
    start,
    end: start + typed.length,
  }));
  const keys = new Set(words.map((word) => word.key));
  for (let at = 0; at < words.length; at++) {
    const { typed, key, start } = words[at] as Word;
    const phrase = phraseAt(words, at, text, list);
    if (phrase?.blocked === false) {
      at = phrase.last;
      continue;
    }
    const last = phrase?.last ?? (isRude(typed, key, list) ? at : splitWordAt(words, at, text, list));
    if (last === undefined) continue;
    const isHarmless =
      last === at &&
      (list.beginsWithName(text.slice(start)) ||
        list.companionsOf(key)?.some((companion) => keys.has(companion)));
    if (!isHarmless) return text.slice(start, words[last]?.end);
  }
  return undefined;
}

const closedUp = (spelled: string): string => spelled.replace(/[ .,_*/|+~-]/g, '');

function findDisguised(text: string, list: RudeWords): string | undefined {
  const spelled = text.match(SPELLED)?.find((run) => {
    const word = closedUp(run);
    // The first letter may be a word of its own: `a d i c k`.
    return (
      isRudeWithSymbols(word, list) || (/^[aeiouy] /i.test(run) && isRudeWithSymbols(word.slice(1), list))
    );
  });
  if (spelled || !SYMBOL.test(text)) return spelled;
  return (
    text
      .match(WITH_SYMBOLS)
      ?.filter((word) => word.length <= LONGEST_DISGUISE && SYMBOL.test(word))
      // What ends a word may be a letter, as in `shi+`, or only punctuation.
      .flatMap((word) => [word.replace(/[!*+]+$/, ''), word.replace(/[!*]+$/, '')])
      .find((word) => SYMBOL.test(word) && isRudeWithSymbols(word, list))
  );
}

/** A whole word or phrase. As in Discord's AutoMod, a `*` at either end lets the word go on there. */
function patternOf(entry: string): string {
  const word = entry.replace(/^\*|\*$/g, '');
  const open = UNSPACED.test(word);
  const before = open || entry.startsWith('*') ? '' : '(?<![\\p{L}\\p{N}])';
  const after = open || entry.endsWith('*') ? '' : '(?![\\p{L}\\p{N}])';
  return before + word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '[\\s_-]+') + after;
}

function findOwn(text: string, own: RegExp): string | undefined {
  const match = own.exec(folded(text));
  if (!match) return text.match(SPELLED)?.find((run) => own.test(folded(closedUp(run))));
  // Folding changes lengths, so the match is found again by counting through the words as they were typed.
  let typed = '';
  let at = 0;
  for (const [piece] of text.matchAll(/[\p{L}\p{N}\p{M}\p{Cf}]+|./gsu)) {
    at += folded(piece).length;
    if (at > match.index) typed += piece;
    if (at >= match.index + match[0].length) break;
  }
  return typed;
}

/** Loads the built-in list on first use. It needs nothing of the bot, so a worker can call it too. */
export async function loadFilter({ on, blocked, allowed, language = 'en' }: FilterSettings): Promise<Filter> {
  if (!on) return () => undefined;
  const list = await loadRudeWords(language, allowed);
  const own = blocked.length > 0 ? new RegExp(blocked.map(folded).map(patternOf).join('|'), 'u') : undefined;
  return (text) => (own && findOwn(text, own)) || findInWords(text, list) || findDisguised(text, list);
}
