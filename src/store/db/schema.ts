import type { Kysely } from 'kysely';
import { COMMAND_TABLES, type CommandTables } from '../commands.js';
import { DAILY_TABLES, type DailyTables } from '../daily/tables.js';
import { DUE_JOB_TABLES, type DueJobTables } from '../due-jobs.js';
import { EVENT_TABLES, type EventTables } from '../events/events.js';
import { GAME_VALUE_TABLES, type GameValueTables } from '../game-values.js';
import { NIGHT_TABLES, type NightTables } from '../nights.js';
import { RECORD_TABLES, type RecordTables } from '../records/tables.js';
import { SAVED_ROLL_TABLES, type SavedRollTables } from '../saved-rolls.js';
import { SERVER_TABLES, type ServerTables } from '../servers/servers.js';
import { SESSION_TABLES, type SessionTables } from '../sessions/sessions.js';
import { WORD_COUNT_TABLES, type WordCountTables } from '../word-counts.js';

/** What backups, `/privacy` and pruning need to know of a table, so that none of them can miss one. */
export interface TableInfo<Row> {
  /** The primary key. */
  readonly key: readonly (keyof Row & string)[];
  /** The column with a server's id. The row is deleted with that server's data. */
  readonly server?: keyof Row & string;
  /** The column with a member's id. The row is in their export, and is deleted with their data. */
  readonly member?: keyof Row & string;
  /** The indexed column with the time at which the row is deleted. */
  readonly expires?: keyof Row & string;
}

/** A table comes after any that it refers to. Rows are deleted in the reverse order. */
export type TableInfos<Tables> = { readonly [Table in keyof Tables]: TableInfo<Tables[Table]> };

/** Times are milliseconds since 1970 and flags are 0 or 1, which SQLite and PostgreSQL store alike. */
export interface Tables
  extends ServerTables,
    SessionTables,
    RecordTables,
    WordCountTables,
    DueJobTables,
    EventTables,
    DailyTables,
    NightTables,
    SavedRollTables,
    CommandTables,
    GameValueTables {}

/** The database, or a transaction on it. */
export type Database = Kysely<Tables>;

/** `servers` is first and so is deleted last: while its row stands, a server's data is still to be erased. */
export const TABLES: TableInfos<Tables> = {
  ...SERVER_TABLES,
  ...SESSION_TABLES,
  ...RECORD_TABLES,
  ...WORD_COUNT_TABLES,
  ...DUE_JOB_TABLES,
  ...EVENT_TABLES,
  ...DAILY_TABLES,
  ...NIGHT_TABLES,
  ...SAVED_ROLL_TABLES,
  ...COMMAND_TABLES,
  ...GAME_VALUE_TABLES,
};

export const TABLE_NAMES = Object.keys(TABLES) as readonly (keyof Tables)[];
