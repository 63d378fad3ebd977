// A question while the bank is built: in all five languages at once.
import { createHash } from 'node:crypto';
import { LANGUAGES, type Language } from '../../src/core/language.js';
import type { Topic } from '../../src/games/quiz/bank.js';

export type Words = Readonly<Record<Language, string>>;

export interface Draft {
  readonly id: string;
  readonly topic: Topic;
  readonly grade: number;
  readonly text: Words;
  /** The right one comes first. */
  readonly choices: readonly Words[];
  /** The SVG file of its picture. */
  readonly picture?: string;
}

export const inEach = (word: (language: Language) => string): Words =>
  Object.fromEntries(LANGUAGES.map((language) => [language, word(language)])) as Words;

/** Takes the words in the order en, es, pt-BR, de, fr. */
export const words = (...all: string[]): Words => {
  const [en = '', es, pt, de, fr] = all;
  return { en, es: es || en, 'pt-BR': pt || en, de: de || en, fr: fr || en };
};

export const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 10);

/** The right choice's share in being the longest: a third if it ties with two others. */
export function longestShare(choices: readonly string[]): number {
  const longest = Math.max(...choices.map(({ length }) => length));
  return choices[0]?.length === longest ? 1 / choices.filter(({ length }) => length === longest).length : 0;
}
