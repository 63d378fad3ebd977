import type { ZodType } from 'zod';
import type { Result } from './result.js';
import type { Rng } from './rng.js';
import type { Text } from './text.js';
import type { WorkerJob } from './worker-job.js';

/** A member's id, or `COMPUTER`. */
export type PlayerId = string;

export const COMPUTER: PlayerId = 'computer';

export interface Context<Asset = undefined> {
  readonly rng: Rng;
  readonly now: number;
  readonly asset: Asset;
  /**
   * For a move under a `timer`: the milliseconds from the timer's start to the click, however long the click then
   * waited. Below zero, it was made under the timer before.
   */
  readonly elapsed?: number;
}

/** A wait whose length the rules set. Moves do not prolong it: it starts anew only when its `id` changes. */
export interface Timer {
  readonly id: number;
  readonly ms: number;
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
      /** In a channel's game, those who have lost although another won. */
      readonly losers?: readonly PlayerId[];
      /** The last move gave the game up, which is recorded as resigning is. */
      readonly resigned?: boolean;
    };

/** What a session stores of its game. The state is null until play begins. */
export interface StoredGame {
  readonly options: unknown;
  readonly state: unknown;
}

/** A game's engine: pure functions over JSON data, with no Discord, database, clock or randomness of their own. */
export interface Rules<Options, State, Move, View, Asset = undefined> {
  readonly id: string;
  readonly schemas: {
    readonly options: ZodType<Options>;
    readonly state: ZodType<State>;
    readonly move: ZodType<Move>;
  };

  /**
   * One step for each change to the stored shape of the options or the state, oldest first. A session keeps the
   * version that it was saved in, and is taken through the later steps when it is loaded. Only ever append.
   */
  readonly upgrades?: readonly ((stored: StoredGame) => StoredGame)[];

  /** Set when only `setup` reads the asset. Later steps then get none, and do not wait for it to load. */
  readonly assetForSetupOnly?: true;

  /**
   * Parses the stored content of the game's word list or pack. The result is cached and shared. An asset may be a
   * layer over another, which comes parsed as `base`.
   */
  parseAsset?(content: string, base?: Asset): Asset;

  /** Takes the place of `parseAsset` in the bot, for an asset that is slow to parse. Other moves run wherever it yields. */
  parseAssetInSteps?(content: string, base?: Asset): Generator<void, Asset>;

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
  subject?(state: State): string | undefined;

  status(state: State): Status;

  /** The session has checked that the game waits on `player`. */
  play(state: State, player: PlayerId, move: Move, context: Context<Asset>): Result<State>;

  /**
   * Set by a game that keeps its own time, in the place of the server's time for a turn. A timer runs once its board is
   * up, and gets its time again after an outage.
   */
  timer?(state: State): Timer;

  /** What the end of a `timer` does. It must end the game or start another timer. */
  timeUp?(state: State, context: Context<Asset>): State;

  /** Why a player that the game does not wait on may not move, when "it is not your turn" would be wrong. */
  whyNot?(state: State, player: PlayerId): Text | undefined;

  /** Takes a player out while two or more others play on. A game for three or more must have it. */
  drop?(state: State, player: PlayerId, reason?: 'resigned' | 'timeout'): State;

  /** Holds no secret until `ended`, which is also true after a resignation or a timeout. */
  view(state: State, ended: boolean, asset: Asset): View;

  /** The moves on offer to a player that the game waits on. Typed moves may be left out. */
  moves(view: View, player: PlayerId): readonly Move[];

  /** Sees the view only, so it cannot peek. */
  computer?(view: View, me: PlayerId, rng: Rng): Move;

  /** A job that takes the place of `computer` where that would be slow. It runs on a worker, and must return within `ms`. */
  think?(
    view: View,
  ): WorkerJob<{ readonly view: View; readonly me: PlayerId; readonly ms: number }, Move> | undefined;

  /**
   * Set when the view is the whole state, `moves` lists every legal move, and there is no asset. A game with no
   * `computer` then gets one, which searches its moves.
   */
  readonly openInformation?: true;
}

export type AnyRules = Rules<unknown, unknown, unknown, unknown, unknown>;

/** The version in which a game's options and state are saved. */
export const versionOf = ({ upgrades = [] }: Pick<AnyRules, 'upgrades'>): number => upgrades.length + 1;

/** A game's rules with all that they need for one step of one session. */
export interface StepContext extends Context<unknown> {
  readonly rules: AnyRules;
  readonly recent: readonly string[];
}
