import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../src/core/time.js';
import {
  type Emulator,
  type Interaction,
  type Message,
  startEmulator,
} from '../../src/playground/emulator/index.js';
import { type BotProcess, spawnBot } from '../support/bot.js';
import type { Contestant } from './contestants.js';

const ANSWER_MS = 5 * SECOND;

/** One contestant in its own process, on an emulator of its own. */
export interface Arena {
  readonly contestant: Contestant;
  readonly discord: Emulator;
  readonly bot: BotProcess;
  readonly database: string;
  /** Resolves at the first edit of the message that passes `test`. */
  shown(messageId: string, test: (message: Message) => boolean): Promise<Message>;
  /** Resolves once the bot has nothing left to do. Rejects if it has had a request refused. */
  settle(): Promise<void>;
}

/** Runs before the bot starts. */
export type Prepare = (discord: Emulator, database: string) => void | Promise<void>;

export interface Venue {
  /** How many measured rounds each contestant plays. */
  readonly rounds: number;
  open(
    contestant: Contestant,
    prepare?: Prepare,
    envFor?: (database: string) => Record<string, string>,
  ): Promise<Arena>;
  /** Stops every bot opened so far, and deletes its files. */
  clear(): Promise<void>;
}

function watchMessages(discord: Emulator, name: string): Arena['shown'] {
  const watchers = new Map<string, (message: Message) => void>();
  discord.on('message', (message) => watchers.get(message.id)?.(message));
  return (id, test) =>
    new Promise((resolve, reject) => {
      const giveUp = (): void =>
        reject(new Error(`${name} is stuck on ${JSON.stringify(discord.message(id)?.embeds)}`));
      const timer = setTimeout(giveUp, MINUTE).unref();
      watchers.set(id, (message) => {
        if (!test(message)) return;
        clearTimeout(timer);
        watchers.delete(id);
        resolve(message);
      });
    });
}

function watchRequests(discord: Emulator, bot: BotProcess, name: string): Arena['settle'] {
  let requests = 0;
  discord.on('request', () => requests++);
  return async () => {
    const limit = performance.now() + MINUTE;
    for (let calm = 0; calm < 2; ) {
      if (performance.now() > limit) throw new Error(`${name} never goes idle`);
      const before = requests;
      calm = (await bot.ask('quiet')) && requests === before ? calm + 1 : 0;
    }
    const [refusal] = discord.refusals;
    if (refusal) throw new Error(`${name} had a ${refusal.request.route} refused: ${refusal.message}`);
  };
}

const WARNING = /"level":(?:[456]0|"(?:warn|error|fatal)")/;

/** With `profiles`, each Parlor process leaves a CPU profile in that folder. */
export function makeVenue(rounds: number, profiles: string | undefined): Venue {
  const cleanups: (() => Promise<void>)[] = [];
  const profiling = profiles === undefined ? [] : ['--cpu-prof', `--cpu-prof-dir=${profiles}`];
  return {
    rounds,
    async open(contestant, prepare, envFor) {
      const { name, program } = contestant;
      const folder = await mkdtemp(join(tmpdir(), 'parlor-speed-'));
      const database = join(folder, 'parlor.db');
      // discord-gamecord edits through the bot's routes, where the global limit would cap its moves.
      const discord = await startEmulator({
        keepRequests: false,
        capacity: 10_000,
        globalLimit: name === 'Parlor',
      });
      cleanups.push(() => discord.close().then(() => rm(folder, { recursive: true })));
      await prepare?.(discord, database);
      const bot = spawnBot(
        {
          ...program,
          // A backup would fall in the middle of whatever else is being measured.
          env: { BACKUP_DIR: 'off', ...program.env, ...envFor?.(database) },
          nodeFlags: name === 'Parlor' ? profiling : [],
        },
        discord,
        folder,
      );
      cleanups.push(async () => {
        await bot.kill('SIGTERM');
        for (const line of bot.lines.filter((it) => WARNING.test(it)).slice(0, 5)) console.error(line);
      });
      await bot.ready;
      const settle = watchRequests(discord, bot, name);
      await settle();
      return { contestant, discord, bot, database, shown: watchMessages(discord, name), settle };
    },
    async clear() {
      for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
    },
  };
}

/** The id of the message that answers a command. */
export async function replyTo(interaction: Interaction): Promise<string> {
  await Promise.race([interaction.answered, sleep(ANSWER_MS, undefined, { ref: false })]);
  const [reply] = interaction.messages;
  if (!reply) throw new Error(`/${interaction.command} was not answered in time`);
  return reply.id;
}

/** The CPU time, in milliseconds, that the bot spends on `work` and on whatever follows from it. */
export async function cpuOf({ bot, settle }: Arena, work: () => Promise<unknown>): Promise<number> {
  const before = await bot.ask('cpuMs');
  await work();
  await settle();
  return (await bot.ask('cpuMs')) - before;
}
