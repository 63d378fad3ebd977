import type { Database } from './schema.js';

/** An open database, with the few things that SQLite and PostgreSQL each do their own way. */
export interface Storage {
  readonly db: Database;
  /** For the owner: where the data is, with no password. */
  readonly description: string;
  /** Whether `path` is the file that holds the data. */
  isAt(path: string): boolean;
  /** Runs Kysely's migrator so that it is all or nothing, and one process at a time. */
  migrating<T>(task: (db: Database) => Promise<T>): Promise<T>;
  /** Runs a task that other processes on this database must not run at the same time. */
  exclusively<T>(task: () => Promise<T>): Promise<T>;
  /** Runs reads that all see the same moment, without holding up writers. */
  snapshot<T>(task: (db: Database) => Promise<T>): Promise<T>;
  /** Resolves once all that has been committed would survive a power cut. */
  synced(): Promise<void>;
  /** Puts the data back if its file was deleted from under a running bot, and says whether it had to. */
  restoreIfLost(): boolean;
  close(): Promise<void>;
}
