import { setTimeout as wait } from 'node:timers/promises';
import { startBot } from '../bot.js';
import { systemClock } from '../clock.js';
import type { Config } from '../config.js';
import { SECOND } from '../core/time.js';
import { makeLog, standardOutput } from '../log.js';
import { makePool } from '../workers/pool.js';
import { stopSignal } from './signals.js';

/** Every move is saved before it is shown, so giving up on a slow request loses nothing. */
const SHUTDOWN_MS = 20 * SECOND;

/** Runs the bot until it is told to stop, or Discord will not have it. */
export async function run(config: Config): Promise<void> {
  const metrics = config.metrics && (await (await import('../metrics.js')).serveMetrics(config.metrics));
  const log = makeLog({ ...config, to: await standardOutput(), onError: metrics?.onError });
  process.on('unhandledRejection', (err) =>
    log.error({ err }, 'A promise was rejected with nobody listening'),
  );
  const workers = makePool((err) => log.error({ err }, 'A worker failed'));
  const bot = await startBot({ config, clock: systemClock, log, workers, onAnswer: metrics?.onAnswer });
  const stopping = stopSignal();
  metrics?.watch(bot);
  log.info(`Parlor is ready. Add it to a server with ${bot.invite}`);

  const fatal = await Promise.race([stopping, bot.lost]);
  log.info('Finishing what is in flight');
  await Promise.race([bot.stop(), wait(SHUTDOWN_MS)]);
  await workers.close();
  metrics?.close();
  if (fatal) throw fatal;
}
