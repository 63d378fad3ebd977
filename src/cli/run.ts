import type { Logger } from 'pino';
import { type Bot, startBot } from '../bot.js';
import { systemClock as clock } from '../clock.js';
import type { Config } from '../config.js';
import { DEFAULT_SETTINGS } from '../core/settings.js';
import { type Clock, MINUTE, SECOND } from '../core/time.js';
import { EXIT_TRY_LATER, Fatal } from '../fatal.js';
import { makeLog, standardOutput } from '../log.js';
import { loadFilter } from '../moderation/filter.js';
import { makePool } from '../workers/pool.js';
import { stopSignal, trackThreads } from './shutdown.js';

/** Every move is saved before it is shown, so giving up on a slow request loses nothing. */
const SHUTDOWN_MS = 20 * SECOND;
const FIRST_WAIT_MS = 5 * SECOND;
const LONGEST_WAIT_MS = 2 * MINUTE;

interface Parts {
  start(): Promise<Bot>;
  readonly stopping: Promise<undefined>;
  readonly clock: Clock;
  readonly log: Logger;
}

const elapsed = (clock: Clock, ms: number): Promise<true> =>
  new Promise((resolve) => void clock.after(ms, () => resolve(true)));

/** After a temporary fault, waits and starts a new bot. Gives undefined if told to stop first. */
async function restart(fault: unknown, wait: number, parts: Parts): Promise<Bot | undefined> {
  const { start, stopping, clock, log } = parts;
  if (!(fault instanceof Fatal) || fault.exitCode !== EXIT_TRY_LATER) throw fault;
  log.warn(`${fault.message} Trying again in ${wait / SECOND} seconds.`);
  if (!(await Promise.race([stopping, elapsed(clock, wait)]))) return undefined;
  return start().catch((error: unknown) => restart(error, Math.min(2 * wait, LONGEST_WAIT_MS), parts));
}

/** Runs a bot until `stopping`, and replaces it whenever it loses Discord. Rejects if only the owner can help. */
export async function keepRunning(first: Bot, parts: Parts): Promise<void> {
  const { stopping, clock, log } = parts;
  let bot: Bot | undefined = first;
  while (bot) {
    const fault: Fatal | undefined = await Promise.race([stopping, bot.lost]);
    log.info('Finishing what is in flight');
    await Promise.race([bot.stop(), elapsed(clock, SHUTDOWN_MS)]);
    bot = fault && (await restart(fault, FIRST_WAIT_MS, parts));
    if (bot) log.info('Connected to Discord again');
  }
}

/** Runs the bot until it is told to stop, or meets a fault that only its owner can mend. */
export async function run(config: Config): Promise<void> {
  const metrics = config.metrics && (await (await import('../metrics.js')).serveMetrics(config.metrics));
  const log = makeLog({ ...config, to: await standardOutput(), onError: metrics?.onError });
  const logRejection = (err: unknown): void =>
    log.error({ err }, 'A promise was rejected with nobody listening');
  process.on('unhandledRejection', logRejection);
  const endThreads = trackThreads(clock, log);
  const workers = makePool((err) => log.error({ err }, 'A worker failed'));
  const start = async (): Promise<Bot> => {
    const bot = await startBot({ config, clock, log, workers, onAnswer: metrics?.onAnswer });
    metrics?.watch(bot);
    return bot;
  };
  try {
    // Loading the word filter takes 20 ms, which would otherwise hold up every move in flight.
    await loadFilter(DEFAULT_SETTINGS.filter);
    const first = await start();
    const stopping = stopSignal();
    log.info(`Parlor is ready. Add it to a server with ${first.invite}`);
    await keepRunning(first, { start, stopping, clock, log });
  } finally {
    await Promise.all([workers.close(), endThreads()]);
    metrics?.close();
    process.off('unhandledRejection', logRejection);
  }
}
