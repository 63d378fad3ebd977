import type { Frame } from '../evidence.js';

export const COMPUTER = 'Parlor';

/** A move that was sent, and that its member was not told had been refused. */
export interface Move {
  readonly member: string;
  readonly turn: number;
  readonly move: string;
  readonly sentAt: number;
  /** It was answered and not refused, so its member took it as played. */
  readonly accepted: boolean;
  /** It was only acknowledged, to be shown by a later edit along with other moves. */
  readonly folded: boolean;
}

/** One change on a board, with the moves that could each have made it. With none, the change is a violation. */
export interface Change {
  readonly what: string;
  readonly by: readonly Move[];
}

/** Reads a game's boards as a member would. It shares no code with the game. */
export interface Referee {
  readonly game: string;
  /** Whether a board in play is one of this referee's. */
  knows(frame: Frame): boolean;
  /** Anyone in the channel may play, so its board does not name all who did. */
  readonly isOpen?: true;
  /** The players that the board names. Without it, the records are checked against the stored session alone. */
  players?(frame: Frame): string[];
  changes(before: Frame, after: Frame, moves: readonly Move[]): Change[];
  /** Where several things can happen in a turn, a count that each of them raises. */
  stepsInTurn?(frame: Frame): number;
  /** Where members' moves race, whether a move that one board offers means the same on a later one. */
  meansTheSame?(move: string, before: Frame, after: Frame): boolean;
  /** Whether an accepted move may have left no mark by the `last` board. Default: one folded into the last turn. */
  mayHide?(move: Move, last: Frame): boolean;
}

export const impossible = (what: string): Change => ({ what, by: [] });

export const movesIn = ({ turn }: Frame, member: string | undefined, moves: readonly Move[]): Move[] =>
  moves.filter((move) => move.turn === turn && move.member === member);

/** An ending's controls carry no turn. */
export const turnsBetween = (before: Frame, after: Frame): number | undefined =>
  after.phase === 'playing' ? after.turn - before.turn : undefined;
