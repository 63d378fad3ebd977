// Finds a pack's questions by a question as people put it, in any of the pack's languages.
import { readFileSync } from 'node:fs';
import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { z } from 'zod';
import { packagePath } from '../../../core/paths.js';
import { oneSlipApart, SHORTEST_SLIP } from './find-entry.js';
import { plainName } from './names.js';
import { atOnce, itemAt, type Pack, type Steps, type Wording } from './pack.js';
import { isKnownWord } from './wording.js';

const WORDS = z
  .object({
    /** Words that any question may hold, for each language. */
    empty: z.array(z.string()),
    /** Words that say little beside another, as in "does it live in the sea". */
    weak: z.string(),
    /** Words after which a thing is named only to compare with, as in "bigger than a dog". */
    than: z.string(),
    /** Words that people use for one another. */
    alike: z.array(z.string()),
    /** For a word of a question, typed words that point to it, as "fridge" does to "kitchen". */
    pointers: z.record(z.string(), z.string()),
  })
  .parse(JSON.parse(readFileSync(packagePath('data/packs/question-words.json'), 'utf8')));

const wordsIn = (text: string): string[] => plainName(text).split(' ');

const EMPTY = new Set(WORDS.empty.flatMap(wordsIn));

const termsIn = (text: string): string[] =>
  wordsIn(text)
    .filter((word) => !EMPTY.has(word))
    .map(stemmer);

const WEAK = new Set(termsIn(WORDS.weak));
const THAN = new Set(wordsIn(WORDS.than));
const ALIKE = WORDS.alike.map(termsIn);
const POINTERS = Object.entries(WORDS.pointers).map(([word, from]) => ({
  word: stemmer(word),
  from: termsIn(from),
}));

const TABLE_WORDS = new Set([...WORDS.alike, ...Object.entries(WORDS.pointers).flat()].flatMap(wordsIn));

/** What a word that is only alike, or pointed to, counts against the one that was typed. */
const ALIKE_WEIGHT = 0.75;
const POINTED_WEIGHT = 0.65;
/** What each pair of words adds that stands in a question as it was typed, such as "sit on". */
const PAIR_BONUS = 0.2;
const WEAK_WEIGHT = 0.35;
/** What a typed word counts once a question that matches it is listed, so that the other words get theirs too. */
const LISTED_WEIGHT = 0.7;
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

/** The terms to look for in the place of a typed one, and what each counts. */
function termsFor(term: string): Map<string, number> {
  const pointed = POINTERS.filter(({ from }) => from.includes(term));
  const alike = ALIKE.filter((group) => group.includes(term)).flat();
  return new Map([
    ...pointed.map(({ word }) => [word, POINTED_WEIGHT] as const),
    ...alike.map((word) => [word, ALIKE_WEIGHT] as const),
    [term, 1],
  ]);
}

/** Each two neighbouring words, unless both are empty. */
function pairsIn(text: string): string[] {
  const words = wordsIn(text);
  return words
    .slice(1)
    .map((word, at) => [itemAt(words, at), word])
    .filter((pair) => !pair.every((word) => EMPTY.has(word)))
    .map((pair) => pair.map(stemmer).join(' '));
}

/** A word that is none, and is one slip from a word of the table, is read as that. Stems hide such slips. */
function respelled(word: string): string {
  if (word.length < SHORTEST_SLIP || TABLE_WORDS.has(word) || EMPTY.has(word) || isKnownWord(word))
    return word;
  return [...TABLE_WORDS].find((known) => oneSlipApart(known, word)) ?? word;
}

/** What each typed term counts. */
function weightsOf(typed: string): Map<string, number> {
  const words = wordsIn(typed);
  const than = words.findIndex((word) => THAN.has(word));
  const compared = new Set(than < 0 ? [] : termsIn(words.slice(than).join(' ')));
  return new Map(
    termsIn(typed).map((term) => [term, WEAK.has(term) || compared.has(term) ? WEAK_WEIGHT : 1]),
  );
}

/** For each question that matches, its best score for each typed term. */
function matchesIn(index: Index, terms: Iterable<string>): Map<number, Map<string, number>> {
  const matches = new Map<number, Map<string, number>>();
  for (const term of terms) {
    for (const [word, weight] of termsFor(term)) {
      const loose = word === term && word.length > 3;
      const options = { tokenize: () => [word], prefix: loose, fuzzy: loose && word.length > 4 && 0.2 };
      for (const { id, score } of index.search(word, options)) {
        const scores = matches.get(id) ?? new Map<string, number>();
        matches.set(id, scores.set(term, Math.max(scores.get(term) ?? 0, weight * score)));
      }
    }
  }
  return matches;
}

/** Of two questions that match alike, the one meant is broader, is worded as typed, or says less besides. */
function fitOf(
  { text, broad }: Pack['questions'][number],
  matched: number,
  pairs: ReadonlySet<string>,
): number {
  const asked = text.replace(NOTE, '');
  const shared = pairsIn(asked).filter((pair) => pairs.has(pair)).length;
  const besides = Math.max(0, termsIn(asked).filter((term) => !WEAK.has(term)).length - matched);
  return ((broad ? BROAD_WEIGHT : 1) * (1 + PAIR_BONUS * shared)) / (1 + BESIDES_COST * besides);
}

/** The places of the questions that are like `typed`, the likest first. */
export function searchQuestions(questions: Pack['questions'], typed: string): number[] {
  const index = atOnce(indexQuestions(questions));
  const meant = wordsIn(typed)
    .map((word) => (index.search(word).length > 0 ? word : respelled(word)))
    .join(' ');
  const weights = weightsOf(meant);
  const pairs = new Set(pairsIn(meant));
  const left = [...matchesIn(index, weights.keys())].map(([id, scores]) => ({
    id,
    scores: [...scores],
    fit: fitOf(itemAt(questions, id), scores.size, pairs),
  }));
  const listed: number[] = [];
  while (left.length > 0) {
    const ranks = left.map(
      ({ scores, fit }) =>
        fit * scores.reduce((sum, [term, score]) => sum + (weights.get(term) ?? 0) * score, 0),
    );
    const { id, scores } = itemAt(left.splice(ranks.indexOf(Math.max(...ranks)), 1), 0);
    for (const [term] of scores) weights.set(term, LISTED_WEIGHT * (weights.get(term) ?? 0));
    listed.push(id);
  }
  return listed;
}
