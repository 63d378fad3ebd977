// What a game declares. Challenges, lobbies, deadlines, records, help and tournaments are derived from it.
import type { Language } from '../core/language.js';
import type { Member, OptionSpecs, OptionValues } from '../core/options.js';
import type { Result } from '../core/result.js';
import type { Rng } from '../core/rng.js';
import type { PlayerId, Rules } from '../core/rules.js';
import type { Address, Form, Inputs, Screen } from '../core/screen.js';
import type { Ending, Session } from '../core/session.js';
import type { Settings } from '../core/settings.js';
import type { Text } from '../core/text.js';
import type {
  Command,
  Confirmation,
  GameCall,
  GameData,
  Handler,
  StartOptions,
  Asset as StoredAsset,
} from './call.js';
import type { GameEvent, NightPart } from './event.js';
import type { Caller } from './interaction.js';
import type { Collection, GameFiles } from './member-files.js';

/**
 * What a control on a board does: make a move, open one of the game's forms, or show one of its asides. A
 * form's inputs, or a menu's `choice`, are merged into an object move before it is parsed. Keep it within
 * 60 characters of JSON.
 */
export type Action<Move> =
  { readonly move: Move | Partial<Move> } | { readonly form: string } | { readonly aside: string };

/** What a command's values come to. */
export type Prepared<Options> = Pick<StartOptions<Options>, 'options' | 'first' | 'seed' | 'notes'>;

/**
 * The slash command that has the game's id as its name. Parlor adds `private`, and as far as the game's `players`
 * allow, `opponent`, `open` and `players`. Its text is in the game's phrases, under `command`.
 */
export interface GameCommand<Options, Specs extends OptionSpecs = OptionSpecs> {
  readonly options?: Specs;
  /** Lines to type, without the command's name: `rounds:5`. `/help` shows them, and the contract test plays each. */
  readonly examples?: readonly string[];
  /** The options that whoever opens a tournament may set. Any game that two can play gets tournaments. */
  readonly tournament?: readonly string[];
  /** Fills in the defaults, or refuses. */
  prepare(
    values: OptionValues<Specs>,
    against: 'computer' | 'members' | 'tournament' | 'nobody',
  ): Result<Prepared<Options>>;
}

/** Only infers the types of the values. */
export const defineGameCommand = <Options, const Specs extends OptionSpecs>(
  command: GameCommand<Options, Specs>,
): GameCommand<Options> => command;

/** A choice that `/parlor settings` offers for a game. Its text is in the game's phrases, under `setting`. */
export interface GameSetting<Value extends string = string> {
  readonly name: string;
  readonly choices: readonly Value[];
  readonly usual: Value;
}

export const chosenFor = <Value extends string>(setting: GameSetting<Value>, { games }: Settings): Value =>
  setting.choices.find((choice) => choice === games[setting.name]) ?? setting.usual;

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

/** What stands in the place of a member's text that may not be shown. It reads the same in every language. */
export const REMOVED = '…';

/** What **Play again** starts with. */
export interface Replay<Options> {
  readonly options: Options;
  /** Left out, it is the finished game's. */
  readonly asset?: StoredAsset;
  readonly counts?: boolean;
}

/** What `/daily` needs of the one game that supplies it. Parlor keeps the days, tries, streaks and morning posts. */
export interface DailyWordSource<Options, State> {
  /** A word that is not among `earlier`, which are newest first. */
  draw(language: Language, earlier: readonly string[], rng: Rng): string;
  options(word: string, language: Language, rng: Rng): Options;
  /** The points of a try that was played out, and a row of emoji that shows how it went and gives nothing away. */
  score(state: State): { readonly points: number; readonly squares: string };
  /** What the morning post says of yesterday's word, under it. */
  explain(word: string, language: Language): readonly Text[];
  /** Names the words of a language, for a shared result. */
  nameOfWords(language: Language): Text;
}

/** A tree of phrases with `{{placeholders}}`, as a locale file holds it. */
export interface PhraseTree {
  readonly [key: string]: string | PhraseTree;
}

/** A game. Its phrases have a `name`, and `rules` of a line or two. */
export interface Game<Options, State, Move, View = State, Asset = undefined> {
  readonly rules: Rules<Options, State, Move, View, Asset>;
  /** A plug-in brings its phrases here. A language that it lacks shows English. */
  readonly phrases?: { readonly en: PhraseTree } & Readonly<Partial<Record<Language, PhraseTree>>>;
  readonly emoji: string;
  /**
   * How many play: those in a channel's game count as one, and the computer counts as a player. With a `max` over
   * two, the rules need `drop`, and `ranking` cannot be `rating`.
   */
  readonly players: { readonly min: number; readonly max: number };
  /** How the leaderboard orders members. Left out, the game is unranked. */
  readonly ranking?: 'rating' | 'wins';
  /** Left out, the first of `commands` has the game's id as its name, and starts sessions itself. */
  readonly command?: GameCommand<Options>;

  /**
   * The game's part of the board. The session adds a title and tone if there are none, the deadline, seed and series
   * score, why the game ended early, and its own buttons: in a new row, or at the end of a fifth. While the rules have
   * a `timer`, it is for the game to show the `deadline`.
   */
  screen(view: View, ending: Ending | null, deadline: number): Screen<Action<Move>>;
  /**
   * What a member is told privately of a move that leaves a `timer` running. The board then shows such moves in one
   * edit every two seconds, however many are made.
   */
  receipt?(state: State, player: PlayerId): Text;
  /** A new message under a public board whose game has ended, since an edit goes unnoticed. It makes no moves. */
  announcement?(view: View, ending: Ending): Screen<Action<never>> | undefined;
  /** The board's title, where the options make it a game of another name. */
  title?(options: Options): Text | undefined;
  /** The lines that a challenge or lobby shows, so that members know what they agree to. Default: `rules`. */
  terms?(options: Options): readonly Text[];
  form?(name: string, view: View, member: Member): Result<Form<Action<Move>>>;
  /** A private reply that changes nothing. Anyone may ask for one, also after the end. */
  aside?(name: string, view: View, inputs: Inputs, member: Caller): Screen<never>;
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

  // The rest is for a game with screens, files or memory of its own.

  readonly commands?: readonly Command[];
  readonly handlers?: readonly Handler[];
  readonly confirmations?: readonly Confirmation[];
  readonly events?: readonly GameEvent[];
  readonly files?: GameFiles;
  readonly collection?: Collection;
  readonly setting?: GameSetting;
  readonly daily?: DailyWordSource<Options, State>;
  /** What it brings to `/night`. */
  readonly night?: NightPart<Options, State>;
  /**
   * Draws what `setup` gets as its asset, from the session's own if it has one, and from what the game has stored. It
   * runs however the session was started, and needs `assetForSetupOnly`.
   */
  deal?(
    options: Options,
    asset: Asset | undefined,
    session: Session,
    data: GameData,
    rng: Rng,
  ): Promise<Asset>;
  /** Asides that need more than the view, by name. Each answers the call itself. */
  readonly asideHandlers?: Readonly<Record<string, AsideHandler>>;
  /** Where **Play again** goes when the same options would not make a new game. */
  again?(options: Options): Address | undefined;
  /** Brings **Play again** up to date with the server's saved files and filter, or says why it cannot be played. */
  replay?(options: Options, call: GameCall, asset: string | null): Promise<Result<Replay<Options>>>;
  /**
   * Runs in the transaction that ends a game that began, so what it writes counts exactly once. That may be rolled
   * back and run again: it must change and wait for nothing but `data`.
   */
  ended?(state: State, session: Session, data: GameData): Promise<void>;
}

export type AsideHandler = (session: Session, view: unknown, inputs: Inputs, call: GameCall) => Promise<void>;

export type AnyGame = Game<unknown, unknown, unknown, unknown, unknown>;

/** Only infers the types. A plug-in's default export is its game. */
export const defineGame = <Options, State, Move, View = State, Asset = undefined>(
  game: Game<Options, State, Move, View, Asset>,
): Game<Options, State, Move, View, Asset> => game;
