import { DAY } from './time.js';

export const SPANS = ['week', 'month', 'all'] as const;

export type Span = (typeof SPANS)[number];

/** One week, one month or all time. Each has a leaderboard of its own. */
export interface Period {
  readonly key: string;
  readonly endsAt: number | null;
}

export const ALL_TIME: Period = { key: 'all', endsAt: null };

/** Days since 1970, in UTC. */
export const dayOf = (now: number): number => Math.floor(now / DAY);

/** Weeks start on Monday and months on the first, at midnight UTC. */
export function periodOf(span: Span, now: number): Period {
  if (span === 'all') return ALL_TIME;
  const date = new Date(now);
  if (span === 'month') {
    const endsAt = Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
    return { key: `month ${date.toISOString().slice(0, 7)}`, endsAt };
  }
  const monday = (dayOf(now) - ((date.getUTCDay() + 6) % 7)) * DAY;
  return { key: `week ${new Date(monday).toISOString().slice(0, 10)}`, endsAt: monday + 7 * DAY };
}
