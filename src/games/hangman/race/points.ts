// A word's solvers are ranked by fewest misses and then by time. A race is ranked by points, and then in the same way.
// A racer who has left, by deleting their data, takes no place in either.
import { isAnonymized } from '../../../core/lifecycle/anonymize.js';
import { type Effort, idOf, type Racer, type RaceState } from './state.js';

/** By place. Everyone else who solves the word gets one. */
const POINTS = [10, 8, 6, 5, 4, 3, 2];

export interface Solver extends Effort {
  readonly racer: number;
  readonly points: number;
}

const byEffort = (one: Effort, other: Effort): number => one.misses - other.misses || one.ms - other.ms;

/** Who has solved the current word, best first. Equal efforts get equal points. */
export function solversOf(state: RaceState): Solver[] {
  const solved = state.attempts
    .filter((attempt) => !isAnonymized(idOf(state, attempt)))
    .flatMap(({ racer, result }) => (result === null || result === 'failed' ? [] : [{ racer, ...result }]))
    .sort(byEffort);
  return solved.map((solver) => ({
    ...solver,
    points: POINTS[solved.findIndex((other) => byEffort(solver, other) === 0)] ?? 1,
  }));
}

/** The racers, with the current word's points added. */
export function afterWord(state: RaceState): Racer[] {
  const solvers = solversOf(state);
  return state.racers.map((racer, place) => {
    const won = solvers.find((solver) => solver.racer === place);
    return won
      ? {
          ...racer,
          points: racer.points + won.points,
          misses: racer.misses + won.misses,
          ms: racer.ms + won.ms,
        }
      : racer;
  });
}

export interface Placed extends Racer {
  /** From 1. Racers who cannot be separated share one. */
  readonly place: number;
}

/** Those who have points, best first. */
export function standingsOf({ racers }: RaceState): Placed[] {
  const order = (one: Racer, other: Racer): number => other.points - one.points || byEffort(one, other);
  const sorted = racers.filter(({ id, points }) => points > 0 && !isAnonymized(id)).sort(order);
  return sorted.map((racer) => ({
    ...racer,
    place: 1 + sorted.findIndex((other) => order(racer, other) === 0),
  }));
}
