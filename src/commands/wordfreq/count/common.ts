import { readFileSync } from 'node:fs';
import type { Language } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';

/** The languages that have a list of common words. Discord allows an option 25 choices. */
export const LISTS = [
  'arabic',
  'chinese',
  'czech',
  'danish',
  'dutch',
  'english',
  'finnish',
  'french',
  'german',
  'greek',
  'hindi',
  'hungarian',
  'indonesian',
  'italian',
  'japanese',
  'korean',
  'norwegian',
  'polish',
  'portuguese',
  'russian',
  'spanish',
  'swedish',
  'thai',
  'turkish',
  'ukrainian',
] as const;

export type List = (typeof LISTS)[number];

export const LIST_FOR: Readonly<Record<Language, List>> = {
  en: 'english',
  es: 'spanish',
  'pt-BR': 'portuguese',
  de: 'german',
  fr: 'french',
};

export const listPath = (list: List): string => packagePath(`data/wordfreq/common/${list}.txt`);

const loaded = new Map<List, ReadonlySet<string>>();

export function commonWords(list: List): ReadonlySet<string> {
  const words = loaded.get(list) ?? new Set(readFileSync(listPath(list), 'utf8').trim().split(/\s+/));
  loaded.set(list, words);
  return words;
}

const BARE_NUMBER = /^\p{Nd}[\p{Nd}.,]*$/u;

/** Bare numbers and elided words such as `l'` are common in every language. */
export const isCommon = (word: string, list: List): boolean =>
  commonWords(list).has(word) || word.endsWith("'") || BARE_NUMBER.test(word);
