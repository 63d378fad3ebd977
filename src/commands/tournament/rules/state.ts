import { z } from 'zod';
import type { Event } from '../../../core/events/event.js';
import type { Rng } from '../../../core/rng.js';

export const FORMATS = ['knockout', 'round-robin', 'swiss'] as const;

const terms = z
  .object({
    game: z.string(),
    /** For the options of the game's command that a tournament may set. */
    values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
    /** Release 0.2.0 stored this in the place of `values`. */
    diceRules: z.string().nullish(),
    format: z.enum(FORMATS),
    turnSeconds: z.int(),
    /** Of a Swiss. Left out, the size of the field decides. */
    rounds: z.int().optional(),
  })
  .transform(({ values, diceRules, ...rest }) => ({
    ...rest,
    values: values ?? (diceRules ? { rules: diceRules } : {}),
  }));

/** A player's place in `players`, where 0 is the top seed. Pairings hold these, and so name no member. */
const seed = z.int();

const pairing = z.object({
  round: z.int(),
  /** In a knockout, its winner goes on to slot `slot / 2`, rounded down, of the next round. */
  slot: z.int(),
  /** Null where an earlier pairing has yet to send its winner, or had none, and opposite a bye. */
  sides: z.tuple([seed.nullable(), seed.nullable()]).readonly(),
  /** The seed who moves first in the game that is being played. Null while there is none. */
  first: seed.nullable(),
  /** How many of its games were drawn, and how many were ended with no result. */
  draws: z.int(),
  voided: z.int(),
  /** Whether it began again because its first mover never came, so that the other could show up. */
  restarted: z.boolean().default(false),
  /** The seeds who have moved in any of its games. */
  movers: z.array(seed).readonly().default([]),
  /**
   * `played`: won in a game that was a result. `forfeit`: the loser left or never moved. `absent`: both did.
   * `voided`: too many of its games were stopped or deleted.
   */
  result: z
    .object({ winner: seed.nullable(), how: z.enum(['played', 'drawn', 'forfeit', 'absent', 'voided']) })
    .nullable(),
});

export const stateSchema = z.object({
  terms,
  /** Whether it starts by itself at its deadline. */
  scheduled: z.boolean(),
  /** In the order of joining, and from the start by seed, with latecomers last. */
  players: z.array(z.string()).readonly(),
  /** How many `players` there were at the start. */
  startedWith: z.int().optional(),
  /** The seeds who have left since the start, or were dropped. */
  withdrawn: z.array(seed).readonly(),
  /** Those of them who were dropped for not showing up, and may join again. */
  dropped: z.array(seed).readonly().default([]),
  pairings: z.array(pairing).readonly(),
});

export type Terms = Readonly<z.infer<typeof terms>>;
export type Pairing = Readonly<z.infer<typeof pairing>>;
export type TournamentState = Readonly<z.infer<typeof stateSchema>>;
export type Tournament = Event<TournamentState>;

/** A way to pair a field and rank it. How a pairing is played is the same in all of them. */
export interface Format {
  readonly fewestPlayers: number;
  readonly mostPlayers: number;
  /** Whether a pairing needs a winner, so that a draw is played again. */
  readonly eliminates: boolean;
  /** The pairings that are known at the start. */
  draw(players: number): Pairing[];
  /** The pairings with whatever follows from the one that has just been decided. */
  after?(state: TournamentState, decided: Pairing): readonly Pairing[];
  /** How many players the round of a pairing starts with, where that names it. */
  roundOf?(state: TournamentState, pairing: Pairing): number;
  /** For a format that pairs each round when the last is over. It takes latecomers, and drops no-shows. */
  readonly byRound?: {
    /** How many rounds are still to be paired. */
    left(state: TournamentState): number;
    /** The next round, with each first mover as the first side. Empty when there is none. */
    pair(state: TournamentState, rng: Rng): Pairing[];
  };
  /** The seeds in each place at the end, from the first down, of those who `mayBePlaced`. */
  places(state: TournamentState): number[][];
}

export const roundsBegun = ({ pairings }: TournamentState): number => (pairings.at(-1)?.round ?? -1) + 1;

export const isBeingPlayed = ({ first }: Pairing): boolean => first !== null;

export const seedsOf = ({ sides }: Pairing): number[] => sides.filter((side) => side !== null);

export const opponentIn = (pairing: Pairing, seed: number | null): number | undefined =>
  seedsOf(pairing).find((other) => other !== seed);

/** Whether its two players met in a game that was a result. */
export const wasContested = ({ draws, result }: Pairing): boolean =>
  draws > 0 || result?.how === 'played' || result?.how === 'drawn';

const hasMovedIn = (pairing: Pairing, seed: number): boolean =>
  pairing.movers.includes(seed) || (wasContested(pairing) && pairing.sides.includes(seed));

/** No place goes to a player who left, or who never made a move. */
export const mayBePlaced = ({ withdrawn, pairings }: TournamentState, seed: number): boolean =>
  !withdrawn.includes(seed) && pairings.some((pairing) => hasMovedIn(pairing, seed));

export const isDecided = ({ pairings }: TournamentState): boolean => pairings.every(({ result }) => result);

export const playerAt = ({ players }: TournamentState, seed: number | null | undefined): string =>
  players[seed ?? -1] ?? '';

export const makePairing = (round: number, slot: number, sides: Pairing['sides']): Pairing => ({
  round,
  slot,
  sides,
  first: null,
  draws: 0,
  voided: 0,
  restarted: false,
  movers: [],
  result: null,
});
