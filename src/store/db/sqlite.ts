import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../core/time.js';
import { retryOn } from './retry.js';
import type { Database, Tables } from './schema.js';
import type { Storage } from './storage.js';
import { logFileOf, makeWalSync } from './wal-sync.js';

/** Waiting for a lock blocks the event loop, so a running bot gives up quickly. Starting, it can afford to wait. */
const BUSY_MS = 25;
/** Shards that share the file wait for each other's writes, which a busy machine can stretch. */
const SHARED_BUSY_MS = 1000;
const STARTING_BUSY_MS = 5000;
/** Shards start together, and the first may back up and migrate a large database before the others get in. */
const SHARED_STARTING_MS = 10 * MINUTE;

/** Only its owner may read the file, which holds members' names and live interaction tokens. */
function createFile(path: string): void {
  // Closing a file releases every lock that this process has on it, those of its other connections included.
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  closeSync(openSync(path, 'a', 0o600));
}

/** The same for every name of one file. */
function identityOf(path: string): string {
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev} ${ino}`;
}

function connect(path: string, timeout: number): Sqlite.Database {
  const connection = new Sqlite(path, { timeout });
  // A commit is synced by `makeWalSync`, and a checkpoint by SQLite.
  connection.pragma('synchronous = NORMAL');
  connection.pragma('foreign_keys = ON');
  connection.pragma('temp_store = MEMORY');
  connection.pragma('secure_delete = FAST');
  return connection;
}

/** SQLite goes on using a deleted file without complaint, and all of it would go with the process. */
function rewrite(lost: Sqlite.Database, path: string, busyMs: number): Sqlite.Database {
  const copy = `${path}.restoring`;
  rmSync(copy, { force: true });
  createFile(copy);
  lost.prepare('vacuum into ?').run(copy);
  lost.close();
  for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
  renameSync(copy, path);
  const connection = connect(path, busyMs);
  connection.pragma('journal_mode = WAL');
  return connection;
}

export function openSqlite(location: string, isShared: boolean): Storage {
  const busyMs = isShared ? SHARED_BUSY_MS : BUSY_MS;
  const inMemory = location === ':memory:';
  const path = inMemory ? location : resolve(location);
  if (!inMemory) createFile(path);
  let connection = connect(path, STARTING_BUSY_MS);
  const log = logFileOf(path);
  const wal = inMemory ? undefined : makeWalSync(log.sync);
  // Kysely would prepare a statement anew for every query.
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 200,
    // A transaction that reads first cannot wait for the lock when it comes to write: it fails at once.
    memoMethod: (text) => connection.prepare(isShared && text === 'begin' ? 'begin immediate' : text),
  });
  const database = {
    // SQLite rolls back by itself on a full disk. Asking again would fail, and hide that cause.
    prepare(text: string): SqliteStatement {
      const statement = statements.memo(text === 'rollback' && !connection.inTransaction ? 'select 1' : text);
      // Kysely runs a statement as soon as it has it.
      if (connection.inTransaction ? text === 'commit' : !statement.readonly) wal?.noteWrite();
      return statement;
    },
    close: (): unknown => connection.close(),
  };
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });

  /** SQLite does not wait for the lock that changes a new file's journal mode: of two that ask, one fails at once. */
  async function beginMigrating(): Promise<void> {
    connection.pragma('journal_mode = WAL');
    await sql`begin immediate`.execute(db);
  }

  async function migrating<T>(task: (db: Database) => Promise<T>): Promise<T> {
    await retryOn('SQLITE_BUSY', beginMigrating, isShared ? SHARED_STARTING_MS : STARTING_BUSY_MS);
    try {
      const result = await task(db);
      await sql`commit`.execute(db);
      connection.pragma(`busy_timeout = ${busyMs}`);
      return result;
    } catch (error) {
      await sql`rollback`.execute(db);
      throw error;
    }
  }

  return {
    db,
    description: `SQLite file ${path}`,
    isAt: (other) => existsSync(other) && identityOf(other) === identityOf(path),
    migrating,
    exclusively: (task) => task(),
    synced: () => wal?.synced() ?? Promise.resolve(),
    snapshot: (task) => db.transaction().execute(task),
    restoreIfLost() {
      if (inMemory || connection.inTransaction || existsSync(path)) return false;
      connection = rewrite(connection, path, busyMs);
      statements.clear();
      void log.close();
      return true;
    },
    async close() {
      await db.destroy();
      await log.close();
      if (connection.open) connection.close();
    },
  };
}
