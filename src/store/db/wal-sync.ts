// Puts SQLite's commits on the disk. SQLite could sync each one itself, but on the event loop and one at a time. Here a
// commit only writes to the log, and one sync of that file, on another thread, covers all that came before it.

import { open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../../fatal.js';

export interface WalSync {
  /** Call it after each write. */
  noteWrite(): void;
  /** Resolves once every write so far is on the disk. */
  synced(): Promise<void>;
}

/** SQLite holds no lock on its log, so closing this handle releases none. It is opened anew as the log may be replaced. */
async function syncFile(path: string): Promise<void> {
  const file = await open(path, 'r+').catch((error: unknown) => {
    // With no log there is nothing to sync. A database that was deleted is written anew by `restoreIfLost`.
    if (codeOf(error) !== 'ENOENT') throw error;
  });
  await file?.datasync().finally(() => file.close());
}

export function makeWalSync(databasePath: string, sync = syncFile): WalSync {
  let isDirty = false;
  let running: Promise<void> | undefined;
  let next: Promise<void> | undefined;

  async function start(): Promise<void> {
    isDirty = false;
    running = next;
    next = undefined;
    try {
      await sync(`${databasePath}-wal`);
    } catch (error) {
      isDirty = true;
      throw error;
    } finally {
      running = undefined;
    }
  }

  return {
    noteWrite() {
      isDirty = true;
    },
    synced() {
      if (next) return next;
      if (!isDirty) return running ?? Promise.resolve();
      // The interactions that arrived together are saved before the event loop turns, and so share the sync.
      next = (running ?? setImmediate()).then(start, start);
      return next;
    },
  };
}
