import { z } from 'zod';
import type { Event } from '../../../core/events/event.js';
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
