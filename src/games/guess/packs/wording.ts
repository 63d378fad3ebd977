// The ways to read a typed guess: with and without the words around its name, such as "is it" and "maybe".
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { LANGUAGES, type Language, splitArticle } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';
import { plainName } from './names.js';

const readData = (name: string): string => readFileSync(packagePath(`data/packs/${name}`), 'utf8');

const WORDING = z
  .record(
    z.enum(LANGUAGES),
    z.object({
      before: z.array(z.string()),
      after: z.array(z.string()),
      /** A plural's ending, and the singular's. */
      plurals: z.array(z.tuple([z.string(), z.string()])),
    }),
  )
  .parse(JSON.parse(readData('guess-wording.json')));

export const lettersIn = (text: string): string => plainName(text).replaceAll(' ', '');

const languagesByPhrase = (side: 'before' | 'after'): ReadonlyMap<string, Language> =>
  new Map(
    LANGUAGES.flatMap((language) =>
      WORDING[language][side].map((phrase) => [lettersIn(phrase), language] as const),
    ),
  );

const BEFORE = languagesByPhrase('before');
const AFTER = languagesByPhrase('after');
const LONGEST_PHRASE = 6;

export interface Reading {
  /** In lower case and without a sentence's punctuation, but with its article and accents. */
  readonly written: string;
  /** Without the article or accents. */
  readonly words: readonly string[];
  /** The languages that its article may be in. */
  readonly article: readonly Language[];
  /** The language of the words that led up to it. */
  readonly leadIn?: Language | undefined;
}

/** A word ends after an apostrophe, as in "l'eau". */
function wordsIn(text: string): string[] {
  const lower = text.normalize('NFC').toLowerCase().replace(/[’´`]/g, "'").replaceAll('ß', 'ss');
  return lower.match(/[^\s¿?¡!.,;:…"“”„«»*_()']+'?/g) ?? [lower];
}

function readingOf(words: readonly string[], leadIn?: Language): Reading {
  const written = words.join(' ');
  const { rest, languages } = splitArticle(written);
  return { written, words: plainName(rest).split(' '), article: languages, leadIn };
}

export const readName = (name: string): Reading => readingOf(wordsIn(name));

/** How many words can be dropped from one end, a phrase at a time. One word always stays. */
function cutsOf(
  count: number,
  phraseAt: (from: number, to: number) => Language | undefined,
): Map<number, Language | undefined> {
  const cuts = new Map<number, Language | undefined>([[0, undefined]]);
  for (const from of cuts.keys()) {
    for (let to = from + 1; to < count && to <= from + LONGEST_PHRASE; to++) {
      const language = phraseAt(from, to);
      if (language && !cuts.has(to)) cuts.set(to, language);
    }
  }
  return cuts;
}

/** The fullest reading comes first, so that a name which begins like a question is still found whole. */
export function readingsOf(typed: string): Reading[] {
  const words = wordsIn(typed);
  const letters = words.map(lettersIn);
  const { length } = words;
  const starts = cutsOf(length, (from, to) => BEFORE.get(letters.slice(from, to).join('')));
  const ends = cutsOf(length, (from, to) => AFTER.get(letters.slice(length - to, length - from).join('')));
  return [...starts]
    .flatMap(([start, leadIn]) =>
      [...ends.keys()].map((end) => ({ leadIn, kept: words.slice(start, length - end) })),
    )
    .filter(({ kept }) => kept.length > 0)
    .sort((one, other) => other.kept.length - one.kept.length)
    .map(({ kept, leadIn }) => readingOf(kept, leadIn));
}

/** Equal for two guesses that differ only in how they are put. */
export const nameKey = (typed: string): string | undefined => readingsOf(typed).at(-1)?.words.join('');

/** Whether a guess is put as a question or a statement already. */
export const isSentence = (typed: string): boolean =>
  /[?？؟]/.test(typed) || readingsOf(typed).some(({ leadIn }) => leadIn);

/** A longer name is not looked for in the plural, as its forms multiply. */
const MOST_PLURAL_WORDS = 3;

/** The letters of each name that has these words as its plural in a language. */
export function singularsOf(words: readonly string[], language: Language): string[] {
  if (words.length > MOST_PLURAL_WORDS) return [];
  const formsOf = (word: string): string[] => [
    word,
    ...WORDING[language].plurals
      .filter(([plural]) => word.endsWith(plural))
      .map(([plural, singular]) => word.slice(0, -plural.length) + singular)
      .filter((form) => form.length > 1),
  ];
  return words
    .reduce((starts, word) => starts.flatMap((start) => formsOf(word).map((form) => start + form)), [''])
    .slice(1);
}

let knownWords: string | undefined;

/** Whether a word is one in its own right, and so no slip for another: "monkey" for "donkey". */
export function isKnownWord(word: string): boolean {
  knownWords ??= `\n${readData('known-words.txt')}`;
  return knownWords.includes(`\n${word}\n`);
}
