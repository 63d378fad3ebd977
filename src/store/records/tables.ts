import type { GameResult, Outcome } from '../../core/lifecycle/outcome.js';
import type { TableInfos } from '../db/schema.js';

/** Whose record a row is, and where: `scope` is a server's id, or `OUTSIDE_SERVERS`. */
interface Owned {
  member_id: string;
  scope: string;
}

export type OutcomeCounts = Record<Outcome, number>;

export interface RecordTables {
  /** The name that a member last played under. */
  members: Owned & { name: string; played_at: number };
  /** A row for each member of every decided game. It outlives the session. */
  results: Owned & {
    session_id: string;
    game: string;
    versus: GameResult['versus'];
    outcome: Outcome;
    counted: number;
    ranked: number;
    ended_at: number;
  };
  /** The running sums of the results that count. A streak is of wins. */
  totals: Owned &
    OutcomeCounts & { game: string; versus: GameResult['versus']; streak: number; best_streak: number };
  /** Two members' games against each other, from the side of the one whose id sorts first. */
  rivalries: Owned & OutcomeCounts & { rival_id: string; game: string; day: number; ranked_that_day: number };
  /** Until the day ends, how many ranked games a deleted rivalry had that day, under a hash of the day and the pair. */
  deleted_rivalries: { scope: string; hash: string; game: string; ranked: number; expires_at: number };
  /** A line of a leaderboard. `score` is a rating, made from `mu`, or a number of wins or points. */
  standings: Owned & {
    game: string;
    period: string;
    score: number;
    games: number;
    mu: number | null;
    sigma: number | null;
    expires_at: number | null;
  };
  /** Score counts: how many standings have each score, so that finding a place never counts a large server's members. */
  tiers: {
    scope: string;
    game: string;
    period: string;
    score: number;
    members: number;
    expires_at: number | null;
  };
  tournament_wins: Owned & { game: string; wins: number };
  /** A row for each week in which a member played. `came_back` says that they had played there in an earlier one. */
  active_members: Owned & { week_at: number; came_back: number; expires_at: number };
  /** How many games of a kind were started in a week, and how many of those were played to the end. */
  game_counts: {
    scope: string;
    week_at: number;
    kind: string;
    started: number;
    finished: number;
    expires_at: number;
  };
}

const OWNED = { server: 'scope', member: 'member_id' } as const;

export const RECORD_TABLES: TableInfos<RecordTables> = {
  members: { key: ['member_id', 'scope'], ...OWNED },
  results: { key: ['session_id', 'member_id'], ...OWNED },
  totals: { key: ['member_id', 'scope', 'game', 'versus'], ...OWNED },
  rivalries: { key: ['member_id', 'rival_id', 'scope', 'game'], ...OWNED },
  deleted_rivalries: { key: ['scope', 'hash', 'game'], server: 'scope', expires: 'expires_at' },
  standings: { key: ['member_id', 'scope', 'game', 'period'], ...OWNED, expires: 'expires_at' },
  tiers: { key: ['scope', 'game', 'period', 'score'], server: 'scope', expires: 'expires_at' },
  tournament_wins: { key: ['member_id', 'scope', 'game'], ...OWNED },
  active_members: { key: ['member_id', 'scope', 'week_at'], ...OWNED, expires: 'expires_at' },
  game_counts: { key: ['scope', 'week_at', 'kind'], server: 'scope', expires: 'expires_at' },
};
