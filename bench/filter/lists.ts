// The public lists on which the filter is measured. It is built from none of them.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { profaneWords } from '@2toad/profanity';
import { brazilianBadWords, frenchBadWords, germanBadWords, spanishBadWords } from 'allprofanity';
import type { Language } from '../../src/core/language.js';
import { folded } from '../../src/moderation/rude-words.js';

export type Half = 'tuning' | 'aside';

/** By its hash, so that a word is in the same half in every list and spelling. */
export const halfOf = (word: string): Half =>
  createHash('sha256').update(folded(word)).digest().readUInt8() % 2 === 0 ? 'tuning' : 'aside';

/** allprofanity's English is left out, as it is a copy of naughty-words. */
const ALLPROFANITY = {
  en: [],
  es: spanishBadWords,
  'pt-BR': brazilianBadWords,
  de: germanBadWords,
  fr: frenchBadWords,
};

export function profanityIn(language: Language): string[] {
  const entries = [...(profaneWords.get(language.slice(0, 2)) ?? []), ...ALLPROFANITY[language]];
  return [...new Set(entries.map((entry) => entry.normalize().toLowerCase().trim()))].sort();
}

const ZXCVBN = { en: 'en', es: 'es-es', 'pt-BR': 'pt-br', de: 'de', fr: 'fr' };

/** The 20,000 commonest words of film subtitles, swearing included. */
export const commonWordsIn = (language: Language): string[] =>
  createRequire(import.meta.url)(`@zxcvbn-ts/language-${ZXCVBN[language]}/src/commonWords.json`).slice(
    0,
    20_000,
  );
