import type { Language } from '../core/language.js';
import type { Database, TableInfos } from './db/schema.js';

export type RoleProblem = 'gone' | 'managed' | 'moderates' | 'outOfReach';

export interface NightTables {
  /** A night that recurs. It names no member. */
  night_schedules: {
    id: string;
    guild_id: string;
    channel_id: string;
    /** JSON: the programme. */
    parts: string;
    time_zone: string;
    /** The days since 1970, modulo seven, on which it comes. Null for every day. */
    weekday: number | null;
    /** Minutes after midnight, by the clock on the wall. */
    minute: number;
    /** These two are what only an interaction tells: the server's language, and whether the bot may start threads. */
    language: Language;
    threads: number;
    /** No night is opened that starts at this time or before. */
    opened_until: number;
    /** The latest night that it opened. */
    night_id: string;
    /** How many in a row have had no players. */
    empty_nights: number;
  };
  /** `problem` is why the role could not be given the last time. */
  champion_roles: { guild_id: string; role_id: string; problem: RoleProblem | null };
  /** Those whom Parlor gave a role, and may take it from. */
  champions: { guild_id: string; member_id: string; role_id: string };
}

export const NIGHT_TABLES: TableInfos<NightTables> = {
  night_schedules: { key: ['id'], server: 'guild_id' },
  champion_roles: { key: ['guild_id'], server: 'guild_id' },
  champions: { key: ['member_id', 'guild_id', 'role_id'], server: 'guild_id', member: 'member_id' },
};

export type Schedule = NightTables['night_schedules'];
export type Champion = NightTables['champions'];

const MOST_EMPTY_NIGHTS = 3;

export const isPaused = ({ empty_nights: empty }: Pick<Schedule, 'empty_nights'>): boolean =>
  empty >= MOST_EMPTY_NIGHTS;

export const readSchedules = (db: Database, guildId: string): Promise<Schedule[]> =>
  db
    .selectFrom('night_schedules')
    .selectAll()
    .where('guild_id', '=', guildId)
    .orderBy('minute')
    .orderBy('id')
    .execute();

export async function addSchedule(db: Database, schedule: Schedule): Promise<void> {
  await db
    .insertInto('night_schedules')
    .values(schedule)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function saveSchedule(db: Database, id: string, changes: Partial<Schedule>): Promise<void> {
  await db.updateTable('night_schedules').set(changes).where('id', '=', id).execute();
}

export async function deleteSchedule(db: Database, id: string): Promise<void> {
  await db.deleteFrom('night_schedules').where('id', '=', id).execute();
}

/** True if that has paused the schedule. */
export async function countEmptyNight(db: Database, id: string): Promise<boolean> {
  const row = await db
    .updateTable('night_schedules')
    .set((update) => ({ empty_nights: update('empty_nights', '+', 1) }))
    .where('id', '=', id)
    .returning('empty_nights')
    .executeTakeFirst();
  return row !== undefined && isPaused(row);
}

export const readChampionRole = (
  db: Database,
  guildId: string,
): Promise<NightTables['champion_roles'] | undefined> =>
  db.selectFrom('champion_roles').selectAll().where('guild_id', '=', guildId).executeTakeFirst();

export async function saveChampionRole(db: Database, guildId: string, roleId: string | null): Promise<void> {
  const row = { guild_id: guildId, role_id: roleId ?? '', problem: null };
  await (roleId === null
    ? db.deleteFrom('champion_roles').where('guild_id', '=', guildId).execute()
    : db
        .insertInto('champion_roles')
        .values(row)
        .onConflict((conflict) => conflict.column('guild_id').doUpdateSet(row))
        .execute());
}

export async function noteRoleProblem(
  db: Database,
  guildId: string,
  roleId: string,
  problem: RoleProblem | null,
): Promise<void> {
  await db
    .updateTable('champion_roles')
    .set({ problem })
    .where((where) => where.and({ guild_id: guildId, role_id: roleId }))
    .execute();
}

export const championsWhere = (db: Database, columns: Partial<Champion>): Promise<Champion[]> =>
  db
    .selectFrom('champions')
    .selectAll()
    .where((where) => where.and(columns))
    .execute();

export async function addChampion(db: Database, champion: Champion): Promise<void> {
  await db
    .insertInto('champions')
    .values(champion)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function deleteChampion(db: Database, champion: Champion): Promise<void> {
  await db
    .deleteFrom('champions')
    .where((where) => where.and(champion))
    .execute();
}
