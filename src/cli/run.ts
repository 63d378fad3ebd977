import { type Bot, startBot } from '../bot.js';
import { systemClock } from '../clock.js';
import type { Config } from '../config.js';
import { makeLog, standardOutput } from '../log.js';
import { makePool } from '../workers/pool.js';
import { keepRunning } from './keep-running.js';
import { stopSignal } from './signals.js';

/** Runs the bot until it is told to stop, or Discord will not have it. */
export async function run(config: Config): Promise<void> {
  const metrics = config.metrics && (await (await import('../metrics.js')).serveMetrics(config.metrics));
  const log = makeLog({ ...config, to: await standardOutput(), onError: metrics?.onError });
  process.on('unhandledRejection', (err) =>
    log.error({ err }, 'A promise was rejected with nobody listening'),
  );
  const workers = makePool((err) => log.error({ err }, 'A worker failed'));
  const start = async (): Promise<Bot> => {
    const bot = await startBot({ config, clock: systemClock, log, workers, onAnswer: metrics?.onAnswer });
    metrics?.watch(bot);
    return bot;
  };
  const first = await start();
  const stopping = stopSignal();
  log.info(`Parlor is ready. Add it to a server with ${first.invite}`);
  await keepRunning(first, { start, stopping, clock: systemClock, log });
  await workers.close();
  metrics?.close();
}
