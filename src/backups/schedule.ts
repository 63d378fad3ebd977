import { mkdir, rm, writeFile } from 'node:fs/promises';
import type { Logger } from 'pino';
import { type Clock, HOUR, SECOND } from '../core/time.js';
import { workerJob } from '../core/worker-job.js';
import { Fatal, messageOf } from '../fatal.js';
import type { Workers } from '../host/api/ports.js';
import type { Tasks } from '../host/runtime/queues.js';
import {
  type BackupPlace,
  type BackupSettings,
  backupPath,
  backupPlace,
  deleteExpired,
  deleteUnfinished,
  failurePath,
  hasBackupOfDay,
} from './folder.js';
import type { writeBackup } from './write.js';

const WRITE = workerJob<typeof writeBackup>(new URL('./write.js', import.meta.url), 'writeBackup');

/** The deadlines that fell due while the bot was down come first. */
const FIRST_CHECK_MS = 30 * SECOND;

interface BackupParts extends BackupSettings {
  readonly workers: Workers;
  readonly clock: Clock;
  readonly log: Logger;
}

export interface Backups {
  /** For `openStorage`. Rejects with a `Fatal` if the backup fails. */
  beforeMigrating(next: string, isNew: boolean): Promise<void>;
  /** Sees to it that each UTC day has a backup, for as long as `isMyTurn` says that it falls to this process. */
  start(isMyTurn: () => boolean): void;
  /** Gives up a backup that is being written. */
  stop(): void;
}

/** Undefined if this database gets no automatic backups. */
export function makeBackups(parts: BackupParts, tasks: Tasks): Backups | undefined {
  const place = backupPlace(parts);
  return place && backUpTo(place, parts, tasks);
}

function backUpTo(place: BackupPlace, parts: BackupParts, tasks: Tasks): Backups {
  const { databaseUrl, workers, clock, log } = parts;
  // Ending the thread would leave half a file, and could catch it inside SQLite.
  const stop = new Int32Array(new SharedArrayBuffer(4));
  const isStopped = (): boolean => Atomics.load(stop, 0) === 1;
  let firstWait = FIRST_CHECK_MS;
  let cancel: (() => void) | undefined;

  async function write(migration?: string): Promise<void> {
    const path = backupPath(place, clock.now(), migration);
    const variables = Object.fromEntries(Object.entries(process.env).filter(([it]) => it.startsWith('PG')));
    try {
      await mkdir(place.folder, { recursive: true, mode: 0o700 });
      await deleteUnfinished(place);
      await workers.run(WRITE, { databaseUrl, path, variables, stop }, { lane: 'backups' });
    } catch (error) {
      if (!isStopped())
        await writeFile(failurePath(place), `${messageOf(error)}\n`, { mode: 0o600 }).catch(() => {});
      throw error;
    }
    await rm(failurePath(place), { force: true });
    log.info(`Backed up to ${path}`);
  }

  async function daily(): Promise<void> {
    const now = clock.now();
    try {
      if (!(await hasBackupOfDay(place, now))) await write();
      await deleteExpired(place, now);
    } catch (err) {
      if (!isStopped())
        log.error({ err }, `The daily backup to ${place.folder} failed; trying again in an hour`);
    }
  }

  function checkAfter(ms: number, isMyTurn: () => boolean): void {
    cancel = clock.after(ms, () =>
      tasks.run(async () => {
        if (isMyTurn()) await daily();
        if (!isStopped()) checkAfter(HOUR, isMyTurn);
      }),
    );
  }

  return {
    async beforeMigrating(next, isNew) {
      if (isNew) {
        firstWait = HOUR;
        return;
      }
      log.info('Backing up the database before upgrading it');
      await write(next).catch((error: unknown) => {
        throw new Fatal(
          `The database was not upgraded, because its backup to ${place.folder} failed (${messageOf(error)}): make room there, or set BACKUP_DIR to a folder that Parlor may write to.`,
        );
      });
    },
    start: (isMyTurn) => checkAfter(firstWait, isMyTurn),
    stop() {
      Atomics.store(stop, 0, 1);
      cancel?.();
    },
  };
}
