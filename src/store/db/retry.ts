import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../core/time.js';
import { codeOf } from '../../fatal.js';

const LONGEST_PAUSE_MS = 50;

/** Runs a task again while it fails with this code, for a lock that the database does not wait for by itself. */
export async function retryOn<T>(code: string, task: () => Promise<T>, longestMs = 5 * SECOND): Promise<T> {
  const giveUpAt = performance.now() + longestMs;
  while (true) {
    try {
      return await task();
    } catch (error) {
      if (!codeOf(error).startsWith(code) || performance.now() >= giveUpAt) throw error;
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}
