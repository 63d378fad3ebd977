import { type CompiledQuery, sql } from 'kysely';
import { isPostgres } from '../db/batch.js';
import { retryOn } from '../db/retry.js';
import type { Database } from '../db/schema.js';
import { playedLongBefore } from './results.js';

/** PostgreSQL's error code for a row that another transaction has locked. */
const LOCK_NOT_AVAILABLE = '55P03';

/**
 * Notes that a server has played. That locks its row for the transaction, even if nothing in it changes. If
 * another process has the lock, this fails at once: run the transaction in `retryWhileLocked`.
 */
export function serverLock(transaction: Database, guildId: string, playedAt: number): CompiledQuery {
  // An upsert cannot be told not to wait, so it takes its id from a select that can.
  const lockedId = sql<string>`coalesce((select id from servers where id = ${guildId} for no key update nowait), ${guildId})`;
  return transaction
    .insertInto('servers')
    .values({ id: isPostgres(transaction) ? lockedId : guildId, played_at: playedAt })
    .onConflict((conflict) =>
      conflict.column('id').doUpdateSet({ played_at: playedAt }).where(playedLongBefore('servers')),
    )
    .compile();
}

/** Runs a transaction again until it gets its locks. Between tries it holds no connection. */
export const retryWhileLocked = <T>(transact: () => Promise<T>): Promise<T> =>
  retryOn(LOCK_NOT_AVAILABLE, transact);

/** One row, whose `leaderboards` is 0 if the server has turned them off. */
export const leaderboardsSettingQuery = (
  db: Database,
  guildId: string,
): CompiledQuery<{ leaderboards: number | null }> =>
  db.selectFrom('servers').select('leaderboards').where('id', '=', guildId).compile();
