import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Database, Tables } from './schema.js';
import type { Storage } from './storage.js';

/** Waiting for a lock blocks the event loop, so a running bot gives up quickly. Starting, it can afford to wait. */
const BUSY_MS = 25;
const STARTING_BUSY_MS = 5000;

/** Kysely prepares a statement for every query. Keeping them saves about a third of a query's cost. */
function withKeptStatements(connection: Sqlite.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (text) => connection.prepare(text),
  });
  const nothing = connection.prepare('select 1');
  return {
    // SQLite rolls back by itself on a full disk. Asking again would fail, and hide that cause.
    prepare: (text) => (text === 'rollback' && !connection.inTransaction ? nothing : statements.memo(text)),
    close: () => connection.close(),
  };
}

/** Only its owner may read the file, which holds members' names and live interaction tokens. */
function createFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, 'a', 0o600));
}

export function openSqlite(location: string): Storage {
  const inMemory = location === ':memory:';
  const path = inMemory ? location : resolve(location);
  if (!inMemory) createFile(path);
  const connection = new Sqlite(path, { timeout: STARTING_BUSY_MS });
  connection.pragma('synchronous = NORMAL');
  connection.pragma('foreign_keys = ON');
  connection.pragma('secure_delete = FAST');
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: withKeptStatements(connection) }) });

  async function migrating<T>(task: (db: Database) => Promise<T>): Promise<T> {
    connection.pragma('journal_mode = WAL');
    await sql`begin immediate`.execute(db);
    try {
      const result = await task(db);
      await sql`commit`.execute(db);
      connection.pragma(`busy_timeout = ${BUSY_MS}`);
      return result;
    } catch (error) {
      await sql`rollback`.execute(db);
      throw error;
    }
  }

  return {
    db,
    description: `SQLite file ${path}`,
    isAt: (other) => resolve(other) === path,
    migrating,
    exclusively: (task) => task(),
    snapshot: (task) => db.transaction().execute(task),
    async close() {
      await db.destroy();
      if (connection.open) connection.close();
    },
  };
}
