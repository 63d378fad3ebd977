import type { ZodType } from 'zod';
import type { Member, OptionSpecs, Upload } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import type { Field } from '../../core/screen.js';
import type { Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import type { BoardParts } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import type { CommandOn, HandlerOn, Needs } from '../../kit/interaction.js';
import type { Database } from '../../store/db/schema.js';
import type { Call, Host } from './host.js';

const say = phrases('bot');

export type Command<Specs extends OptionSpecs = OptionSpecs> = CommandOn<Call, Specs>;
export type Handler<Args = unknown> = HandlerOn<Call, Args>;

/** An entry in a message's Apps menu. */
export interface MessageCommand {
  readonly name: string;
  run(content: string, call: Call, files: readonly Upload[]): Promise<void>;
}

/** A kind of event, as the sessions that name it in `parent.kind` see it. */
export interface ParentKind {
  readonly kind: string;
  /** Set if it ends its sessions itself when their fixed end comes, or puts that end off. */
  readonly keepsTime?: true;
  boardParts(session: Session, games: readonly AnyGame[]): BoardParts;
  /**
   * Writes in the transaction that ends a session, and gives its `parent.data` from now on. Use the transaction
   * alone: SQLite has one connection, which it holds. What must follow is a due job.
   */
  ended(transaction: Database, session: Session, now: number, games: readonly AnyGame[]): Promise<unknown>;
}

/**
 * Runs the stored jobs of one name when they fall due. A job that throws, or is cut off, is run again:
 * throw `Busy` when Discord is away.
 */
export interface JobRunner<Data = unknown> {
  readonly name: string;
  /** Stored jobs outlive releases: it may only widen. */
  readonly data: ZodType<Data>;
  /** For jobs that fall due in thousands: how many may start each second, so that other work is not held up. */
  readonly perSecond?: number;
  run(data: Data, host: Host): Promise<void>;
}

/** Writes under a server's lock. */
export type ServerChange = (transaction: Database) => Promise<unknown>;

/** One thing that recurs in a server, as `/parlor schedule` shows it. */
export interface RecurringEntry {
  readonly id: string;
  readonly title: Text;
  /** When it comes, in plain words. */
  readonly rhythm: Text;
  readonly lines: readonly Text[];
  /** Answers with the form that changes it. */
  change(call: Call): Promise<void>;
  remove(): Promise<void>;
  /** Set while it is paused. */
  resume?(): Promise<void>;
}

/** A kind of thing that recurs. A server has one due job for each kind, with the server's id as its data. */
export interface Recurring {
  /** The name of that job. */
  readonly name: string;
  /** Undefined when the server has nothing of this kind to come. */
  nextAt(db: Database, guildId: string, now: number): Promise<number | undefined>;
  /** Does what is due, and gives what is to be saved with the next time. It throws `Busy` when Discord is away. */
  run(host: Host, guildId: string): Promise<ServerChange | undefined>;
  list(call: Call): Promise<readonly RecurringEntry[]>;
}

/** What one game or tool adds to the bot. */
export interface Feature {
  readonly commands: readonly Command[];
  readonly handlers?: readonly Handler[];
  readonly messageCommands?: readonly MessageCommand[];
  readonly parents?: readonly ParentKind[];
  readonly jobs?: readonly JobRunner[];
  /** What the scheduler runs for it, and `/parlor schedule` lists. */
  readonly recurring?: Recurring;
  /** Takes a member out of whatever is going on, before their rows are deleted. */
  forget?(host: Host, member: Member): Promise<void>;
  /** What it adds to `/parlor settings`. */
  settingsFields?(call: Call): Promise<readonly Field[]>;
}

/** These only infer the types of the values and arguments. */
export const defineCommand = <const Specs extends OptionSpecs>(command: Command<Specs>): Command<Specs> =>
  command;

export const defineHandler = <Args>(handler: Handler<Args>): Handler<Args> => handler;

export const defineJobRunner = <Data>(runner: JobRunner<Data>): JobRunner<Data> => runner;

/** Every command, with the subcommands that a feature adds to another's command after all the rest. */
export function commandsOf(features: readonly Feature[]): Command[] {
  const isGuest = ({ name }: Command, { commands }: Feature): boolean =>
    !commands.some((own) => !own.phraseFile && own.name.split(' ')[0] === name.split(' ')[0]);
  const those = (guests: boolean): Command[] =>
    features.flatMap((feature) => feature.commands.filter((command) => isGuest(command, feature) === guests));
  return [...those(false), ...those(true)];
}

/** Why this member may not use a command or handler here, if they may not. */
export function whyNotAllowed(needs: Needs | undefined, { place, member }: Call): Text | undefined {
  if (needs === undefined) return undefined;
  if (place.guildId === null) return say('serverOnly');
  if (needs === 'server' || member.can[needs]) return undefined;
  return say(needs === 'manageServer' ? 'managersOnly' : 'moderatorsOnly');
}

type Described = Pick<Command, 'name' | 'phraseFile'>;

function commandKey({ name, phraseFile }: Described, part: string): string {
  const [first, ...rest] = name.split(' ');
  return `${phraseFile ?? first}:${['command', ...rest, part].join('.')}`;
}

/** The `file:key` of a command's description: `parlor:command.settings.description`. */
export const descriptionKey = (command: Described): string => commandKey(command, 'description');

export const optionKey = (command: Command, option: string): string =>
  command.options[option]?.phrase ?? commandKey(command, `options.${option}`);
