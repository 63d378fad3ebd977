import type { Database, TableInfos } from './db/schema.js';

export interface WordCountTables {
  /** The results of `/wordfreq`. */
  tallies: { id: string; guild_id: string | null; member_id: string; expires_at: number; data: string };
}

export const WORD_COUNT_TABLES: TableInfos<WordCountTables> = {
  tallies: { key: ['id'], server: 'guild_id', member: 'member_id', expires: 'expires_at' },
};

export interface WordCountRow {
  readonly id: string;
  readonly guildId: string | null;
  readonly memberId: string;
  readonly expiresAt: number;
  readonly data: string;
}

/** A row is written once and never changed, so any number of messages can show it. */
export async function insertWordCount(db: Database, row: WordCountRow): Promise<void> {
  const { id, guildId, memberId, expiresAt, data } = row;
  await db
    .insertInto('tallies')
    .values({ id, guild_id: guildId, member_id: memberId, expires_at: expiresAt, data })
    .execute();
}

/** Undefined once it has expired, whether or not it has been pruned yet. */
export function readWordCount(db: Database, id: string, now: number): Promise<WordCountRow | undefined> {
  return db
    .selectFrom('tallies')
    .select(['id', 'guild_id as guildId', 'member_id as memberId', 'expires_at as expiresAt', 'data'])
    .where('id', '=', id)
    .where('expires_at', '>', now)
    .executeTakeFirst();
}

export interface Quota {
  readonly characters: number;
  readonly rows: number;
}

/** Deletes a member's oldest rows, other than those to `keep`, until the rest are within the quota. */
export async function trimWordCounts(
  db: Database,
  memberId: string,
  quota: Quota,
  keep: readonly string[],
): Promise<void> {
  const rows = await db
    .selectFrom('tallies')
    .select(({ fn }) => ['id', fn<number>('length', ['data']).as('characters')])
    .where('member_id', '=', memberId)
    .orderBy('expires_at', 'desc')
    .execute();
  const keptFirst = rows.toSorted((a, b) => Number(keep.includes(b.id)) - Number(keep.includes(a.id)));
  let characters = 0;
  const over = keptFirst.flatMap((row, index) => {
    characters += row.characters;
    return (index >= quota.rows || characters > quota.characters) && !keep.includes(row.id) ? [row.id] : [];
  });
  if (over.length > 0) await db.deleteFrom('tallies').where('id', 'in', over).execute();
}
