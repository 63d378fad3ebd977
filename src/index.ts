// What `parlor-bot` exports: Parlor as a guest in a discord.js bot.
import type { Client } from 'discord.js';
import { systemClock as clock } from './clock.js';
import { type Definition, defineCommands } from './discord/commands/definitions.js';
import { Fatal } from './fatal.js';
import { chooseFeatures, type Offer } from './features.js';
import { makeLog } from './log.js';
import { mount } from './mount.js';
import { makePool } from './workers/pool.js';

/** `console` fits, and so do pino and winston. Each call has one line of text, with no token in it. */
export type ParlorLogger = Readonly<Record<'info' | 'warn' | 'error', (line: string) => void>>;

export interface CommandOptions {
  /** The built-in games to offer, by their commands, with `roll` and `wordfreq` if wanted. By default, all. */
  readonly games?: readonly string[];
  /** Games from outside: packages or folders. */
  readonly plugins?: readonly string[];
  /** Other names for commands, such as `{ help: 'games' }`. */
  readonly rename?: Readonly<Record<string, string>>;
}

export interface ParlorOptions extends CommandOptions {
  /** The path of a SQLite file, or a `postgres://` address. By default, `parlor.db`. */
  readonly database?: string;
  /** The folder for backups, or false for none. By default, `backups` beside a SQLite file, and none on PostgreSQL. */
  readonly backups?: string | false;
  /** Registers the commands in this server only. */
  readonly guildId?: string;
  /** False if the host registers `commands` with its own. */
  readonly register?: boolean;
  readonly logger?: ParlorLogger;
}

export interface Parlor {
  /** The commands, as Discord's API and `client.application.commands.set` take them. */
  readonly commands: Definition[];
  /** Resolves once the client has logged in and the commands have been checked. */
  readonly ready: Promise<void>;
  /** Finishes what is in flight, closes the database, and lets go of the client, which stays connected. */
  close(): Promise<void>;
}

/** Parlor's own errors name the settings of the `parlor` command. */
function inOptionsTerms(error: unknown): never {
  if (!(error instanceof Fatal)) throw error;
  throw new Error(
    error.message
      .replace('DATABASE_URL', 'the database option')
      .replace('BACKUP_DIR', 'the backups option')
      .replace('PARLOR_PLUGINS', 'the plugins option'),
  );
}

async function choose(
  options: CommandOptions,
): Promise<Offer & { names: Map<string, string>; commands: Definition[] }> {
  const offer = await chooseFeatures(options.games, options.plugins ?? []).catch(inOptionsTerms);
  const names = new Map(Object.entries(options.rename ?? {}));
  return { ...offer, names, commands: JSON.parse(JSON.stringify(defineCommands(offer.features, names))) };
}

/** The commands that `mountParlor` would register with these options, for a script that deploys them. */
export const parlorCommands = async (options: CommandOptions = {}): Promise<Definition[]> =>
  (await choose(options)).commands;

function forward(logger: ParlorLogger, line: string): void {
  const { level, msg, time, pid, hostname, ...details } = JSON.parse(line);
  const more = Object.keys(details).length > 0 ? ` ${JSON.stringify(details)}` : '';
  logger[level >= 50 ? 'error' : level >= 40 ? 'warn' : 'info'](`Parlor: ${msg}${more}`);
}

/**
 * Adds Parlor's games to a client, before or after `client.login`. If the client has logged in, this also waits
 * for `ready`. It rejects with the cause if an option is wrong or the database cannot be opened.
 */
export async function mountParlor(client: Client, options: ParlorOptions = {}): Promise<Parlor> {
  const {
    database: databaseUrl = 'parlor.db',
    guildId,
    register: registers = true,
    logger = console,
  } = options;
  const { games, features, names, commands } = await choose(options);
  const to = { write: (line: string) => forward(logger, line) };
  const log = makeLog({ token: client.token ?? undefined, logLevel: 'info', to });
  const workers = makePool((err) => log.error({ err }, 'A worker failed'));
  const guest = { registers, names };
  const backupDir = options.backups === false ? 'off' : options.backups || undefined;
  const parts = { client, guest, guildId, databaseUrl, backupDir, games, features, workers, clock, log };
  const { ready, stop } = await mount(parts).catch(async (error: unknown) => {
    await workers.close();
    return inOptionsTerms(error);
  });
  if (client.application) await ready;
  let closing: Promise<void> | undefined;
  return { commands, ready, close: () => (closing ??= stop().finally(workers.close)) };
}
