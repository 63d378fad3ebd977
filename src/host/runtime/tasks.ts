import type { Logger } from 'pino';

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
