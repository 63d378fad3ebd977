import { pino } from 'pino';
import { type Bot, startBot } from './bot.js';
import { parseConfig } from './config.js';
import type { Clock } from './core/time.js';
import type { Workers } from './host/api/ports.js';
import type { AnyGame } from './kit/game.js';
import { type Emulator, startEmulator } from './playground/emulator/index.js';

export interface Stage {
  readonly discord: Emulator;
  readonly bot: Bot;
  /** The lines that the bot has logged as errors. */
  readonly errors: readonly string[];
  advance(ms: number): void;
}

/** Runs `play` with a bot of its own, on the emulator and a database in memory. */
export async function onStage<T>(
  games: readonly AnyGame[],
  workers: Workers,
  play: (stage: Stage) => Promise<T>,
): Promise<T> {
  let now = Date.now();
  // Time moves only between clicks and no timer fires, so a slow machine misses no deadline and no picture.
  const clock: Clock = { now: () => now, after: () => () => {} };
  const discord = await startEmulator({ now: clock.now, keepRequests: false });
  const config = parseConfig({
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: ':memory:',
  });
  const errors: string[] = [];
  const log = pino({ level: 'error' }, { write: (line) => errors.push(line) });
  let bot: Bot | undefined;
  try {
    bot = await startBot({ config, clock, workers, games, log });
    return await play({ discord, bot, errors, advance: (ms) => (now += ms) });
  } finally {
    await bot?.stop();
    await discord.close();
  }
}
