import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Piscina } from 'piscina';
import { systemClock } from '../clock.js';
import { type Clock, DAY, MINUTE, SECOND } from '../core/time.js';
import type { WorkerJob } from '../core/worker-job.js';
import { codeOf } from '../fatal.js';
import type { Workers } from '../host/api/ports.js';
import { Busy } from '../host/runtime/limits.js';
import { makeFairLimiter } from '../host/runtime/queues.js';
import type { Order } from './entry.js';
import { JOB_LIMIT_MS, MOST_GROWTH_BYTES, OverLimit, thinkingBudget } from './limits.js';

const MEMORY_CHECK_MS = 20;
const CLOSE_MS = 2 * SECOND;

/** Run from source, a worker has to be taught TypeScript before it can load a job. */
const FROM_SOURCE = import.meta.url.endsWith('.ts');

function fileOf(module: string): string {
  const source = module.replace(/\.js$/, '.ts');
  return FROM_SOURCE && existsSync(new URL(source)) ? source : module;
}

interface LaneShape {
  readonly threads: number;
  /** How long a thread with no work is kept. */
  readonly idleMs: number;
  /** When cores are short, moves and short jobs come first, and then thinking. */
  readonly nice: number;
  readonly mostWaiting: number;
  readonly limitMs: number;
  /** Whether a job is ended if the process grows too far while it runs. */
  readonly watchesMemory: boolean;
}

const SHORT: LaneShape = {
  threads: 1,
  idleMs: MINUTE,
  nice: 0,
  mostWaiting: 64,
  limitMs: JOB_LIMIT_MS,
  watchesMemory: true,
};
/** One thread, however many cores there are: a second would not fit a 512 MB host. */
const LARGE_FILES: LaneShape = { ...SHORT, idleMs: 10 * SECOND, nice: 19 };
/** A picture that waits is only a small description, and a race ends a hundred boards at once. */
const PICTURES: LaneShape = {
  ...SHORT,
  threads: availableParallelism() > 2 ? 2 : 1,
  nice: 19,
  mostWaiting: 2000,
  watchesMemory: false,
};
/** One thread, as `thinkingBudget` assumes. */
const THINKING: LaneShape = {
  ...SHORT,
  nice: 10,
  mostWaiting: Number.POSITIVE_INFINITY,
  limitMs: 15 * SECOND,
  watchesMemory: false,
};
const BACKUPS: LaneShape = { ...LARGE_FILES, idleMs: SECOND, limitMs: DAY, watchesMemory: false };

async function startThreads({ threads, idleMs, nice }: LaneShape): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: fileOf(new URL('./entry.js', import.meta.url).href),
    name: 'work',
    minThreads: 0,
    maxThreads: threads,
    // Waiting on atomics, a worker never turns its event loop, and so never frees a canvas.
    atomics: 'disabled',
    idleTimeout: idleMs,
    // Elsewhere than on Linux, it would lower the whole process and not the thread.
    niceIncrement: process.platform === 'linux' ? nice : 0,
    // Pictures use the bundled font alone, and a worker has no use for the bot's token.
    env: { DISABLE_SYSTEM_FONTS_LOAD: '1' },
    resourceLimits: { maxOldGenerationSizeMb: 384, maxYoungGenerationSizeMb: 12 },
    execArgv: FROM_SOURCE
      ? ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href]
      : [],
  });
}

/** Calls `end` once the process has grown too far. Gives the way to stop watching. */
function watchMemory(end: () => void): () => void {
  const most = process.memoryUsage.rss() + MOST_GROWTH_BYTES;
  const timer = setInterval(() => process.memoryUsage.rss() > most && end(), MEMORY_CHECK_MS);
  return () => clearInterval(timer);
}

interface Lane {
  /** `makeInput` is called when a thread is free for the job. */
  run<Output>(
    job: WorkerJob<never, Output>,
    makeInput: () => unknown,
    handedOver?: ArrayBuffer[],
  ): Promise<Output>;
  close(): Promise<void>;
}

function makeLane(shape: LaneShape, clock: Clock, onError: (error: unknown) => void): Lane {
  // Jobs wait here and not in Piscina, so that a job's time starts when a thread is free for it.
  const whenFree = makeFairLimiter({ atOnce: shape.threads, atOncePerKey: shape.threads });
  let starting: Promise<Piscina> | undefined;
  let waiting = 0;
  let closed = false;

  async function runNow<Output>(
    { module, name }: WorkerJob<never, Output>,
    makeInput: () => unknown,
    transferList: ArrayBuffer[],
  ): Promise<Output> {
    if (closed) throw new Busy();
    starting ??= startThreads(shape).then((threads) => threads.on('error', onError));
    const threads = await starting;
    const order: Order = { module: fileOf(module), name, input: makeInput() };
    // Piscina ends the thread of a job that is aborted, and starts another for the next.
    const abort = new AbortController();
    const end = (): void => abort.abort();
    const stops = [clock.after(shape.limitMs, end), ...(shape.watchesMemory ? [watchMemory(end)] : [])];
    try {
      return await threads.run(order, { transferList, signal: abort.signal });
    } catch (error) {
      if (!abort.signal.aborted && codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new OverLimit(`${name} took too much time or memory`);
    } finally {
      for (const stop of stops) stop();
    }
  }

  return {
    async run(job, makeInput, handedOver = []) {
      if (waiting >= shape.mostWaiting) throw new Busy();
      waiting++;
      try {
        return await whenFree('', () => runNow(job, makeInput, handedOver));
      } finally {
        waiting--;
      }
    },
    async close() {
      closed = true;
      await (await starting)?.destroy();
    },
  };
}

export interface Pool extends Workers {
  /** Ends every thread. It waits two seconds at most for one that is inside native code. */
  close(): Promise<void>;
}

/**
 * Each lane has threads of its own, which start when there is work and stop when there is none. A job that crashes
 * or is ended costs no other job.
 */
export function makePool(onError: (error: unknown) => void, clock: Clock = systemClock): Pool {
  const lanes = {
    short: makeLane(SHORT, clock, onError),
    largeFiles: makeLane(LARGE_FILES, clock, onError),
    pictures: makeLane(PICTURES, clock, onError),
    thinking: makeLane(THINKING, clock, onError),
    backups: makeLane(BACKUPS, clock, onError),
  };
  /** The searches that have not started, oldest first. */
  const searches = new Set<{ readonly askedAt: number }>();
  const budget = (): number => thinkingBudget([...searches].map(({ askedAt }) => clock.now() - askedAt));
  return {
    run: (job, input, { lane = 'short', handedOver } = {}) => lanes[lane].run(job, () => input, handedOver),
    think(job, input) {
      const search = { askedAt: clock.now() };
      searches.add(search);
      const start = (): object => {
        const ms = budget();
        searches.delete(search);
        return { ...input, ms };
      };
      return lanes.thinking.run(job, start).finally(() => searches.delete(search));
    },
    close: () =>
      new Promise((resolve, reject) => {
        const cancel = clock.after(CLOSE_MS, resolve);
        Promise.all(Object.values(lanes).map((lane) => lane.close()))
          .then(() => resolve(), reject)
          .finally(cancel);
      }),
  };
}
