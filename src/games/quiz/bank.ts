// The built-in questions, which `npm run data:quiz` writes into data/quiz/.
import { readFileSync } from 'node:fs';
import { LANGUAGES, type Language, packagePath, templateOf } from '../../kit/index.js';
import type { Question } from './rules.js';

export const WRITTEN_TOPICS = [
  'science',
  'nature',
  'history',
  'geography',
  'arts',
  'film',
  'music',
  'sport',
  'food',
  'games',
] as const;

export const TOPICS = [
  ...WRITTEN_TOPICS,
  'capitals',
  'flags',
  'countries',
  'elements',
  'emoji',
  'languages',
] as const;

export type Topic = (typeof TOPICS)[number];

/** A row of a language's file. The grade is 0 for easy to 2 for hard, and the first choice is the right one. */
export type BankRow = readonly [
  id: string,
  grade: number,
  text: string,
  choices: readonly string[],
  picture?: string,
];

export interface BankQuestion extends Question {
  readonly grade?: number;
}

const banks = new Map<Language, readonly BankQuestion[]>();

export function bankOf(language: Language): readonly BankQuestion[] {
  const known = banks.get(language);
  if (known) return known;
  const rows: Record<Topic, BankRow[]> = JSON.parse(
    readFileSync(packagePath(`data/quiz/${language}.json`), 'utf8'),
  );
  const bank = TOPICS.flatMap((topic) =>
    rows[topic].map(([id, grade, text, choices, picture]) => ({
      id,
      topic,
      grade,
      text,
      choices,
      answers: choices.slice(0, 1),
      ...(picture && { picture }),
    })),
  );
  banks.set(language, bank);
  return bank;
}

export const picturePath = (name: string): string => packagePath(`data/quiz/pictures/${name}`);

export const folded = (text: string): string =>
  text.trim().toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');

/** The topics that a member may mean: the one with that name in any language, or else those with a word that begins so. */
export function topicsLike(typed: string): (Topic | 'mixed')[] {
  const wanted = folded(typed);
  const having = (fits: (name: string) => boolean): (Topic | 'mixed')[] =>
    (['mixed', ...TOPICS] as const).filter((topic) =>
      [topic, ...LANGUAGES.map((language) => templateOf(language, `quiz:topic.${topic}`) ?? '')].some(
        (name) => fits(folded(name)),
      ),
    );
  const named = having((name) => [name, `${name}s`].includes(wanted));
  return named.length > 0 ? named : having((name) => ` ${name}`.includes(` ${wanted}`));
}
