import { startBot } from '../bot.js';
import { systemClock as clock } from '../clock.js';
import type { Config } from '../config.js';
import { SECOND } from '../core/time.js';
import { makeLog, standardOutput } from '../log.js';
import { makePool } from '../workers/pool.js';
import { stopSignal, trackThreads } from './shutdown.js';

/** Every move is saved before it is shown, so giving up on a slow request loses nothing. */
const SHUTDOWN_MS = 20 * SECOND;

/** Runs the bot until it is told to stop, or meets a fault that only its owner can mend. */
export async function run(config: Config): Promise<void> {
  const metrics = config.metrics && (await (await import('../metrics.js')).serveMetrics(config.metrics));
  const log = makeLog({ ...config, to: await standardOutput(), onError: metrics?.onError });
  const logRejection = (err: unknown): void =>
    log.error({ err }, 'A promise was rejected with nobody listening');
  process.on('unhandledRejection', logRejection);
  const endThreads = trackThreads(clock, log);
  const workers = makePool((err) => log.error({ err }, 'A worker failed'));
  try {
    const bot = await startBot({ config, clock, log, workers, onAnswer: metrics?.onAnswer });
    metrics?.watch(bot);
    const stopping = stopSignal();
    log.info(`Parlor is ready. Add it to a server with ${bot.invite}`);
    const fault = await Promise.race([stopping, bot.lost]);
    log.info('Finishing what is in flight');
    await Promise.race([bot.stop(), new Promise<void>((resolve) => clock.after(SHUTDOWN_MS, resolve))]);
    if (fault) throw fault;
  } finally {
    await Promise.all([workers.close(), endThreads()]);
    metrics?.close();
    process.off('unhandledRejection', logRejection);
  }
}
