import { sql } from 'kysely';
import { type Database, TABLE_NAMES, TABLES } from '../db/schema.js';
import { seenBy } from '../records/rivalries.js';
import { deleteIfUnused } from '../sessions/assets.js';

/** Every session that names a member. */
export async function sessionsNaming(db: Database, memberId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('appearances')
    .select('session_id')
    .where('member_id', '=', memberId)
    .execute();
  return rows.map(({ session_id: id }) => id);
}

/** The hashes of the files that a member attached, and of those that their events are played on. */
export async function filesOf(db: Database, memberId: string): Promise<string[]> {
  const uploads = db.selectFrom('uploads').select('asset').where('member_id', '=', memberId);
  const rows = await db
    .selectFrom('event_members')
    .innerJoin('events', 'events.id', 'event_id')
    .select('asset')
    .where('member_id', '=', memberId)
    .union(uploads)
    .execute();
  return rows.flatMap(({ asset }) => asset ?? []);
}

/** Deletes those of the files that no game, event or server still has. */
export async function deleteFiles(db: Database, hashes: Iterable<string>): Promise<void> {
  for (const hash of hashes) {
    const event = await db.selectFrom('events').select('id').where('asset', '=', hash).executeTakeFirst();
    if (!event) await deleteIfUnused(db, hash);
  }
}

export async function removeAppearance(db: Database, sessionId: string, memberId: string): Promise<void> {
  await db
    .deleteFrom('appearances')
    .where('session_id', '=', sessionId)
    .where('member_id', '=', memberId)
    .execute();
}

/** A member's rows from every table that has any, by table, sessions apart. */
export async function readPersonal(
  db: Database,
  memberId: string,
): Promise<Record<string, readonly object[]>> {
  const found: Record<string, readonly object[]> = {};
  for (const table of TABLE_NAMES) {
    const { member, key } = TABLES[table];
    if (member === undefined) continue;
    const order = sql.join((table === 'results' ? ['ended_at'] : key).map((column) => sql.ref(column)));
    const query = sql<object>`select * from ${sql.table(table)} where ${sql.ref(member)} = ${memberId} order by ${order}`;
    found[table] = (await query.execute(db)).rows;
  }
  const rivalries = await db
    .selectFrom('rivalries')
    .selectAll()
    .where((where) => where.or([where('member_id', '=', memberId), where('rival_id', '=', memberId)]))
    .execute();
  return { ...found, rivalries: rivalries.map((rivalry) => seenBy(memberId, rivalry)) };
}
