import { phrases } from '../core/phrases.js';
import { type Result, refuse } from '../core/result.js';
import type { Text } from '../core/text.js';
import { type Clock, MINUTE } from '../core/time.js';
import { makeFairLimiter } from '../host/runtime/queues.js';
import { SMALL_FILE_BYTES } from '../workers/limits.js';

const say = phrases('upload');

/** Each task holds one command's files, so these bound the memory that downloads take. */
const SMALL_AT_ONCE = 16;
const LARGE_AT_ONCE = 2;
const MOST_PER_MEMBER = 5;
const MOST_IN_LINE = 120;
/** An interaction can be answered for 15 minutes. */
const LONGEST_WAIT_MS = 10 * MINUTE;

export interface Ticket {
  readonly memberId: string;
  readonly bytes: number;
  /** Tells the member that they must wait. Their task does not start before it has resolved. */
  tell(notice: Text): Promise<void>;
}

/** Runs a task that downloads and reads files once there is room for it, or refuses without running it. */
export type UploadQueue = <T>(ticket: Ticket, task: () => Promise<Result<T>>) => Promise<Result<T>>;

function makeLine(atOnce: number, clock: Clock): UploadQueue {
  const whenFree = makeFairLimiter({ atOnce, atOncePerKey: 1 });
  /** How many tasks each member has waiting or running. */
  const tasks = new Map<string, number>();
  let total = 0;
  return async ({ memberId, tell }, task) => {
    const own = tasks.get(memberId) ?? 0;
    if (own >= MOST_PER_MEMBER) return refuse(say('tooManyWaiting', { limit: MOST_PER_MEMBER }));
    if (total >= MOST_IN_LINE) return refuse(say('tryLater'));
    const told = own > 0 || tasks.size >= atOnce ? tell(say('wait')) : undefined;
    const giveUpAt = clock.now() + LONGEST_WAIT_MS;
    tasks.set(memberId, own + 1);
    total++;
    try {
      return await whenFree(memberId, async () => {
        await told;
        return clock.now() > giveUpAt ? refuse(say('tryLater')) : task();
      });
    } finally {
      total--;
      const left = (tasks.get(memberId) ?? 1) - 1;
      if (left > 0) tasks.set(memberId, left);
      else tasks.delete(memberId);
    }
  };
}

/** Small and large files have a line each. In a line, members are served in rotation, a file at a time. */
export function makeUploadQueue(clock: Clock): UploadQueue {
  const small = makeLine(SMALL_AT_ONCE, clock);
  const large = makeLine(LARGE_AT_ONCE, clock);
  return (ticket, task) => (ticket.bytes <= SMALL_FILE_BYTES ? small : large)(ticket, task);
}
