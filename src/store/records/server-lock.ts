import { setTimeout as sleep } from 'node:timers/promises';
import { type CompiledQuery, sql } from 'kysely';
import { SECOND } from '../../core/time.js';
import { codeOf } from '../../fatal.js';
import { isPostgres } from '../db/batch.js';
import type { Database } from '../db/schema.js';
import { playedLongBefore } from './results.js';

/** PostgreSQL's error code for a row that another transaction has locked. */
const LOCK_NOT_AVAILABLE = '55P03';

const LONGEST_WAIT_MS = 5 * SECOND;
const LONGEST_PAUSE_MS = 50;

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
export async function retryWhileLocked<T>(transact: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LONGEST_WAIT_MS;
  while (true) {
    try {
      return await transact();
    } catch (error) {
      if (codeOf(error) !== LOCK_NOT_AVAILABLE || performance.now() >= giveUpAt) throw error;
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
}

/** One row, whose `leaderboards` is 0 if the server has turned them off. */
export const leaderboardsSettingQuery = (
  db: Database,
  guildId: string,
): CompiledQuery<{ leaderboards: number | null }> =>
  db.selectFrom('servers').select('leaderboards').where('id', '=', guildId).compile();
