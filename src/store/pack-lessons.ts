import type { Database } from './db/schema.js';
import type { TableInfos } from './db/table-info.js';

export interface PackLessonTables {
  /** What one member answered about one entry of a `/guess` pack. `votes` is JSON. */
  pack_lessons: {
    guild_id: string;
    pack: string;
    member_id: string;
    entry: string;
    votes: string;
    expires_at: number;
  };
}

export const PACK_LESSON_TABLES: TableInfos<PackLessonTables> = {
  pack_lessons: {
    key: ['guild_id', 'pack', 'member_id', 'entry'],
    server: 'guild_id',
    member: 'member_id',
    expires: 'expires_at',
  },
};

type LessonRow = PackLessonTables['pack_lessons'];

/** One server's copy of one pack. */
export type ServerPack = Pick<LessonRow, 'guild_id' | 'pack'>;

export async function readVotes(
  db: Database,
  key: Pick<LessonRow, 'guild_id' | 'pack' | 'member_id' | 'entry'>,
): Promise<string | undefined> {
  const row = await db
    .selectFrom('pack_lessons')
    .select('votes')
    .where(({ and }) => and(key))
    .executeTakeFirst();
  return row?.votes;
}

export async function saveLesson(db: Database, row: LessonRow): Promise<void> {
  const { votes, expires_at } = row;
  await db
    .insertInto('pack_lessons')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(PACK_LESSON_TABLES.pack_lessons.key).doUpdateSet({ votes, expires_at }),
    )
    .execute();
}

export function latestLessons(
  db: Database,
  of: ServerPack,
  most: number,
): Promise<Pick<LessonRow, 'entry' | 'votes'>[]> {
  return db
    .selectFrom('pack_lessons')
    .select(['entry', 'votes'])
    .where(({ and }) => and(of))
    .orderBy('expires_at', 'desc')
    .limit(most)
    .execute();
}

export async function countLessons(db: Database, of: ServerPack): Promise<number> {
  const { lessons } = await db
    .selectFrom('pack_lessons')
    .select(({ fn }) => fn.countAll<number>().as('lessons'))
    .where(({ and }) => and(of))
    .executeTakeFirstOrThrow();
  return lessons;
}

export async function deleteLessons(db: Database, of: ServerPack): Promise<void> {
  await db
    .deleteFrom('pack_lessons')
    .where(({ and }) => and(of))
    .execute();
}
