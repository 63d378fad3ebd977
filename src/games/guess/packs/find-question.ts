// Finds a pack's questions by a question as people put it, in any of the pack's languages.
import MiniSearch from 'minisearch';
import { atOnce, itemAt, type Pack, type Steps, type Wording } from './pack.js';
import { isWeak, pairsIn, respelled, termsFor, termsIn, weightsOf, wordsIn } from './question-terms.js';

/** What each pair of words adds that stands in a question as it was typed, such as "sit on". */
const PAIR_BONUS = 0.2;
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
  const besides = Math.max(0, termsIn(asked).filter((term) => !isWeak(term)).length - matched);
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
