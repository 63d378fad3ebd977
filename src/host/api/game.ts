import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import type { Member, Upload } from '../../core/options.js';
import type { Result } from '../../core/result.js';
import type { Rules } from '../../core/rules.js';
import type { Address, Form, Inputs, Screen } from '../../core/screen.js';
import type { Ending, Session } from '../../core/session.js';
import type { Settings } from '../../core/settings.js';
import type { Text } from '../../core/text.js';
import type { Database } from '../../store/db/schema.js';
import type { Asset as StoredAsset } from '../runtime/assets.js';
import type { Feature, ParentKind } from './command.js';
import type { Call, Caller } from './context.js';

/**
 * What a control on a board does: make a move, open one of the game's forms, or show one of its asides. A
 * form's inputs, or a menu's `choice`, are merged into an object move before it is parsed. Keep it within
 * 60 characters of JSON.
 */
export type Action<Move> =
  { readonly move: Move | Partial<Move> } | { readonly form: string } | { readonly aside: string };

/**
 * A kind of file that a server may save under a name, for the game to offer. It gets `/parlor <kind> add`, `list`
 * and `remove`. Their text is in the game's locale file, under `command.<kind>` and `collection`.
 */
export interface Collection {
  readonly kind: string;
  read(upload: Upload, call: Call, name?: string): Promise<Result<Collected>>;
  /** How many lessons the game has stored about a saved file, which `forget` would drop. */
  learned?(db: Database, guildId: string, name: string): Promise<number>;
  /** Drops what the game has stored about a saved file that was replaced or removed. */
  forget?(db: Database, guildId: string, name: string): Promise<void>;
}

export interface Collected {
  /** The content of the game's asset. */
  readonly content: string;
  readonly entries: number;
  /** What was skipped or looks wrong. */
  readonly notes: readonly Text[];
  /** Controls under the private confirmation, such as a menu to read the file another way. */
  readonly rows?: Screen['rows'];
}

/** A choice that `/parlor settings` offers for a game. Its text is in the game's locale file, under `setting`. */
export interface GameSetting<Value extends string = string> {
  readonly name: string;
  readonly choices: readonly Value[];
  readonly usual: Value;
}

export const chosenFor = <Value extends string>(setting: GameSetting<Value>, { games }: Settings): Value =>
  setting.choices.find((choice) => choice === games[setting.name]) ?? setting.usual;

/** How many play: those in a channel's game count as one, and the computer counts as a player. */
export interface PlayerCounts {
  readonly min: number;
  readonly max: number;
}

/** Something that a member typed or attached. */
export interface MemberText {
  /** Null for a list or pack that a manager saved. */
  readonly author: string | null;
  readonly text: string;
  /** Whether it would spoil the game for a player who saw it. */
  readonly secret: boolean;
  /**
   * Where the state holds it, if the game can go on with `REMOVED` in its place: `['guesses', 2, 'text']`. Without a
   * path, the whole game is cleared when the text may not be shown.
   */
  readonly path?: readonly (string | number)[];
}

/** What **Play again** starts with. */
export interface Replay<Options> {
  readonly options: Options;
  /** Left out, it is the finished game's. */
  readonly asset?: StoredAsset;
  readonly counts?: boolean;
}

/** A game as the bot sees it. Its locale file has a `name`, and `rules` of a line or two. */
export interface Game<Options, State, Move, View, Asset = undefined> extends Feature {
  readonly rules: Rules<Options, State, Move, View, Asset>;
  readonly emoji: string;
  /** With a `max` over two, the rules need `drop`, and `ranking` cannot be `rating`. */
  readonly players: PlayerCounts;
  /** How the leaderboard orders members. Left out, the game is unranked. */
  readonly ranking?: 'rating' | 'wins';
  readonly collection?: Collection;
  readonly setting?: GameSetting;

  /**
   * The game's part of the board. The session adds a title and tone if there are none, the deadline, seed and series
   * score, why the game ended early, and its own buttons: in a new row, or at the end of a fifth.
   */
  screen(view: View, ending: Ending | null): Screen<Action<Move>>;
  /** The board's title, where the options make it a game of another name. */
  title?(options: Options): Text | undefined;
  /** The lines that a challenge or lobby shows, so that members know what they agree to. Default: `rules`. */
  terms?(options: Options): readonly Text[];
  form?(name: string, view: View, member: Member): Result<Form<Action<Move>>>;
  /** A private reply that changes nothing. Anyone may ask for one, also after the end. */
  aside?(name: string, view: View, inputs: Inputs, member: Caller): Screen<never>;
  /** Asides that need the store or controls of their own, by name. Each answers the call itself. */
  readonly asideHandlers?: Readonly<
    Record<string, (loaded: Loaded, inputs: Inputs, call: Call) => Promise<void>>
  >;
  /** Where **Play again** goes when the same options would not make a new game. */
  again?(options: Options): Address | undefined;
  /** Brings **Play again** up to date with the server's saved files and filter, or says why it cannot be played. */
  replay?(options: Options, call: Call, asset: string | null): Promise<Result<Replay<Options>>>;
  /**
   * All that members typed or attached that the board shows or will show. From this the host applies the filter, the
   * rule on own content, a moderator's peek and stop, and a member's deleting of their data.
   * `supplier` attached the game's file, or else started it.
   */
  memberTexts?(state: State, supplier: string, asset: Asset): readonly MemberText[];
  /**
   * Whether others have to read what a player types. A member who may not bring their own content is then refused.
   * Otherwise their move counts, and its text is removed.
   */
  mustShowTyped?(state: State): boolean;
}

export type AnyGame = Game<unknown, unknown, unknown, unknown, unknown>;

/** A session with its game and its parsed asset: all that stepping or showing it takes. */
export interface Loaded {
  readonly session: Session;
  readonly game: AnyGame;
  readonly asset: unknown;
  readonly parent: ParentKind | undefined;
  /** Every registered game. */
  readonly games: readonly AnyGame[];
  /** Today's filter, for a public board that has members' texts. */
  readonly blocks?: (text: string) => boolean;
}

/** What stands in the place of a member's text that may not be shown. It reads the same in every language. */
export const REMOVED = '…';

type WithGame = Pick<Loaded, 'session' | 'game' | 'asset'>;

export const memberTextsOf = ({ session, game, asset }: WithGame): readonly MemberText[] =>
  (session.state === null
    ? undefined
    : game.memberTexts?.(session.state, session.attacher ?? session.starter, asset)
  )?.filter(({ text }) => text !== REMOVED) ?? [];

function removeAt(value: unknown, [key, ...rest]: readonly (string | number)[]): unknown {
  if (key === undefined) return REMOVED;
  const changed = removeAt(Reflect.get(Object(value), key), rest);
  return Array.isArray(value) ? value.with(Number(key), changed) : { ...Object(value), [key]: changed };
}

/** The game's state with those texts removed that `unwanted` picks and that have a path. */
export const stateWithout = (loaded: WithGame, unwanted: (text: MemberText) => boolean): unknown =>
  memberTextsOf(loaded).reduce(
    (state, text) => (text.path && unwanted(text) ? removeAt(state, text.path) : state),
    loaded.session.state,
  );

/** What members may see of a session whose game has begun: no text that is blocked, or whose author has gone. */
export function viewOf(loaded: Loaded): unknown {
  const { session, game, asset, blocks } = loaded;
  const state = stateWithout(loaded, ({ author, text }) => isAnonymized(author ?? '') || !!blocks?.(text));
  return game.rules.view(state, session.phase === 'over', asset);
}
