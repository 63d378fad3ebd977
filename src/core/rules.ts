import type { ZodType } from 'zod';
import type { Result } from './result.js';
import type { Rng } from './rng.js';
import type { Text } from './text.js';

/** A member's id, or `COMPUTER`. */
export type PlayerId = string;

export const COMPUTER: PlayerId = 'computer';

export interface Context<Asset = undefined> {
  readonly rng: Rng;
  readonly now: number;
  readonly asset: Asset;
}

export type Status =
  | {
      readonly kind: 'waiting';
      readonly on: readonly PlayerId[] | 'anyone';
      /** Never goes back. A click made in another turn is refused, so moves that may race share a turn. */
      readonly turn: number;
    }
  | {
      readonly kind: 'over';
      readonly winners: readonly PlayerId[];
      /** Without it, everyone who is not a winner has lost. */
      readonly draw?: boolean;
      /** The last move gave the game up, which is recorded as resigning is. */
      readonly resigned?: boolean;
    };

/** A game's engine: pure functions over JSON data, with no Discord, database, clock or randomness of their own. */
export interface Rules<Options, State, Move, View, Asset = undefined> {
  readonly id: string;
  readonly schemas: {
    readonly options: ZodType<Options>;
    readonly state: ZodType<State>;
    readonly move: ZodType<Move>;
  };

  /** Parses the stored content of the game's word list or pack. The result is cached and shared. */
  parseAsset?(content: string): Asset;

  /**
   * `players` are in their order of play; a game open to anyone gets its starter alone. `recent` holds the
   * channel's latest subjects, newest first.
   */
  setup(
    options: Options,
    players: readonly PlayerId[],
    context: Context<Asset> & { readonly recent: readonly string[] },
  ): State;

  /** What this game is about, for a game that should not repeat itself in a channel. */
  subject?(state: State): string;

  status(state: State): Status;

  /** The session has checked that the game waits on `player`. */
  play(state: State, player: PlayerId, move: Move, context: Context<Asset>): Result<State>;

  /** Why a player that the game does not wait on may not move, when "it is not your turn" would be wrong. */
  whyNot?(state: State, player: PlayerId): Text | undefined;

  /** Takes a player out while two or more others play on. */
  drop?(state: State, player: PlayerId): State;

  /** Holds no secret until `ended`, which is also true after a resignation or a timeout. */
  view(state: State, ended: boolean, asset: Asset): View;

  /** The moves on offer to a player that the game waits on. Typed moves may be left out. */
  moves(view: View, player: PlayerId): readonly Move[];

  /** Sees the view only, so it cannot peek. */
  computer?(view: View, me: PlayerId, rng: Rng): Move;
}

export type AnyRules = Rules<unknown, unknown, unknown, unknown, unknown>;
