import type { Frame } from '../evidence.js';

export const COMPUTER = 'Parlor';

/** A move that was sent, and that its member was not told had been refused. */
export interface Move {
  readonly member: string;
  readonly turn: number;
  readonly move: string;
  readonly sentAt: number;
  /** It was answered with a board and nothing else, so its member took it as played. */
  readonly accepted: boolean;
}

/** One change on a board, with the moves that could each have made it. With none, the change is a violation. */
export interface Change {
  readonly what: string;
  readonly by: readonly Move[];
}

/** Reads a game's boards as a member would. It shares no code with the game. */
export interface Referee {
  readonly game: string;
  readonly title: string;
  /** The players that the board names. */
  players(frame: Frame): string[];
  changes(before: Frame, after: Frame, moves: readonly Move[]): Change[];
}

export const impossible = (what: string): Change => ({ what, by: [] });

export const movesIn = ({ turn }: Frame, member: string | undefined, moves: readonly Move[]): Move[] =>
  moves.filter((move) => move.turn === turn && move.member === member);

/** An ending's controls carry no turn. */
export const turnsBetween = (before: Frame, after: Frame): number | undefined =>
  after.phase === 'playing' ? after.turn - before.turn : undefined;
