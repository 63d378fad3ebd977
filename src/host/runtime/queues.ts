import type { Logger } from 'pino';

/** Runs the tasks of one key in order, and those of different keys side by side. */
export type Queue = <T>(key: string, task: () => Promise<T>) => Promise<T>;

const ignore = (): void => {};

export function makeQueue(): Queue {
  const lines = new Map<string, { last: Promise<unknown>; length: number }>();
  return async (key, task) => {
    const line = lines.get(key) ?? { last: Promise.resolve(), length: 0 };
    lines.set(key, line);
    line.length++;
    const result = line.last.then(task);
    // Not the result itself: a busy Map keeps what was deleted from it alive until the next full collection.
    line.last = result.then(ignore, ignore);
    try {
      return await result;
    } finally {
      if (--line.length === 0) lines.delete(key);
    }
  };
}

/** Runs a task when there is room for it. */
export type FairLimiter = <T>(key: string, task: () => Promise<T>) => Promise<T>;

export interface Shares {
  readonly atOnce: number;
  readonly atOncePerKey: number;
  /** A key with nothing waiting goes first, so that a backlog over many keys delays only itself. */
  readonly newcomersFirst?: boolean;
}

interface Line {
  readonly key: string;
  readonly waiting: (() => void)[];
  running: number;
}

/** Shares something scarce between keys, such as servers, which are served in rotation however much each asks for. */
export function makeFairLimiter({ atOnce, atOncePerKey, newcomersFirst = false }: Shares): FairLimiter {
  const lines = new Map<string, Line>();
  /** The lines with a task waiting, in the order in which they are served. */
  const rotation: Line[] = [];
  let running = 0;

  function startWhatFits(): void {
    while (running < atOnce) {
      const index = rotation.findIndex((line) => line.running < atOncePerKey);
      const [line] = index < 0 ? [] : rotation.splice(index, 1);
      if (!line) return;
      running++;
      line.running++;
      line.waiting.shift()?.();
      if (line.waiting.length > 0) rotation.push(line);
    }
  }

  return async (key, task) => {
    const line = lines.get(key) ?? { key, waiting: [], running: 0 };
    lines.set(key, line);
    if (line.waiting.length === 0) rotation[newcomersFirst ? 'unshift' : 'push'](line);
    await new Promise<void>((start) => {
      line.waiting.push(start);
      startWhatFits();
    });
    try {
      return await task();
    } finally {
      running--;
      if (--line.running + line.waiting.length === 0) lines.delete(line.key);
      startWhatFits();
    }
  };
}

/** The work in flight, so that a shutdown can wait for it. */
export interface Tasks {
  /** Starts a task that nobody awaits. If it fails, that is logged. */
  run(task: () => Promise<unknown>): void;
  idle(): Promise<void>;
}

export function makeTasks(log: Logger): Tasks {
  const running = new Set<Promise<unknown>>();
  return {
    run(task) {
      const tracked: Promise<unknown> = task()
        .catch((err: unknown) => log.error({ err }, 'A background task failed'))
        .finally(() => running.delete(tracked));
      running.add(tracked);
    },
    async idle() {
      while (running.size > 0) await Promise.all(running);
    },
  };
}
