import { Kysely, PostgresDialect, sql } from 'kysely';
import { MINUTE, SECOND } from '../../core/time.js';
import { type Limits, openPool } from './postgres-pool.js';
import type { Database, Tables } from './schema.js';
import type { Storage } from './storage.js';

/** Any number will do, so long as every Parlor process uses the same one. */
const LOCK = 7_275_567;

/** A member is waiting. A lock is given up first, so that waiting for one is not taken for silence. */
const IN_PLAY: Limits = { silenceMs: 5 * SECOND, lockMs: 3 * SECOND, abandonedMs: 15 * SECOND };

/** For migrations and backups, and for waiting while another process migrates. */
const IN_UPKEEP: Limits = { silenceMs: 5 * MINUTE, lockMs: 0, abandonedMs: 0 };

export async function openPostgres(url: string, onError: (error: unknown) => void): Promise<Storage> {
  const { host, pathname } = new URL(url);
  const pool = await openPool(url, onError);
  const open = (limits: Limits): Database =>
    new Kysely<Tables>({ dialect: new PostgresDialect({ pool: pool.within(limits) }) });
  const upkeep = open(IN_UPKEEP);

  const exclusively = <T>(task: () => Promise<T>): Promise<T> =>
    upkeep.transaction().execute(async (transaction) => {
      await sql`select pg_advisory_xact_lock(${sql.lit(LOCK)})`.execute(transaction);
      return task();
    });

  return {
    db: open(IN_PLAY),
    description: `PostgreSQL database ${host}${pathname}`,
    isAt: () => false,
    // Its commits return when they are on the disk.
    synced: () => Promise.resolve(),
    restoreIfLost: () => false,
    migrating: (task) => exclusively(() => task(upkeep)),
    exclusively,
    snapshot: (task) => upkeep.transaction().setIsolationLevel('repeatable read').execute(task),
    close: pool.close,
  };
}
