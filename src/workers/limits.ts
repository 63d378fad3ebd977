import { MINUTE, SECOND } from '../core/time.js';

/** Files up to this size have a line of their own and count as short jobs, so that they never wait behind a large one. */
export const SMALL_FILE_BYTES = 256 * 1024;

/** From when a thread takes the job: its wait does not count. */
export const JOB_LIMIT_MS = MINUTE;

/** How far the process may grow while a file is read. It catches what a library holds outside the heap. */
export const MOST_GROWTH_BYTES = 250e6;

const THINKING_MS = { least: 5, most: SECOND };
const ANSWER_WITHIN_MS = 2 * SECOND;

/**
 * How long the first search in a queue may take, given how long each has waited, oldest first. It is the most that
 * all of them could take with every one still answered in time.
 */
export function thinkingBudget(waitedMs: readonly number[]): number {
  const share = waitedMs.reduce(
    (least, waited, index) => Math.min(least, (ANSWER_WITHIN_MS - waited) / (index + 1)),
    THINKING_MS.most,
  );
  return Math.max(THINKING_MS.least, Math.floor(share));
}

/** A job was ended for the time or the memory that it took. */
export class OverLimit extends Error {}
