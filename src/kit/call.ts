// All that a game's own commands and handlers can do. A game with a declared `command` and buttons needs none of it.

import { createHash } from 'node:crypto';
import type { Event } from '../core/events/event.js';
import type { EventContext, WantedSession } from '../core/events/rules.js';
import type { NamedMember, OptionSpec, OptionSpecs, Upload } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import type { Result } from '../core/result.js';
import type { Rng } from '../core/rng.js';
import type { Screen } from '../core/screen.js';
import type { Session } from '../core/session.js';
import type { FilterSettings } from '../core/settings.js';
import { code, joined, list, type Text } from '../core/text.js';
import type { WorkerJob } from '../core/worker-job.js';
import type { GameEvent, NewEvent } from './event.js';
import type { CommandOn, ConfirmationOn, HandlerOn, Interaction } from './interaction.js';

/** A word list or pack. It never changes, so no release or upload can alter a game in play. */
export interface Asset {
  readonly hash: string;
  /** Left out for an asset that is stored already. */
  readonly content?: string;
  /** The hash of a stored asset that this one is a layer over, which then stays for as long as this one. */
  readonly base?: string;
}

export const makeAsset = (content: string): Asset => ({
  hash: createHash('sha256').update(content).digest('base64url'),
  content,
});

/** Who a member asked to play with. An object with nothing set means the computer. */
export type Opponents =
  | 'solo'
  | 'channel'
  | { readonly opponent?: NamedMember; readonly open?: boolean; readonly players?: number };

export interface StartOptions<Options> {
  readonly options: Options;
  readonly opponents: Opponents;
  readonly first?: Session['first'];
  readonly asset?: Asset;
  /** Set when the asset is a file that the member has just attached, which counts against their quota. */
  readonly uploaded?: boolean;
  readonly seed?: number;
  readonly private?: boolean;
  /** False when members chose the words. */
  readonly counts?: boolean;
  /** Turns the clicked message, such as a menu, into the board. */
  readonly inPlace?: boolean;
  /** Told to the starter privately, after the board. */
  readonly notes?: readonly Text[];
}

/** A file that a manager saved for the server. */
export interface SavedFile {
  readonly name: string;
  /** The hash of its asset. */
  readonly asset: string;
  readonly entries: number;
}

/** What a filter leaves of an asset's content, which is the same text if it blocks nothing, or why it cannot be played. */
export type Remainder = string | { readonly blocked: readonly string[] };

export type FilterJob = WorkerJob<{ readonly content: string; readonly filter: FilterSettings }, Remainder>;

/**
 * A group of a game's stored values. They go with the data of their server, and of their member, in whose export they
 * are too. Give one of the two at least: a value about a member must name them here.
 */
export interface Topic {
  readonly name: string;
  readonly guildId?: string | null;
  readonly memberId?: string;
}

/** JSON that a game keeps between sessions. Backups, `/privacy` and pruning cover it. */
export interface Storage {
  get(topic: Topic, key: string): Promise<unknown>;
  /** It is deleted `keptMs` after it was last set, by default a year. Only a value about no member may stay longer: `Infinity`. */
  set(topic: Topic, key: string, value: unknown, keptMs?: number): Promise<void>;
  /** Those kept longest come first. From here on, a topic with no `memberId` takes in all of its server's members. */
  list(
    topic: Topic,
    most: number,
  ): Promise<{ readonly key: string; readonly value: unknown; readonly memberId?: string }[]>;
  count(topic: Topic): Promise<number>;
  /** Deletes the values under `key`, or else all. */
  clear(topic: Topic, key?: string): Promise<void>;
}

/** What a game can read and write in one server, with or without an interaction. */
export interface GameData {
  readonly storage: Storage;
  /** The server's saved files of a kind, by name. There are none outside a server. */
  savedFiles(kind: string): Promise<readonly SavedFile[]>;
}

/** The events of one kind, for one call. Each function that gives nothing has told the member why. */
export interface Events<State> {
  /** Saves a new event and answers with its board. */
  open(event: NewEvent<State>): Promise<boolean>;
  read(id: string): Promise<Event<State> | undefined>;
  step(
    id: string,
    step: (event: Event<State>, context: EventContext) => Result<Event<State>>,
  ): Promise<Event<State> | undefined>;
  /** Answers with the private board of a session that the event wants: a new one, or the one that they have. */
  showBoard(event: Event<State>, wanted: WantedSession): Promise<void>;
}

export interface GameCall extends Interaction, GameData {
  readonly rng: Rng;

  /** Starts a session and answers: with the board, a challenge, a refusal, or the choice to resume another. */
  start<Options>(start: StartOptions<Options>): Promise<void>;
  /** If the channel has a game of this kind that the member may not end, invites them to it and gives true. */
  inviteToRunning(): Promise<boolean>;
  /** Makes a move from a message other than the board, and answers with what `answer` makes of the new view. */
  play(sessionId: string, turn: number, move: unknown, answer: (view: unknown) => Screen): Promise<void>;
  events<State>(kind: GameEvent<State>): Events<State>;
  /** The subjects of the channel's latest games of this kind, newest first. */
  recentSubjects(): Promise<readonly string[]>;

  /** Why this member may not bring words or files of their own here, if they may not. */
  refuseContent(): Promise<Text | undefined>;
  /** Why these texts may not be shown publicly here, if they may not. */
  refuseRude(...texts: readonly string[]): Promise<Text | undefined>;
  /** The server's filter, which is off for words that only one member will see. */
  filter(isPrivate: boolean): Promise<FilterSettings>;

  /**
   * Reads a file with the game's `files` and answers: through its `play`, with a private preview if the file has
   * several readings, or with a refusal. The filter is off for a private game.
   */
  playFile(upload: Upload, terms: unknown, isPrivate: boolean): Promise<void>;
  /** Runs a short job off the event loop. */
  run<Input, Output>(job: WorkerJob<Input, Output>, input: Input): Promise<Output>;
  /** Stores an asset for an hour, or for as long as something refers to it. */
  keepAsset(asset: Asset): Promise<void>;
  /** As `keepAsset`, within the member's quota and until they delete their data. Gives the reason if there is no room. */
  keepUpload(asset: Asset): Promise<Text | undefined>;
  /** Undefined when it is no longer stored. */
  readAsset(hash: string): Promise<string | undefined>;
  /** A stored asset as the game's `parseAsset` gives it. */
  parsedAsset(hash: string): Promise<unknown>;
  /** What today's filter leaves of a stored asset. If it cannot be played, `refusal` is given with the blocked words. */
  filterAsset(job: FilterJob, hash: string, filter: FilterSettings, refusal: Text): Promise<Result<Asset>>;
  /** Answers with the question of one of the game's `confirmations`, or makes the change if it loses nothing. */
  confirm<Request>(confirmation: Confirmation<Request>, request: Request): Promise<void>;
}

export type Command<Specs extends OptionSpecs = OptionSpecs> = CommandOn<GameCall, Specs>;
export type Handler<Args = unknown> = HandlerOn<GameCall, Args>;
export type Confirmation<Request = unknown> = ConfirmationOn<GameCall, Request>;

/** These two only infer the types of the values and arguments. */
export const defineCommand = <const Specs extends OptionSpecs>(command: Command<Specs>): Command<Specs> =>
  command;

export const defineHandler = <Args>(handler: Handler<Args>): Handler<Args> => handler;

/** The option `private`, which means the same in every command that has it. */
export const PRIVATE = { type: 'boolean', phrase: 'session:options.private' } as const satisfies OptionSpec;

/** The `isPrivate` of a command that has the option `private`. */
export const askedForPrivate = (values: { readonly private?: unknown }): boolean => values.private === true;

const MOST_NAMED = 5;
const LONGEST_NAMED = 60;

export const shortWord = (word: string): string => [...word].slice(0, LONGEST_NAMED).join('');

/** Follows a sentence about the filter with the first few words that it blocked. Show it to the member alone. */
export function namingBlocked(sentence: Text, words: readonly string[]): Text {
  const different = [...new Set(words)];
  const named = list(different.slice(0, MOST_NAMED).map((word) => code(shortWord(word))));
  return joined([
    sentence,
    phrases('moderation')(different.length > MOST_NAMED ? 'blockedMany' : 'blocked', { words: named }),
  ]);
}
