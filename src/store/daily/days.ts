import type { Language } from '../../core/language.js';
import type { Database, Tables } from '../db/schema.js';

type Row = Tables['daily_servers'];

/** A server's time zone, morning post and streak, with the usual values where it has chosen none. */
export interface DailyServer extends Omit<Row, 'guild_id' | 'time_zone' | 'excused_days' | 'post_minute'> {
  readonly time_zone: string;
  readonly excused_days: readonly number[];
  readonly post_minute: number;
}

const USUAL: DailyServer = {
  time_zone: 'UTC',
  excused_days: [],
  channel_id: null,
  post_minute: 9 * 60,
  language: null,
  posted_day: null,
  sending_day: null,
  problem: null,
  streak: null,
  streak_day: null,
};

export async function readDailyServer(db: Database, guildId: string | null): Promise<DailyServer> {
  if (guildId === null) return USUAL;
  const row = await db
    .selectFrom('daily_servers')
    .selectAll()
    .where('guild_id', '=', guildId)
    .executeTakeFirst();
  if (!row) return USUAL;
  return {
    ...row,
    time_zone: row.time_zone ?? USUAL.time_zone,
    excused_days: JSON.parse(row.excused_days ?? '[]'),
    post_minute: row.post_minute ?? USUAL.post_minute,
  };
}

/** The server's time zone, if a manager has ever chosen one. */
export async function chosenZone(db: Database, guildId: string): Promise<string | null> {
  const row = await db
    .selectFrom('daily_servers')
    .select('time_zone')
    .where('guild_id', '=', guildId)
    .executeTakeFirst();
  return row?.time_zone ?? null;
}

/** Changes only the columns that are given. */
export async function saveDailyServer(
  db: Database,
  guildId: string,
  { excused_days: excused, ...changes }: Partial<DailyServer>,
): Promise<void> {
  const columns = { ...changes, guild_id: guildId, excused_days: excused && JSON.stringify(excused) };
  await db
    .insertInto('daily_servers')
    .values(columns)
    .onConflict((conflict) => conflict.column('guild_id').doUpdateSet(columns))
    .execute();
}

export type DailyWord = Tables['daily_words'];

export type WordKey = Pick<DailyWord, 'scope' | 'day' | 'language'>;

export const readWord = (db: Database, { scope, day, language }: WordKey): Promise<DailyWord | undefined> =>
  db
    .selectFrom('daily_words')
    .selectAll()
    .where((where) => where.and({ scope, day, language }))
    .executeTakeFirst();

/** Stores a word, unless another was drawn at the same moment, and gives the one that stands. */
export const addWord = (db: Database, word: DailyWord): Promise<DailyWord> =>
  db
    .insertInto('daily_words')
    .values(word)
    // An update that changes nothing makes the insert return the row that is in its way.
    .onConflict((conflict) => conflict.columns(['scope', 'day', 'language']).doUpdateSet({ day: word.day }))
    .returningAll()
    .executeTakeFirstOrThrow();

export const latestWord = (db: Database, scope: string): Promise<DailyWord | undefined> =>
  db
    .selectFrom('daily_words')
    .selectAll()
    .where('scope', '=', scope)
    .orderBy('day', 'desc')
    .limit(1)
    .executeTakeFirst();

export const wordsOfDay = (db: Database, scope: string, day: number): Promise<DailyWord[]> =>
  db
    .selectFrom('daily_words')
    .selectAll()
    .where((where) => where.and({ scope, day }))
    .orderBy('language')
    .execute();

/** Newest first. */
export async function earlierWords(db: Database, scope: string, language: Language): Promise<string[]> {
  const rows = await db
    .selectFrom('daily_words')
    .select('word')
    .where((where) => where.and({ scope, language }))
    .orderBy('day', 'desc')
    .execute();
  return rows.map(({ word }) => word);
}
