import { type Language, splitArticle } from '../../../core/language.js';

export const MOST_CHARACTERS = 60;
export const MOST_CLUE_CHARACTERS = 200;
export const FEWEST_LETTERS = 2;

/** Modifier letters, such as the ʻokina, count as punctuation. */
const LETTER = /[\p{Lu}\p{Ll}\p{Lt}\p{Lo}]/gu;
const CHARACTER = /\P{M}\p{M}*/gu;

const pairs = (table: string): ReadonlyMap<string, string> =>
  new Map(table.split(' ').map((pair) => [pair.charAt(0), pair.slice(1)]));

const LIGATURES = pairs('ßss æae œoe þth ĳij ﬀff ﬁfi ﬂfl');
/** Forms of a letter that Unicode does not decompose: strokes, the dotless i, and Greek and Hebrew finals. */
const FORMS = pairs('øo łl đd ðd ħh ıi əe ŋn ςσ ךכ םמ ןנ ףפ ץצ');
/** Unicode decomposes these, but their alphabets never treat them as accented. */
const OWN_LETTERS = 'йїўѓќ';

const SCRIPT_NAMES = [
  'Cyrillic',
  'Greek',
  'Hebrew',
  'Arabic',
  'Devanagari',
  'Thai',
  'Hangul',
  'Hiragana',
  'Katakana',
  'Han',
] as const;

export type Script = 'Latin' | (typeof SCRIPT_NAMES)[number] | 'Other';

const SCRIPTS: readonly (readonly [Script, RegExp])[] = [
  ['Latin', /[a-zñ]/],
  ...SCRIPT_NAMES.map((name) => [name, new RegExp(`\\p{Script=${name}}`, 'u')] as const),
];

export const scriptOf = (letter: string): Script =>
  SCRIPTS.find(([, pattern]) => pattern.test(letter))?.[0] ?? 'Other';

/** An invisible character, captured where it is part of an emoji: a joiner, or the tags of a flag. */
const INVISIBLE = /(\u200d(?=\p{Extended_Pictographic})|🏴[\u{e0020}-\u{e007f}]+)|\p{Cf}/gu;

/** One line, composed, with nothing invisible. An underscore is a gap, so that it never looks like a blank. */
export const tidy = (text: string): string =>
  text
    .replace(INVISIBLE, '$1')
    .replace(/[\s\p{Cc}_]+/gu, ' ')
    .trim()
    .normalize('NFC');

/** Each character with the marks that sit on it, in lower case. */
export const charactersOf = (text: string): string[] =>
  text.toLowerCase().normalize('NFC').match(CHARACTER) ?? [];

function fold(character: string, language?: Language): string[] {
  if (character.length === 1 && character >= 'a' && character <= 'z') return [character];
  if (character.search(LETTER) !== 0) return [];
  if (language === 'es' && character.startsWith('ñ')) return ['ñ'];
  if (OWN_LETTERS.includes(character.charAt(0))) return [character.charAt(0)];
  const bare = character.normalize('NFKD').toLowerCase().match(LETTER) ?? [];
  return bare.flatMap((letter) => [...(LIGATURES.get(letter) ?? FORMS.get(letter) ?? letter)]);
}

/** The guess that reveals a lower-case character: `e` for `é`, क for कि, and none for a digit or a sign. */
export const letterOf = (character: string, language?: Language): string | undefined =>
  fold(character, language)[0];

/** Equal for two texts that differ only in case, accents, gaps, digits and punctuation. */
export const spelling = (text: string, language?: Language): string =>
  charactersOf(text)
    .flatMap((character) => fold(character, language))
    .join('');

const digitsOf = (text: string): string => text.normalize('NFKC').replace(/\P{Nd}/gu, '');

const withUmlautsSpelledOut = (text: string): string => text.normalize('NFC').replace(/[äöü]/gi, '$&e');

/** What a vocabulary list puts around a word: "to run", "sich freuen", "s'asseoir", "el/la guía". */
const BEFORE_WORD = /^(?:(?:to|sich|se) |s['’]|\p{L}{1,4} ?\/ ?\p{L}{1,4} )(?=.*\p{L})/iu;
/** "nevera (f)", "Hund, der". */
const NOTE = / ?(?:\([^()]*\)|\[[^[\]]*\])/g;
const LAST_PART = /^(.+), ?([^,]+)$/;

/** How a text is spelled as it is, and without its article or notes. */
function spellingsOf(text: string): string[] {
  const plain = text.replace(NOTE, '').trim();
  const [, first, last] = LAST_PART.exec(plain) ?? [];
  const bare = first && splitArticle(`${last} ${first}`).rest === first ? first : splitArticle(plain).rest;
  return [text, plain, bare, plain.replace(BEFORE_WORD, '')]
    .flatMap((form) => [spelling(form), spelling(withUmlautsSpelledOut(form))])
    .filter(({ length }) => length >= FEWEST_LETTERS);
}

/**
 * Whether `typed` solves `word`. No accent counts, not even that of `ñ`, and nor does an article on either side.
 * An umlaut may be typed as `ue`. Digits may be left out, but not changed.
 */
export function solves(typed: string, word: string): boolean {
  if (digitsOf(typed) !== '' && digitsOf(word) !== '' && digitsOf(typed) !== digitsOf(word)) return false;
  const right = spellingsOf(word);
  return spellingsOf(typed).some((spelled) => right.includes(spelled));
}

/** Whether `typed` can solve no word that `earlier` could not. Only then is it free, or it would be a free try. */
export function repeats(typed: string, earlier: string): boolean {
  const tried = spellingsOf(earlier);
  const sameDigits = digitsOf(earlier) === '' || digitsOf(earlier) === digitsOf(typed);
  return sameDigits && spellingsOf(typed).every((spelled) => tried.includes(spelled));
}

/** Georgian has capitals in Unicode, but not in its alphabet. */
export const capital = (letter: string): string =>
  /\p{Script=Georgian}/u.test(letter) ? letter : letter.toUpperCase();

/** The distinct items, the most frequent first. */
export function byFrequency<Item>(items: Iterable<Item>): Item[] {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one).map(([item]) => item);
}

/** One place in a word. With no `letter` it shows from the start. */
export interface Tile {
  readonly text: string;
  readonly letter: string | undefined;
}

/**
 * A word is played in the alphabet of most of its letters; any others show from the start. Tiles are in lower
 * case, except in German, where a capital is part of a noun's spelling.
 */
export function tilesOf(word: string, language?: Language): Tile[] {
  const characters = language === 'de' ? (word.normalize('NFC').match(CHARACTER) ?? []) : charactersOf(word);
  const tiles = characters
    .flatMap((character) => LIGATURES.get(character.toLowerCase())?.split('') ?? character)
    .map((text) => ({ text, letter: letterOf(text.toLowerCase(), language) }));
  const [script] = byFrequency(tiles.flatMap(({ letter }) => (letter ? scriptOf(letter) : [])));
  return tiles.map(({ text, letter }) => ({
    text,
    letter: letter && scriptOf(letter) === script ? letter : undefined,
  }));
}

/** The word as it is written, with `ß` or `œ` in one place again. `shown` is what each of its tiles shows, or null. */
export function writtenTiles(
  word: string,
  shown: readonly (string | null)[],
): { text: string; found: boolean }[] {
  let place = 0;
  return (word.normalize('NFC').match(CHARACTER) ?? []).map((text) => {
    const from = place;
    place += LIGATURES.get(text.toLowerCase())?.length ?? 1;
    return { text, found: !shown.slice(from, place).includes(null) };
  });
}

/** The letter behind each blank of a word, repeats included. */
export function lettersOf(word: string, language?: Language): string[] {
  if (/^[a-z]+$/i.test(word)) return [...word.toLowerCase()];
  return tilesOf(word, language).flatMap(({ letter }) => letter ?? []);
}

/** Breaks tiles into rows of at most `width`, after a gap where there is one. */
export function wrap<Item>(tiles: readonly Item[], width: number, isGap: (tile: Item) => boolean): Item[][] {
  if (tiles.length <= width) return [[...tiles]];
  const even = Math.ceil(tiles.length / Math.ceil(tiles.length / width));
  const end = tiles.slice(0, width).findLastIndex(isGap) + 1 || even;
  return [tiles.slice(0, end), ...wrap(tiles.slice(end), width, isGap)];
}
