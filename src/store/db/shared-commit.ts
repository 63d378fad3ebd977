// On SQLite a commit writes every page that it changed, and saves change many of the same pages. So the saves that
// are asked for in one turn of the event loop share a transaction.
import { isPostgres } from './batch.js';
import type { Database } from './schema.js';

export interface Save<T> {
  /** Writes in a transaction that holds other saves. It may be rolled back, and then `alone` runs. */
  within(transaction: Database): Promise<T>;
  alone(): Promise<T>;
}

interface Waiting {
  readonly save: Save<unknown>;
  settle(result: unknown): void;
}

const waitingOn = new WeakMap<Database, Waiting[]>();

async function commitAll(db: Database, waiting: readonly Waiting[]): Promise<void> {
  const writeAll = async (transaction: Database): Promise<unknown[]> => {
    const results: unknown[] = [];
    for (const { save } of waiting) results.push(await save.within(transaction));
    return results;
  };
  // Whatever made the transaction fail happens again to the save that it belongs to, and to no other.
  const results =
    waiting.length > 1 &&
    (await db
      .transaction()
      .execute(writeAll)
      .catch(() => undefined));
  for (const [index, { save, settle }] of waiting.entries()) settle(results ? results[index] : save.alone());
}

/** Resolves once the save is committed. One that fails does not fail the others. */
export function inSharedCommit<T>(db: Database, save: Save<T>): Promise<T> {
  if (isPostgres(db)) return save.alone();
  const waiting = waitingOn.get(db) ?? [];
  waitingOn.set(db, waiting);
  if (waiting.length === 0) setImmediate(() => commitAll(db, waiting.splice(0)));
  return new Promise((settle) => waiting.push({ save, settle }));
}
