import type { Clock } from '../core/time.js';
import { Unreadable } from '../store/unreadable.js';

/** Nobody can move while the database fails, so deadlines treat that as they do any other downtime. */
export interface Outages {
  /** For a query's `catch`: notes the time, and throws the error on. */
  note(error: unknown): never;
  lastAt(): number;
}

export function makeOutages(clock: Clock): Outages {
  let last = 0;
  return {
    note(error) {
      if (!(error instanceof Unreadable)) last = clock.now();
      throw error;
    },
    lastAt: () => last,
  };
}
