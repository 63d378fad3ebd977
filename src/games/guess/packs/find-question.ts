// Finds a pack's questions by a question as people put it, in any of the pack's languages.
import { readFileSync } from 'node:fs';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { z } from 'zod';
import { packagePath } from '../../../core/paths.js';
import { plainName } from './names.js';
import { atOnce, itemAt, type Pack, type Steps, type Wording } from './pack.js';

const WORDS = z
  .object({
    /** Words that any question may hold, for each language. */
    empty: z.array(z.string()),
    /** Words that say little beside another, as in "does it live in the sea". */
    weak: z.string(),
    /** Words that people use for one another. */
    alike: z.array(z.string()),
  })
  .parse(JSON.parse(readFileSync(packagePath('data/packs/question-words.json'), 'utf8')));

const wordsIn = (text: string): string[] => plainName(text).split(' ');

const EMPTY = new Set(WORDS.empty.flatMap(wordsIn));

const termsIn = (text: string): string[] =>
  wordsIn(text)
    .filter((word) => !EMPTY.has(word))
    .map(stemmer);

const WEAK = new Set(termsIn(WORDS.weak));
const ALIKE = WORDS.alike.map(termsIn);

/** What a word that is only alike counts, against the one that was typed. */
const ALIKE_WEIGHT = 0.75;
const WEAK_WEIGHT = 0.35;
const BROAD_WEIGHT = 1.25;
const BESIDES_COST = 0.3;
/** The note on what to say when a question does not apply, which is mostly about other things. */
const NOTE = / \([^()]*\)$/;

type Index = MiniSearch<{ id: number; own: string; translations: string }>;

const indexes = new WeakMap<readonly Wording[], Index>();

/** Makes the index that `searchQuestions` would otherwise make at once. */
export function* indexQuestions(questions: readonly Wording[]): Steps<Index> {
  const known = indexes.get(questions);
  if (known) return known;
  const index: Index = new MiniSearch({ fields: ['own', 'translations'], tokenize: termsIn });
  for (const [id, { text, into = {} }] of questions.entries()) {
    const translations = Object.values(into).map((own) => own.replace(NOTE, ''));
    index.add({ id, own: text.replace(NOTE, ''), translations: translations.join(' ') });
    yield;
  }
  indexes.set(questions, index);
  return index;
}

/** The places of the questions that are like `typed`, the likest first. */
export function searchQuestions(questions: Pack['questions'], typed: string): number[] {
  const index = atOnce(indexQuestions(questions));
  const scores = new Map<number, number[]>();
  for (const term of new Set(termsIn(typed))) {
    // A question counts once for each typed word, by its best match.
    const best = new Map<number, number>();
    for (const word of new Set([term, ...ALIKE.filter((group) => group.includes(term)).flat()])) {
      const loose = word === term && word.length > 3;
      const options = { tokenize: () => [word], prefix: loose, fuzzy: loose && word.length > 4 && 0.2 };
      for (const { id, score } of index.search(word, options))
        best.set(id, Math.max(best.get(id) ?? 0, word === term ? score : ALIKE_WEIGHT * score));
    }
    for (const [id, score] of best)
      scores.set(id, [...(scores.get(id) ?? []), WEAK.has(term) ? WEAK_WEIGHT * score : score]);
  }
  // Of two questions that match alike, the one that says less besides is the one that was meant.
  const rank = (id: number, matches: readonly number[]): number => {
    const { text, broad } = itemAt(questions, id);
    const besides = termsIn(text.replace(NOTE, '')).length - matches.length;
    return (
      ((broad ? BROAD_WEIGHT : 1) * matches.reduce((sum, score) => sum + score)) /
      (1 + BESIDES_COST * Math.max(0, besides))
    );
  };
  return [...scores]
    .map(([id, matches]) => ({ id, rank: rank(id, matches) }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ id }) => id);
}
