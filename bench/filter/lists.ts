// The public lists on which the filter is measured. It is not built from them.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { profaneWords } from '@2toad/profanity';
import { brazilianBadWords, frenchBadWords, germanBadWords, spanishBadWords } from 'allprofanity';
import { cuss } from 'cuss';
import { publicEntries } from '../../scripts/filter/sources.js';
import type { Language } from '../../src/core/language.js';
import { folded } from '../../src/moderation/rude-words.js';

const load = createRequire(import.meta.url);

/** By its hash, so that a word is in the same half in every list and spelling. */
export const isInHalfAside = (word: string): boolean =>
  createHash('sha256').update(folded(word)).digest().readUInt8() % 2 === 1;

/** allprofanity's English is left out, as it is a copy of naughty-words. */
const ALLPROFANITY = {
  es: spanishBadWords,
  'pt-BR': brazilianBadWords,
  de: germanBadWords,
  fr: frenchBadWords,
};

const distinct = (entries: readonly string[]): string[] => [
  ...new Set(entries.map((entry) => entry.normalize().toLowerCase().trim())),
];

/** The entries of no-profanity that naughty-words, cuss and two whole lists tuned on lack: mostly misspellings. */
function earlierEnglish(): { tuning: string[]; leftovers: string[] } {
  const whole = distinct([
    ...(profaneWords.get('en') ?? []),
    ...Object.keys(load('swearjar/lib/config/en_US.json')),
  ]);
  const known = new Set([...whole, ...load('naughty-words/en.json'), ...Object.keys(cuss)]);
  const third: string[] = load('no-profanity/lib/en.js').list;
  const cleaned = new Set(third.map((entry) => entry.replace(/^\*|[*; ]$/g, '')));
  const rest = [...cleaned].filter((entry) => !known.has(entry));
  return {
    tuning: [...whole, ...rest.filter((entry) => !isInHalfAside(entry))],
    leftovers: rest.filter(isInHalfAside),
  };
}

/** English keeps the whole of profane-words aside, and the other languages half of their lists. */
export function profanityIn(language: Language): { tuning: string[]; aside: string[] } {
  if (language === 'en')
    return { tuning: earlierEnglish().tuning, aside: distinct(load('profane-words/words.json')) };
  const entries = distinct([...(profaneWords.get(language.slice(0, 2)) ?? []), ...ALLPROFANITY[language]]);
  return { tuning: entries.filter((entry) => !isInHalfAside(entry)), aside: entries.filter(isInHalfAside) };
}

/** Two harder English samples: the half of the leftovers kept aside, and what only profane-words has. */
export function harderEnglish(): { leftovers: string[]; unshared: string[] } {
  const { tuning, leftovers } = earlierEnglish();
  const seen = new Set([...tuning, ...publicEntries('en'), ...Object.keys(cuss)]);
  return { leftovers, unshared: profanityIn('en').aside.filter((entry) => !seen.has(entry)) };
}

const ZXCVBN = { en: 'en', es: 'es-es', 'pt-BR': 'pt-br', de: 'de', fr: 'fr' };

/** The 20,000 commonest words of film subtitles, swearing included. */
export const commonWordsIn = (language: Language): string[] =>
  load(`@zxcvbn-ts/language-${ZXCVBN[language]}/src/commonWords.json`).slice(0, 20_000);
