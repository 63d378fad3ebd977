// What to do next: guess, give up, or ask. The question is one that tells the most, broad ones first, and never
// one that is settled.

import { z } from 'zod';
import { pick, type Rng } from '../../../core/rng.js';
import { itemAt, type Pack, signOf } from '../packs/pack.js';
import {
  type Answered,
  type Belief,
  beliefOf,
  closenessOf,
  contradicts,
  type Evidence,
  gainOf,
  LEAN,
} from './belief.js';
import type { Column, IndexedPack } from './columns.js';

/** A broad question goes first if it tells this share of what the best one does. */
const BROAD_SHARE = 0.6;
/** After this many answers, nobody expects broad questions any more. */
const EARLY_ANSWERS = 8;
/** People write their broadest questions first, so in a pack that marks none these many count as broad. */
const LEADING_QUESTIONS = 4;
/** A question is not worth asking when its answer would tell less than this many bits. */
const LEAST_GAIN = 0.005;
/** An answer is in doubt once the entries that contradict it hold this much of the probability. */
const DOUBT = 0.15;

interface Candidate {
  readonly question: number;
  readonly column: Column;
  readonly gain: number;
  /** Its gain, raised early in a game if it is broad. */
  readonly worth: number;
}

/** The questions not yet asked, in the pack's order. */
export function candidatesOf(
  indexed: IndexedPack,
  answers: readonly Answered[],
  belief: Belief,
): Candidate[] {
  const { questions } = indexed.pack;
  const marked = questions.some(({ broad }) => broad);
  const isEarly = answers.length < EARLY_ANSWERS;
  const asked = new Set(answers.map(({ question }) => question));
  return indexed.columns
    .map((column, question) => {
      const broad = marked ? questions[question]?.broad : question < LEADING_QUESTIONS;
      const gain = gainOf(column, belief);
      return { question, column, gain, worth: broad && isEarly ? gain / BROAD_SHARE : gain };
    })
    .filter(({ question }) => !asked.has(question));
}

/** The candidate of the most worth that passes a test. Tests are slow, so they go from the best down. */
function bestOf(
  candidates: readonly Candidate[],
  test: (candidate: Candidate) => boolean,
): Candidate | undefined {
  const best = candidates.reduce<Candidate | undefined>(
    (leader, candidate) => (leader && leader.worth >= candidate.worth ? leader : candidate),
    undefined,
  );
  return !best || test(best)
    ? best
    : [...candidates].sort((one, other) => other.worth - one.worth).find(test);
}

/** An answer that was given, by the sign of the cells that contradict it. */
interface Premise {
  readonly column: Column;
  readonly against: number;
}

export const premisesOf = ({ columns }: IndexedPack, answers: readonly Answered[]): Premise[] =>
  answers
    .filter(({ answer }) => answer !== 'unknown')
    .map(({ question, answer }) => ({
      column: itemAt(columns, question),
      against: -Math.sign(LEAN[answer]),
    }));

/** "It is a mammal" settles "Is it a bird?", since every entry that it leaves standing answers that alike. */
function settles({ column, against }: Premise, { levels }: Column): boolean {
  let shared = 0;
  for (let entry = 0; entry < levels.length; entry++) {
    if (signOf(column.levels[entry] ?? 0) === against) continue;
    const sign = signOf(levels[entry] ?? 0);
    if (sign === 0 || sign === -shared) return false;
    shared = sign;
  }
  return true;
}

function isDoubted({ column: { levels }, against }: Premise, { chances }: Belief): boolean {
  let doubt = 0;
  for (let entry = 0; entry < levels.length; entry++)
    if (signOf(levels[entry] ?? 0) === against) doubt += chances[entry] ?? 0;
  return doubt >= DOUBT;
}

/** Whether a question would tell something, and no trusted answer settles it. */
export const isSensible = (
  { gain, column }: Candidate,
  premises: readonly Premise[],
  belief: Belief,
): boolean =>
  gain >= LEAST_GAIN && !premises.some((premise) => settles(premise, column) && !isDoubted(premise, belief));

export const QUESTIONS = 20;
const MORE_PER_GUESS = 5;
const FREE_SKIPS = 5;

const CONFIDENT = 0.9;
/** Blank cells alone make an entry less likely, so one that contradicts no answer counts this many times. */
const FIT_BONUS = 10;
/** The opening is any question with this share of the best one's worth. */
const OPENING_SHARE = 0.85;
/** So short a list is asked in full: it is the only way to notice answers that fit nothing. */
const FEW_QUESTIONS = 4;

export const questionPrompt = z.object({
  kind: z.literal('question'),
  question: z.int(),
  closeness: z.number(),
  /** An earlier answer would settle this question, but is in doubt. */
  recheck: z.boolean(),
});

export const guessPrompt = z.object({
  kind: z.literal('guess'),
  entry: z.int(),
  /**
   * The computer gives up unless the member takes a move back: even this entry is `far` from the answers, or the
   * member has turned it down as the `last` guess.
   */
  givingUp: z.enum(['far', 'last']).optional(),
});

export type Prompt = Readonly<z.infer<typeof questionPrompt> | z.infer<typeof guessPrompt>>;

/** Whether an entry has not been guessed, and none of its cells contradicts an answer. */
const fits = ({ columns }: IndexedPack, { answers, rejected }: Evidence, entry: number): boolean =>
  !answers.some(({ question, answer }) => contradicts(answer, columns[question]?.levels[entry] ?? 0)) &&
  !rejected.includes(entry);

/** The entries that have not been guessed, and that no answer even leans against. */
function rivalsIn({ entries }: Pack, premises: readonly Premise[], rejected: readonly number[]): number[] {
  const rivals: number[] = [];
  for (let entry = 0; entry < entries.length; entry++) {
    const isOut = premises.some(({ column, against }) => signOf(column.levels[entry] ?? 0) === against);
    if (!isOut && !rejected.includes(entry)) rivals.push(entry);
  }
  return rivals;
}

function favouriteOf(indexed: IndexedPack, evidence: Evidence, { chances }: Belief): number {
  let favourite = 0;
  let best = 0;
  for (let entry = 0; entry < chances.length; entry++) {
    const chance = chances[entry] ?? 0;
    if (chance * FIT_BONUS <= best) continue;
    const score = fits(indexed, evidence, entry) ? chance * FIT_BONUS : chance;
    if (score > best) [favourite, best] = [entry, score];
  }
  return favourite;
}

/** Unlikely as they may be, entries that fit every answer are ruled out by a question before any guess. */
const tiebreaker = (
  candidates: readonly Candidate[],
  rivals: readonly number[],
  favourite: number,
): Candidate | undefined =>
  bestOf(candidates, ({ column: { levels } }) =>
    rivals.some((rival) => signOf(levels[rival] ?? 0) * signOf(levels[favourite] ?? 0) < 0),
  );

function opening(candidates: readonly Candidate[], rng: Rng): Candidate | undefined {
  const most = Math.max(...candidates.map(({ worth }) => worth));
  const good = candidates.filter(({ worth }) => worth >= OPENING_SHARE * most);
  return good.length > 0 ? pick(rng, good) : undefined;
}

/** A few **Don't know**s are free, but no more than there are other answers, so that nobody is asked on in vain. */
function questionsUsed(answers: readonly Answered[]): number {
  const skipped = answers.filter(({ answer }) => answer === 'unknown').length;
  return answers.length - Math.min(FREE_SKIPS, skipped, answers.length - skipped);
}

/** The next question or guess. At least one entry must be left. */
export function choosePrompt(indexed: IndexedPack, evidence: Evidence, rng: Rng): Prompt {
  const { answers, rejected } = evidence;
  const belief = beliefOf(indexed, evidence);
  const favourite = favouriteOf(indexed, evidence, belief);
  const guess: Prompt = { kind: 'guess', entry: favourite };
  // A run of slips looks the same as something outside the pack, so the closest entry gets one try.
  if (belief.oddsOfOutside > 1) return rejected.length === 0 ? guess : { ...guess, givingUp: 'far' };
  if (questionsUsed(answers) >= QUESTIONS + MORE_PER_GUESS * rejected.length) return guess;

  const candidates = candidatesOf(indexed, answers, belief);
  const premises = premisesOf(indexed, answers);
  const unsure = (belief.chances[favourite] ?? 0) < CONFIDENT;

  function next(): Candidate | undefined {
    if (answers.length === 0) return opening(candidates, rng);
    if (indexed.columns.length <= FEW_QUESTIONS) return bestOf(candidates, () => true);
    const best = unsure && bestOf(candidates, (candidate) => isSensible(candidate, premises, belief));
    if (best) return best;
    const rivals = rivalsIn(indexed.pack, premises, rejected).filter((entry) => entry !== favourite);
    return rivals.length > 0 ? tiebreaker(candidates, rivals, favourite) : undefined;
  }

  const chosen = next();
  if (!chosen) return guess;
  const recheck = premises.some((premise) => settles(premise, chosen.column));
  return { kind: 'question', question: chosen.question, closeness: closenessOf(belief), recheck };
}
