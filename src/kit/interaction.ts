// One use of a command, button or form: who made it and where, how to answer it, and how to declare what takes it.
import type { ZodType } from 'zod';
import type { Language } from '../core/language.js';
import type { Member, OptionSpecs, OptionValues } from '../core/options.js';
import type { Result } from '../core/result.js';
import type { Choice, Form, Inputs, Screen } from '../core/screen.js';
import type { Settings } from '../core/settings.js';
import type { Text } from '../core/text.js';

export interface Caller extends Member {
  readonly language: Language;
  readonly roles: readonly string[];
  readonly can: {
    readonly manageServer: boolean;
    readonly manageMessages: boolean;
    readonly readHistory: boolean;
  };
}

export interface Place {
  readonly guildId: string | null;
  readonly channelId: string;
  /** The channel that this one is a thread of. */
  readonly threadOf: string | null;
  /** The server's language on Discord, or the member's outside a server. */
  readonly language: Language;
  /** False where Discord shows Parlor's replies to the caller alone, or nobody else is there. */
  readonly shared: boolean;
  readonly botCan: {
    readonly attach: boolean;
    readonly readHistory: boolean;
    /** Whether it can post a board here with no interaction to answer. */
    readonly post: boolean;
    /** Whether it can start a thread here and post in it. */
    readonly startThread: boolean;
  };
}

export type Visibility = 'public' | 'private';

/**
 * The ways to answer one interaction. Whichever is called first is its one first response, or completes the
 * deferral if that came sooner; later calls follow up. None rejects because Discord refused or was away.
 */
export interface Answers {
  /** Sends a new message. */
  post(screen: Screen, visibility: Visibility): Promise<unknown>;
  /** Replaces the message that was clicked. */
  update(screen: Screen): Promise<void>;
  /** Says something to the member alone: the way to refuse. */
  tell(text: Text): Promise<void>;
  /** Must be the first response, so do no slow work before it. */
  open(form: Form): Promise<void>;
}

export interface Interaction {
  readonly id: string;
  readonly member: Caller;
  readonly place: Place;
  /** The message that was clicked, or whose button opened the form. */
  readonly message: { readonly id: string; readonly private: boolean } | undefined;
  readonly reply: Answers;
  /** The server's settings, with this channel's own language if it has one. */
  settings(): Promise<Settings>;
}

/** The server of a call to something that `needs` one. */
export function serverOf({ place }: Pick<Interaction, 'place'>): string {
  if (place.guildId === null) throw new Error('A command for servers ran outside one');
  return place.guildId;
}

/** Checked on every use. `server` only keeps a command out of DMs. */
export type Needs = 'server' | 'manageMessages' | 'manageServer';

/**
 * A slash command, or a subcommand when its name has spaces. Its text is in its locale file, under
 * `command` and then the words after the first: `description`, and `options.<name>` for each option.
 */
export interface CommandOn<Call, Specs extends OptionSpecs = OptionSpecs> {
  readonly name: string;
  /** Left out, the locale file is the one named after the first word. */
  readonly phraseFile?: string;
  readonly options: Specs;
  /** Lines to type, for `/help`, without the command's name: `rounds:5`. */
  readonly examples?: readonly string[];
  readonly needs?: Needs;
  /** Whether the answer will be private, which a deferral has to declare. Public when left out. */
  isPrivate?(values: OptionValues<Specs>): boolean;
  run(values: OptionValues<Specs>, call: Call): Promise<void>;
  /** Completes an option marked `suggest`. The first 25 choices are shown. */
  suggest?(option: string, typed: string, call: Call): Promise<readonly Choice[]>;
}

/** Takes the clicks and forms addressed to `name`. Posted buttons outlive releases: `args` may only widen. */
export interface HandlerOn<Call, Args = unknown> {
  readonly name: string;
  readonly args: ZodType<Args>;
  readonly needs?: Needs;
  /** For a form that a command opened: as a command's `isPrivate`. */
  isPrivate?(args: Args): boolean;
  run(args: Args, inputs: Inputs, call: Call): Promise<void>;
}

/** What a request would do to the server as it is now. */
export interface Consequences {
  readonly question: Text;
  /** With none, nothing is asked. */
  readonly losses: readonly Text[];
  /** Shown under the losses. */
  readonly notes?: readonly Text[];
  readonly yes: Text;
  readonly no: Text;
  /** What can change without the losses reading differently, such as a list's hash. */
  readonly state?: unknown;
  /** Makes the change, and gives the answer. */
  apply(): Promise<Screen>;
}

/** A change that may destroy something that a server stored, and so waits for a manager's yes. */
export interface ConfirmationOn<Call, Request = unknown> {
  /** The name of its buttons' handler. */
  readonly name: string;
  /** A request is stored as JSON while its question is open. */
  readonly request: ZodType<Request>;
  /** Runs again at the yes. Neither it nor its `apply` may wait for Discord. */
  plan(request: Request, call: Call): Promise<Result<Consequences>>;
  /** The screen whose button asks. The question takes its place, and a no brings it back. */
  home?(call: Call): Promise<Screen>;
}
