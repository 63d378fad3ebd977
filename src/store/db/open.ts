import { existsSync } from 'node:fs';
import { Migrator, sql } from 'kysely';
import { codeOf, EXIT_NEEDS_OWNER, EXIT_TRY_LATER, Fatal, messageOf } from '../../fatal.js';
import { MIGRATIONS } from '../migrations/index.js';
import { openPostgres } from './postgres.js';
import type { Database } from './schema.js';
import { openSqlite } from './sqlite.js';
import type { Storage } from './storage.js';

/** The file that a database's address names, if it is SQLite's. */
export const sqlitePath = (url: string): string | undefined =>
  /^postgres(ql)?:\/\//i.test(url) ? undefined : url.replace(/^(sqlite|file):(\/\/)?/i, '');

/** Whether opening this database would create it. */
export function isMissing(url: string): boolean {
  const path = sqlitePath(url);
  return path !== undefined && !existsSync(path);
}

async function connect(url: string, onError: (error: unknown) => void, isShared: boolean): Promise<Storage> {
  const path = sqlitePath(url);
  if (path === undefined) return openPostgres(url, onError);
  return openSqlite(path, isShared);
}

/** Reads only, so that a database from a newer release is left exactly as it was. */
export async function appliedMigrations(db: Database): Promise<string[]> {
  try {
    const { rows } = await sql<{ name: string }>`select name from kysely_migration order by name`.execute(db);
    return rows.map(({ name }) => name);
  } catch (error) {
    if (codeOf(error) === '42P01' || /no such table/.test(messageOf(error))) return [];
    throw error;
  }
}

/** Runs if there is anything to migrate, while no other process can. If it rejects, nothing is migrated. */
type BeforeMigrating = (next: string, isNew: boolean) => Promise<void>;

/** Brings the database up to the migration named `target`, or to the latest. */
export async function migrate(storage: Storage, target?: string, before?: BeforeMigrating): Promise<void> {
  await storage.migrating(async (db) => {
    const applied = await appliedMigrations(db);
    const next = Object.keys(MIGRATIONS).find((name) => !applied.includes(name));
    if (next !== undefined) await before?.(next, applied.length === 0);
    const migrator = new Migrator({ db, provider: { getMigrations: async () => MIGRATIONS } });
    const { error } = await (target === undefined ? migrator.migrateToLatest() : migrator.migrateTo(target));
    if (error) throw error;
  });
}

const PASSING = /^(SQLITE_(BUSY|LOCKED)|ECONN|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|E(HOST|NET)UNREACH|57P0|53300)/;

function explainFailure(error: unknown): Fatal {
  if (error instanceof Fatal) return error;
  const cause = messageOf(error).replace(/\s+/g, ' ');
  if (PASSING.test(codeOf(error)) || /timeout|terminated/i.test(cause)) {
    return new Fatal(
      `The database is locked or out of reach (${cause}): check that it is running and that DATABASE_URL is right.`,
      EXIT_TRY_LATER,
    );
  }
  if (codeOf(error) === 'ERR_DLOPEN_FAILED' || /bindings file/.test(cause)) {
    return new Fatal(
      'The SQLite driver is not built for this version of Node: run "npm rebuild better-sqlite3".',
    );
  }
  return new Fatal(
    `The database cannot be used (${cause}): set DATABASE_URL to a file or server that Parlor may write to.`,
    EXIT_NEEDS_OWNER,
  );
}

/** Opens the database that `DATABASE_URL` names. Unless told to leave it as it is, it is created or migrated. */
export async function openStorage(
  url: string,
  onError: (error: unknown) => void,
  schema: 'latest' | 'asItIs' = 'latest',
  /** Other processes may write to it too. */
  isShared = false,
  beforeMigrating?: BeforeMigrating,
): Promise<Storage> {
  let storage: Storage | undefined;
  try {
    storage = await connect(url, onError, isShared);
    if ((await appliedMigrations(storage.db)).some((name) => !(name in MIGRATIONS))) {
      throw new Fatal(
        `The ${storage.description} is from a newer release of Parlor and was left untouched: upgrade Parlor, or restore a backup into a new database.`,
      );
    }
    if (schema === 'latest') await migrate(storage, undefined, beforeMigrating);
    return storage;
  } catch (error) {
    await storage?.close();
    throw explainFailure(error);
  }
}

/** Checks that the database can be opened and written to, without migrating it. Returns its description. */
export async function checkStorage(url: string): Promise<string> {
  const storage = await openStorage(url, () => {}, 'asItIs');
  try {
    await storage.db.transaction().execute(async ({ schema }) => {
      await schema.createTable('write_check').addColumn('id', 'integer').execute();
      await schema.dropTable('write_check').execute();
    });
    return storage.description;
  } catch (error) {
    throw explainFailure(error);
  } finally {
    await storage.close();
  }
}
