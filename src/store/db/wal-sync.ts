// Puts SQLite's commits on the disk. SQLite could sync each one itself, but on the event loop and one at a time. Here a
// commit only writes to the log, and one sync of that file, on another thread, covers all that came before it.

import { type FileHandle, open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { codeOf } from '../../fatal.js';

export interface WalSync {
  /** Call it after each write. */
  noteWrite(): void;
  /** Resolves once every write so far is on the disk. */
  synced(): Promise<void>;
}

export interface LogFile {
  sync(): Promise<void>;
  /** The next sync opens it anew. */
  close(): Promise<void>;
}

/** SQLite holds no lock on its log, so closing this handle releases none. It keeps the file while it is connected. */
export function logFileOf(databasePath: string): LogFile {
  let file: FileHandle | undefined;
  return {
    async sync() {
      file ??= await open(`${databasePath}-wal`, 'r+').catch((error: unknown) => {
        // With no log there is nothing to sync. A database that was deleted is written anew by `restoreIfLost`.
        if (codeOf(error) !== 'ENOENT') throw error;
        return undefined;
      });
      await file?.datasync();
    },
    async close() {
      const closing = file;
      file = undefined;
      await closing?.close();
    },
  };
}

export function makeWalSync(sync: () => Promise<void>): WalSync {
  let isDirty = false;
  let running: Promise<void> | undefined;
  let next: Promise<void> | undefined;

  async function start(): Promise<void> {
    isDirty = false;
    running = next;
    next = undefined;
    try {
      await sync();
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
