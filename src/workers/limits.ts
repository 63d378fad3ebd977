import { MINUTE } from '../core/time.js';

export const MIB = 2 ** 20;

/** Files up to this size have a line and a thread of their own, so that they never wait behind a large one. */
export const SMALL_FILE_BYTES = 256 * 1024;

/** From when a thread takes the job: its wait does not count. */
export const JOB_LIMIT_MS = MINUTE;

/** How far the process may grow while a file is read. It catches what a library holds outside the heap. */
export const MOST_GROWTH_BYTES = 250e6;

/** A job was ended for the time or the memory that it took. */
export class OverLimit extends Error {}
