import { z } from 'zod';
import { SPANS } from '../../core/period.js';
import type { Address } from '../../core/screen.js';

export const LEADERBOARD = 'leaderboard';

const wanted = z.object({ game: z.string(), span: z.enum(SPANS), page: z.int() });

/** A page of a leaderboard, counted from 0. */
export type Wanted = z.infer<typeof wanted>;

/** The member whose message it is, which control it was, since two may lead to one page, and that page. */
export const leaderboardArgs = z.tuple([z.string(), z.enum(['game', 'span', 'page']), wanted]);

export const toLeaderboard = (...args: z.infer<typeof leaderboardArgs>): Address => ({
  to: LEADERBOARD,
  args,
});
