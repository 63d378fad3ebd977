import { sql } from 'kysely';
import type { Database, TableInfos } from './db/schema.js';
import { ownShards, type Shards, shardKey } from './db/shards.js';

export interface DueJobTables {
  /** Work that must follow a transaction. `data` is JSON, and names no member. */
  due_jobs: {
    name: string;
    id: string;
    guild_id: string | null;
    shard_key: number;
    due_at: number;
    attempts: number;
    data: string;
  };
}

export const DUE_JOB_TABLES: TableInfos<DueJobTables> = {
  due_jobs: { key: ['name', 'id'], server: 'guild_id' },
};

export type JobRow = DueJobTables['due_jobs'];

type JobKey = Pick<JobRow, 'name' | 'id'>;

export interface NewJob extends JobKey {
  readonly guildId: string | null;
  readonly dueAt: number;
  readonly data: unknown;
}

/** Stores jobs, each in the place of any with its name and id. One that is running then runs again. */
export async function scheduleJobs(db: Database, jobs: readonly NewJob[]): Promise<void> {
  if (jobs.length === 0) return;
  const rows = jobs.map(({ name, id, guildId, dueAt, data }) => ({
    name,
    id,
    guild_id: guildId,
    shard_key: shardKey(guildId),
    due_at: dueAt,
    attempts: 0,
    data: JSON.stringify(data),
  }));
  await db
    .insertInto('due_jobs')
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(['name', 'id'])
        .doUpdateSet({ due_at: sql`excluded.due_at`, attempts: 0, data: sql`excluded.data` }),
    )
    .execute();
}

export async function cancelJob(db: Database, { name, id }: JobKey): Promise<void> {
  await db.deleteFrom('due_jobs').where('name', '=', name).where('id', '=', id).execute();
}

export function dueJobs(
  db: Database,
  names: readonly string[],
  now: number,
  shards: Shards,
  limit: number,
): Promise<JobRow[]> {
  return db
    .selectFrom('due_jobs')
    .selectAll()
    .where('name', 'in', names)
    .where('due_at', '<=', now)
    .where(ownShards(shards))
    .orderBy('due_at')
    .limit(limit)
    .execute();
}

/** Takes a job by putting it off until `retryAt`. Undefined means that another process took or replaced it. */
export function claimJob(db: Database, job: JobRow, retryAt: number): Promise<JobRow | undefined> {
  return db
    .updateTable('due_jobs')
    .set({ due_at: retryAt, attempts: job.attempts + 1 })
    .where((where) => where.and({ name: job.name, id: job.id, due_at: job.due_at, attempts: job.attempts }))
    .returningAll()
    .executeTakeFirst();
}

/** Deletes a claimed job, unless it was scheduled again while it ran. */
export async function finishJob(db: Database, { name, id, due_at, attempts }: JobRow): Promise<void> {
  await db
    .deleteFrom('due_jobs')
    .where((where) => where.and({ name, id, due_at, attempts }))
    .execute();
}
