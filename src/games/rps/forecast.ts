// Learns one member during one match. Each lens keeps fading counts of what they played in each situation, and
// a softmax mixes the lenses' log-counts with weights that follow the gradient of its own error.
import { HANDS, type Hand, type Round, winningSeat } from './hands.js';
import { LENSES, type Lens, NO_TRAITS, stepsBetween, type Traits, traitsAfter } from './traits.js';

/** What a count is worth each time that its situation comes round again. */
const FADE = 0.84;
/** Added to every count, so that one sighting is not a certainty. */
const PRIOR = 0.7;
const FIRST_WEIGHT = 1.3 / LENSES.length;
const LEARNING_RATE = 0.01;
/** People come back to a hand that won, and drift toward one that would have. */
const EXTRA_FOR_WINNING = 0.3;
const EXTRA_FOR_HINDSIGHT = 0.08;

/** A number for each hand, in the order of `HANDS`. */
export type Triple = readonly [number, number, number];

/** What followed one situation, by steps from the lens's origin. */
interface Memory {
  readonly counts: [number, number, number];
  /** The counts' logarithms, less the first one's. */
  readonly evidence: [number, number, number];
}

/** Every move replays the whole match, so learning changes these in place rather than copying them. */
interface Witness {
  readonly lens: Lens;
  readonly memories: (Memory | undefined)[];
  weight: number;
  origin: number;
  recalled: Memory;
}

export interface Forecaster {
  /** The chances of the member's next hand. */
  chances(): Triple;
  learn(round: Round): void;
}

const blank = (): Memory => ({ counts: [0, 0, 0], evidence: [0, 0, 0] });

/** The entry `steps` after the hand `origin`. */
const at = (triple: Triple, origin: number, steps: number): number => triple[(origin + steps) % 3] ?? 0;

function recall(witness: Witness, traits: Traits): void {
  const { lens, memories } = witness;
  const situation = lens.situation(traits);
  memories[situation] ??= blank();
  witness.recalled = memories[situation];
  witness.origin = lens.origin(traits);
}

function mix(witnesses: readonly Witness[]): Triple {
  let rock = 0;
  let paper = 0;
  let scissors = 0;
  for (const { recalled, origin, weight } of witnesses) {
    rock += weight * at(recalled.evidence, 0, 3 - origin);
    paper += weight * at(recalled.evidence, 1, 3 - origin);
    scissors += weight * at(recalled.evidence, 2, 3 - origin);
  }
  const odds = [Math.exp(rock), Math.exp(paper), Math.exp(scissors)] as const;
  const sum = odds[0] + odds[1] + odds[2];
  return [odds[0] / sum, odds[1] / sum, odds[2] / sum];
}

function reweigh(witness: Witness, chances: Triple, played: number): void {
  const { origin } = witness;
  const { evidence } = witness.recalled;
  const expected = evidence[1] * at(chances, origin, 1) + evidence[2] * at(chances, origin, 2);
  witness.weight += LEARNING_RATE * (at(evidence, played, 3 - origin) - expected);
}

function remember({ recalled: { counts, evidence }, origin }: Witness, gains: Triple): void {
  counts[0] = FADE * counts[0] + at(gains, origin, 0);
  counts[1] = FADE * counts[1] + at(gains, origin, 1);
  counts[2] = FADE * counts[2] + at(gains, origin, 2);
  evidence[1] = Math.log((counts[1] + PRIOR) / (counts[0] + PRIOR));
  evidence[2] = Math.log((counts[2] + PRIOR) / (counts[0] + PRIOR));
}

function gainOf(hand: number, played: number, other: number): number {
  if (stepsBetween(other, hand) !== 1) return Number(hand === played);
  return EXTRA_FOR_HINDSIGHT + (hand === played ? 1 + EXTRA_FOR_WINNING : 0);
}

function makeForecaster(): Forecaster {
  // The first round follows nothing, so it goes into a memory that no lens keeps.
  const witnesses = LENSES.map(
    (lens): Witness => ({ lens, memories: [], weight: FIRST_WEIGHT, origin: 0, recalled: blank() }),
  );
  let traits = NO_TRAITS;
  let chances = mix(witnesses);
  return {
    chances: () => chances,
    learn(round: Round): void {
      const played = HANDS.indexOf(round[0]);
      const other = HANDS.indexOf(round[1]);
      const gains: Triple = [gainOf(0, played, other), gainOf(1, played, other), gainOf(2, played, other)];
      traits = traitsAfter(traits, round);
      for (const witness of witnesses) {
        reweigh(witness, chances, played);
        remember(witness, gains);
        recall(witness, traits);
      }
      chances = mix(witnesses);
    },
  };
}

/** How far behind its own advice may leave the mind-reader after so many rounds. */
export const allowance = (rounds: number): number => 2 + 0.75 * Math.sqrt(rounds);

/** Rounding must not turn equal edges into a preference. */
const TIE = 1e-9;

function bestReplies([rock, paper, scissors]: Triple): Hand[] {
  const edges = { rock: scissors - paper, paper: rock - scissors, scissors: paper - rock };
  const best = Math.max(edges.rock, edges.paper, edges.scissors);
  return HANDS.filter((hand) => edges[hand] > best - TIE);
}

/** What a round is worth to the second seat. */
export function payoff(round: Round): number {
  const seat = winningSeat(round);
  return seat === undefined ? 0 : 2 * seat - 1;
}

/**
 * The hands for the second seat to choose among, each equally likely. It replays the finished rounds and keeps
 * the balance of its own advice. Past the allowance it plays at random, and those rounds leave the balance
 * alone, so a player who knows all this cannot win back its trust for free and stays about the allowance ahead.
 */
export function readMind(rounds: readonly Round[]): readonly Hand[] {
  const forecaster = makeForecaster();
  let balance = 0;
  const advice = (played: number): readonly Hand[] =>
    balance > -allowance(played) ? bestReplies(forecaster.chances()) : HANDS;
  for (const [played, round] of rounds.entries()) {
    const replies = advice(played);
    balance += replies.reduce((sum, reply) => sum + payoff([round[0], reply]), 0) / replies.length;
    forecaster.learn(round);
  }
  return advice(rounds.length);
}
