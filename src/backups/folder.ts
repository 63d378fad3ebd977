// The folder of automatic backups. Only files that are named as Parlor names them are ever read or deleted.

import { access, constants, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { DAY } from '../core/time.js';
import { codeOf, messageOf } from '../fatal.js';
import { sqlitePath } from '../store/db/open.js';

const KEPT_DAYS = 7;

/** What follows the database's name. A file that is still being written ends in `.partial`. */
const DATED = /^-(\d{4}-\d\d-\d\d)(?:-before-\d+)?\.jsonl(\.\d+\.partial)?$/;

export interface BackupSettings {
  readonly databaseUrl: string;
  /** A folder, or `off`. Left out, it is `backups` beside a SQLite file, and off for PostgreSQL. */
  readonly backupDir?: string | undefined;
}

export interface BackupPlace {
  readonly folder: string;
  /** The database's name, which starts each file's, so that two databases can share a folder. */
  readonly name: string;
}

/** Undefined if this database gets no automatic backups. */
export function backupPlace({ databaseUrl, backupDir }: BackupSettings): BackupPlace | undefined {
  const path = sqlitePath(databaseUrl);
  const folder = backupDir ?? (path && join(dirname(path), 'backups'));
  if (!folder || path === ':memory:' || folder.toLowerCase() === 'off') return undefined;
  const name = path ? parse(path).name : /\/\/[^/]*\/([\w-]+)/.exec(databaseUrl)?.[1];
  return { folder: resolve(folder), name: name ?? 'parlor' };
}

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** A bot that restarts on a failing migration writes the same file again, and so does not fill the disk. */
export const backupPath = ({ folder, name }: BackupPlace, now: number, migration?: string): string =>
  join(folder, `${name}-${dayOf(now)}${migration ? `-before-${migration.split('-')[0]}` : ''}.jsonl`);

/** Holds the cause of the last backup's failure, until one succeeds. */
export const failurePath = ({ folder, name }: BackupPlace): string => join(folder, `${name}-failure.txt`);

async function filesIn({
  folder,
  name,
}: BackupPlace): Promise<{ path: string; day: string; isWhole: boolean }[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.flatMap((entry) => {
    const [, day, partial] = (entry.name.startsWith(name) && DATED.exec(entry.name.slice(name.length))) || [];
    return day && entry.isFile() ? { path: join(folder, entry.name), day, isWhole: !partial } : [];
  });
}

export const hasBackupOfDay = async (place: BackupPlace, now: number): Promise<boolean> =>
  (await filesIn(place)).some(({ day, isWhole }) => isWhole && day === dayOf(now));

/** Deletes what a process that was killed left half written. */
export async function deleteUnfinished(place: BackupPlace): Promise<void> {
  for (const { path, isWhole } of await filesIn(place)) if (!isWhole) await rm(path, { force: true });
}

/** Call it only when there is a backup of today. */
export async function deleteExpired(place: BackupPlace, now: number): Promise<void> {
  const expired = dayOf(now - KEPT_DAYS * DAY);
  for (const { path, day } of await filesIn(place)) if (day <= expired) await rm(path, { force: true });
}

/** Why no file could be made in this folder, which need not exist yet. */
async function obstacleTo(folder: string): Promise<string | undefined> {
  try {
    if (!(await stat(folder)).isDirectory()) return `${folder} is not a folder`;
    await access(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    const isMissing = codeOf(error) === 'ENOENT' && dirname(folder) !== folder;
    return isMissing ? obstacleTo(dirname(folder)) : messageOf(error);
  }
}

export interface BackupStatus {
  readonly newest: { readonly path: string; readonly at: number } | undefined;
  /** Why the last backup failed, or why the next one will. */
  readonly failure: string | undefined;
}

/** Creates nothing. A folder that cannot be written to holds no note of the failure, so it is checked too. */
export async function backupStatus(place: BackupPlace): Promise<BackupStatus> {
  const whole = (await filesIn(place)).filter(({ isWhole }) => isWhole);
  const dated = await Promise.all(whole.map(async ({ path }) => ({ path, at: (await stat(path)).mtimeMs })));
  const noted = await readFile(failurePath(place), 'utf8').catch(() => undefined);
  return {
    newest: dated.sort((one, other) => other.at - one.at)[0],
    // A disk that is quite full takes the note's name and not its text.
    failure: (await obstacleTo(place.folder)) ?? (noted === '' ? 'the disk is full' : noted?.trim()),
  };
}
