import { createHmac } from 'node:crypto';
import { sql } from 'kysely';
import type { Database, Tables } from '../db/schema.js';
import type { DailyWord, WordKey } from './days.js';

export type Try = Tables['daily_tries'];

export type TryKey = WordKey & Pick<Try, 'member_id'>;

export type MemberStreak = Tables['daily_streaks'];

/** How many of a word's tries have these points. Null points are those of tries still in play. */
export interface PointsCount {
  readonly points: number | null;
  readonly tries: number;
}

const keyOf = ({ member_id, scope, day, language }: TryKey): TryKey => ({ member_id, scope, day, language });

/** A member's tries of one day, in any language. */
export const triesOfDay = (db: Database, { member_id, scope, day }: TryKey): Promise<Try[]> =>
  db
    .selectFrom('daily_tries')
    .selectAll()
    .where((where) => where.and({ member_id, scope, day }))
    .execute();

export const readTry = async (db: Database, key: TryKey): Promise<Try | undefined> =>
  (await triesOfDay(db, key)).find(({ language }) => language === key.language);

/** Stores a try, unless the member has one at this word, and gives the one that stands. */
export const addTry = (
  db: Database,
  row: Omit<Try, 'points' | 'squares' | 'streak' | 'ended_at'>,
): Promise<Try> =>
  db
    .insertInto('daily_tries')
    .values(row)
    // An update that changes nothing makes the insert return the row that is in its way.
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'scope', 'day', 'language']).doUpdateSet({ day: row.day }),
    )
    .returningAll()
    .executeTakeFirstOrThrow();

export async function endTry(
  db: Database,
  key: TryKey,
  result: Pick<Try, 'points' | 'squares' | 'streak' | 'ended_at'>,
): Promise<void> {
  await db
    .updateTable('daily_tries')
    .set(result)
    .where((where) => where.and(keyOf(key)))
    .execute();
}

/** False when it was so already. */
export async function markShared(db: Database, key: TryKey, shared: boolean): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('daily_tries')
    .set({ shared: Number(shared) })
    .where((where) => where.and({ ...keyOf(key), shared: Number(!shared) }))
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

export const countByPoints = (db: Database, { scope, day, language }: WordKey): Promise<PointsCount[]> =>
  db
    .selectFrom('daily_tries')
    .select(['points', sql<number>`count(*)`.as('tries')])
    .where((where) => where.and({ scope, day, language }))
    .groupBy('points')
    .execute();

/** The names of the first to solve a word with these points. */
export async function namesWithPoints(
  db: Database,
  { scope, day, language }: WordKey,
  points: number,
  limit: number,
): Promise<string[]> {
  const rows = await db
    .selectFrom('daily_tries')
    .select('name')
    .where((where) => where.and({ scope, day, language, points }))
    .orderBy('ended_at')
    .orderBy('member_id')
    .limit(limit)
    .execute();
  return rows.map(({ name }) => name);
}

export const readStreak = (db: Database, { member_id, scope }: TryKey): Promise<MemberStreak | undefined> =>
  db
    .selectFrom('daily_streaks')
    .selectAll()
    .where((where) => where.and({ member_id, scope }))
    .executeTakeFirst();

export async function saveStreak(db: Database, row: MemberStreak): Promise<void> {
  await db
    .insertInto('daily_streaks')
    .values(row)
    .onConflict((conflict) => conflict.columns(['member_id', 'scope']).doUpdateSet(row))
    .execute();
}

const hashOf = (secret: string, memberId: string): string =>
  createHmac('sha256', secret).update(memberId).digest('base64url');

/** Leaves a hash in the place of each try that a member has had at a word whose day has not ended. */
export async function noteDeletedTries(db: Database, memberId: string, now: number): Promise<void> {
  const words = await db
    .selectFrom('daily_tries as try')
    .innerJoin('daily_words as word', (join) =>
      join
        .onRef('word.scope', '=', 'try.scope')
        .onRef('word.day', '=', 'try.day')
        .onRef('word.language', '=', 'try.language'),
    )
    .select(['word.scope', 'word.secret', 'word.ends_at'])
    .where('try.member_id', '=', memberId)
    .where('word.ends_at', '>', now)
    .execute();
  if (words.length === 0) return;
  await db
    .insertInto('daily_deleted_tries')
    .values(
      words.map(({ scope, secret, ends_at }) => ({
        scope,
        hash: hashOf(secret, memberId),
        expires_at: ends_at,
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function hasDeletedTry(
  db: Database,
  { scope, secret }: DailyWord,
  memberId: string,
): Promise<boolean> {
  const found = await db
    .selectFrom('daily_deleted_tries')
    .select('hash')
    .where((where) => where.and({ scope, hash: hashOf(secret, memberId) }))
    .execute();
  return found.length > 0;
}
