import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Piscina } from 'piscina';
import { systemClock } from '../clock.js';
import { type Clock, MINUTE, SECOND } from '../core/time.js';
import { codeOf } from '../fatal.js';
import type { Workers } from '../host/api/ports.js';
import { Busy } from '../host/runtime/busy.js';
import { makeFairLimiter } from '../host/runtime/fair-limiter.js';
import type { Order } from './entry.js';
import { JOB_LIMIT_MS, MOST_GROWTH_BYTES, OverLimit, SMALL_FILE_BYTES } from './limits.js';

const MOST_WAITING = 64;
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
  /** When cores are short, moves and small files come first. */
  readonly nice: number;
  /**
   * A thread collects its garbage after this many jobs. V8 does part of that, and of the compiling that follows it,
   * on threads that run at the priority of moves.
   */
  readonly collectEvery: number;
}

const PICTURES: LaneShape = {
  threads: availableParallelism() > 2 ? 2 : 1,
  idleMs: MINUTE,
  nice: 19,
  collectEvery: 8,
};
const SMALL_FILES: LaneShape = { threads: 1, idleMs: MINUTE, nice: 0, collectEvery: 1 };
/** One thread, however many cores there are: a second would not fit a 512 MB host. */
const LARGE_FILES: LaneShape = { threads: 1, idleMs: 10 * SECOND, nice: 19, collectEvery: 1 };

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

type Job = Omit<Order, 'collect'>;

interface Lane {
  run<Output>(job: Job, handedOver: ArrayBuffer[]): Promise<Output>;
  close(): Promise<void>;
}

function makeLane(shape: LaneShape, clock: Clock, onError: (error: unknown) => void): Lane {
  // Jobs wait here and not in Piscina, so that a job's time starts when a thread is free for it.
  const inTurn = makeFairLimiter({ atOnce: shape.threads, atOncePerKey: shape.threads });
  let starting: Promise<Piscina> | undefined;
  let waiting = 0;
  let started = 0;
  let closed = false;

  async function runNow<Output>(job: Job, transferList: ArrayBuffer[]): Promise<Output> {
    if (closed) throw new Busy();
    starting ??= startThreads(shape).then((threads) => threads.on('error', onError));
    const threads = await starting;
    const order: Order = { ...job, collect: ++started % shape.collectEvery === 0 };
    // Piscina ends the thread of a job that is aborted, and starts another for the next.
    const abort = new AbortController();
    const end = (): void => abort.abort();
    const stops = [clock.after(JOB_LIMIT_MS, end), ...(transferList.length > 0 ? [watchMemory(end)] : [])];
    try {
      return await threads.run(order, { transferList, signal: abort.signal });
    } catch (error) {
      if (!abort.signal.aborted && codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new OverLimit(`${order.name} took too much time or memory`);
    } finally {
      for (const stop of stops) stop();
    }
  }

  return {
    async run(job, handedOver) {
      if (waiting >= MOST_WAITING) throw new Busy();
      waiting++;
      try {
        return await inTurn('', () => runNow(job, handedOver));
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
 * Pictures, small files and large files have threads of their own, which start when there is work and stop when
 * there is none. A job that is handed buffers reads files. One that crashes or is ended costs no other job.
 */
export function makePool(onError: (error: unknown) => void, clock: Clock = systemClock): Pool {
  const pictures = makeLane(PICTURES, clock, onError);
  const smallFiles = makeLane(SMALL_FILES, clock, onError);
  const largeFiles = makeLane(LARGE_FILES, clock, onError);
  return {
    run({ module, name }, input, handedOver = []) {
      const bytes = handedOver.reduce((sum, { byteLength }) => sum + byteLength, 0);
      const lane = handedOver.length === 0 ? pictures : bytes <= SMALL_FILE_BYTES ? smallFiles : largeFiles;
      return lane.run({ module: fileOf(module), name, input }, handedOver);
    },
    close: () =>
      new Promise((resolve, reject) => {
        const cancel = clock.after(CLOSE_MS, resolve);
        Promise.all([pictures, smallFiles, largeFiles].map((lane) => lane.close()))
          .then(() => resolve(), reject)
          .finally(cancel);
      }),
  };
}
