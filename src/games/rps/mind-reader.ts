import { makeForecaster, type Triple } from './forecast.js';
import { HANDS, type Hand, type Round, winningSeat } from './hands.js';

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
