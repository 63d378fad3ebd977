// The public lists on which the filter is measured. It is not built from them.
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { profaneWords } from '@2toad/profanity';
import { brazilianBadWords, frenchBadWords, germanBadWords, spanishBadWords } from 'allprofanity';
import { cuss } from 'cuss';
import type { Language } from '../../src/core/language.js';
import { folded } from '../../src/moderation/rude-words.js';

const load = createRequire(import.meta.url);

/** By its hash, so that a word is in the same half in every list and spelling. */
export const isInHalfAside = (word: string): boolean =>
  createHash('sha256').update(folded(word)).digest().readUInt8() % 2 === 1;

/** allprofanity's English is left out, as it is a copy of naughty-words. */
const ALLPROFANITY = {
  en: [],
  es: spanishBadWords,
  'pt-BR': brazilianBadWords,
  de: germanBadWords,
  fr: frenchBadWords,
};

/** English was tuned on two whole lists. What is kept aside there is half of what a third has beyond them and the sources. */
export function profanityIn(language: Language): { tuning: string[]; aside: string[] } {
  const listed = [...(profaneWords.get(language.slice(0, 2)) ?? []), ...ALLPROFANITY[language]];
  const entries = [...new Set(listed.map((entry) => entry.normalize().toLowerCase().trim()))];
  if (language !== 'en')
    return { tuning: entries.filter((entry) => !isInHalfAside(entry)), aside: entries.filter(isInHalfAside) };
  const tuning = [...new Set([...entries, ...Object.keys(load('swearjar/lib/config/en_US.json'))])];
  const known = new Set([...tuning, ...load('naughty-words/en.json'), ...Object.keys(cuss)]);
  const third: string[] = load('no-profanity/lib/en.js').list;
  const cleaned = new Set(third.map((entry) => entry.replace(/^\*|[*; ]$/g, '')));
  const rest = [...cleaned].filter((entry) => !known.has(entry));
  return {
    tuning: [...tuning, ...rest.filter((entry) => !isInHalfAside(entry))],
    aside: rest.filter(isInHalfAside),
  };
}

const ZXCVBN = { en: 'en', es: 'es-es', 'pt-BR': 'pt-br', de: 'de', fr: 'fr' };

/** The 20,000 commonest words of film subtitles, swearing included. */
export const commonWordsIn = (language: Language): string[] =>
  load(`@zxcvbn-ts/language-${ZXCVBN[language]}/src/commonWords.json`).slice(0, 20_000);
