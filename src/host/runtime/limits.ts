import { LRUCache } from 'lru-cache';
import { type Clock, MINUTE } from '../../core/time.js';

export const GAMES_PER_CHANNEL = 50;
/** For a pair of members in a server, over all games that are ranked in the same way. */
export const RANKED_PER_DAY = 3;

/** For the word lists and packs that one member has attached to games. */
export const UPLOAD_QUOTA_MIB = 4;

export interface Allowance {
  readonly uses: number;
  readonly minutes: number;
}

export const COMMANDS_PER_MEMBER: Allowance = { uses: 60, minutes: 1 };
export const UPLOADS_PER_MEMBER: Allowance = { uses: 30, minutes: 10 };

/** Counts one use by a member. Over the allowance, it gives the time at which they may try again. */
export type Limiter = (memberId: string) => number | undefined;

const MEMBERS_TRACKED = 20_000;

export function makeLimiter({ uses, minutes }: Allowance, clock: Clock): Limiter {
  const windows = new LRUCache<string, { readonly endsAt: number; readonly used: number }>({
    max: MEMBERS_TRACKED,
  });
  return (memberId) => {
    const now = clock.now();
    const known = windows.get(memberId);
    const { endsAt, used } =
      known && known.endsAt > now ? known : { endsAt: now + minutes * MINUTE, used: 0 };
    if (used >= uses) return endsAt;
    windows.set(memberId, { endsAt, used: used + 1 });
    return undefined;
  };
}

/** Thrown when a bounded queue is full. The member is told to try again in a moment. */
export class Busy extends Error {}
