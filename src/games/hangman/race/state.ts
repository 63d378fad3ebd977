import { z } from 'zod';
import type { Event } from '../../../core/events/event.js';
import { isAnonymized } from '../../../core/lifecycle/anonymize.js';
import { givenSchema, listSourceSchema, optionsSchema } from '../state.js';

/** What solving took. A paid hint counts as a miss, and the time runs from the racer's own **Play**. */
const effort = z.object({ misses: z.int(), ms: z.number() });

/** The effort is the sum over the words that they solved. */
const racer = effort.extend({
  id: z.string(),
  points: z.int(),
  /** The last word that they played, or null if they have left or let it run out untouched. */
  lastWord: z.int().nullable(),
});

const attempt = z.object({
  /** Their place in `racers`. */
  racer: z.int(),
  startedAt: z.number(),
  /** Null while they are solving. */
  result: z.union([effort, z.literal('failed')]).nullable(),
});

export const raceSchema = optionsSchema.pick({ lives: true, mask: true }).extend({
  source: listSourceSchema,
  /** The member whose attached file the words are from. */
  attacher: z.string().optional(),
  /** All are drawn at the start, so that a race in play needs no list. None once their attacher's data is deleted. */
  words: z.array(givenSchema).readonly(),
  /** The word that is being solved or, with `revealed`, the one that has just ended. */
  current: z.int(),
  revealed: z.boolean(),
  racers: z.array(racer).readonly(),
  /** At the current word. */
  attempts: z.array(attempt).readonly(),
});

export type Effort = Readonly<z.infer<typeof effort>>;
export type Racer = Readonly<z.infer<typeof racer>>;
export type Attempt = Readonly<z.infer<typeof attempt>>;
export type RaceState = Readonly<z.infer<typeof raceSchema>>;
export type Race = Event<RaceState>;

/** What a racer's board says of the race. */
export const boardDataSchema = z.object({ current: z.int(), words: z.int() });

export const idOf = ({ racers }: RaceState, { racer }: Pick<Attempt, 'racer'>): string =>
  racers[racer]?.id ?? '';

export const attemptOf = (state: RaceState, memberId: string): Attempt | undefined =>
  state.attempts.find((found) => idOf(state, found) === memberId);

/** Those who played the last word, and have yet to open this one. */
export const awaited = ({ racers, current }: RaceState): Racer[] =>
  racers.filter(({ lastWord }) => lastWord === current - 1);

// A word's solvers are ranked by fewest misses and then by time. A race is ranked by points, and then in the same way.
// A racer who has left, by deleting their data, takes no place in either.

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

/** Those who solved nothing share the last place. If nobody solved a word, nobody has one. */
export function placesOf(state: RaceState): string[][] {
  const standings = standingsOf(state);
  const places = [...new Set(standings.map(({ place }) => place))].map((place) =>
    standings.flatMap((racer) => (racer.place === place ? racer.id : [])),
  );
  const rest = state.racers.flatMap(({ id, points }) => (points === 0 ? id : []));
  return places.length > 0 && rest.length > 0 ? [...places, rest] : places;
}
