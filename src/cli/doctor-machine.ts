// What `parlor doctor` checks of the machine: where the data is, the disk, the backups and the clock.
import { existsSync } from 'node:fs';
import { readFile, realpath, stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Duration } from 'luxon';
import { backupPlace, backupStatus } from '../backups/folder.js';
import type { Config } from '../config.js';
import { MIB } from '../core/options.js';
import { HOUR, SECOND } from '../core/time.js';
import { Fatal } from '../fatal.js';
import { sqlitePath } from '../store/db/open.js';
import { type Finding, warning } from './checklist.js';

/** A day, and time for the backup itself. */
const OLDEST_BACKUP_MS = 26 * HOUR;
const LEAST_FREE_BYTES = 100 * MIB;
/** Countdowns are drawn by Discord from our timestamps, and the shortest last about ten seconds. */
const MOST_CLOCK_ERROR_MS = 5 * SECOND;

function inWords(ms: number): string {
  const units = ['days', 'hours', 'minutes', 'seconds'] as const;
  const duration = Duration.fromMillis(Math.abs(ms));
  const unit = units.find((each) => duration.as(each) >= 2) ?? 'seconds';
  return `${Math.round(duration.as(unit))} ${unit}`;
}

const sizeOf = (bytes: number): string =>
  bytes < 1024 * MIB ? `${Math.floor(bytes / MIB)} MiB` : `${(bytes / 1024 / MIB).toFixed(1)} GiB`;

/** The folder, or the nearest one above it that exists. */
const existing = (folder: string): Promise<string> => realpath(folder).catch(() => existing(dirname(folder)));

/** The paths on this machine that hold the data, each with its name and the setting that moves it. */
async function placesOf(config: Config): Promise<{ what: string; path: string; setting: string }[]> {
  const database = sqlitePath(config.databaseUrl);
  const backups = backupPlace(config)?.folder;
  return [
    ...(database ? [{ what: 'database', path: await existing(database), setting: 'DATABASE_URL' }] : []),
    ...(backups ? [{ what: 'backup folder', path: await existing(backups), setting: 'BACKUP_DIR' }] : []),
  ];
}

/** Why a file at this path would be lost, if it would. `mounts` is Linux's `/proc/self/mountinfo`. */
export function whyForgotten(path: string, mounts: string, inContainer: boolean): string | undefined {
  const holder = mounts
    .split('\n')
    .map((line) => {
      const [, , , source = '', at = ''] = line.split(' ').map((field) => field.replaceAll('\\040', ' '));
      return { source, at, type: / - (\S+)/.exec(line)?.[1] };
    })
    .filter(({ at }) => at === '/' || (at && `${path}/`.startsWith(`${at}/`)))
    .sort((one, other) => one.at.length - other.at.length)
    .at(-1);
  if (!holder) return undefined;
  if (holder.type === 'tmpfs' || holder.type === 'ramfs') return 'in memory, which a restart empties';
  if (holder.at === '/' && (inContainer || holder.type?.includes('overlay')))
    return "in the container's own files, which go when it is replaced";
  if (/\/volumes\/[\da-f]{64}\/|kubernetes\.io~empty-dir/.test(holder.source))
    return 'on an unnamed volume, which the next container will not get';
  return undefined;
}

export async function checkPlace(config: Config): Promise<Finding> {
  if (sqlitePath(config.databaseUrl) === ':memory:')
    return warning('The database is in memory, which a restart empties: set DATABASE_URL to a file.');
  const mounts = await readFile('/proc/self/mountinfo', 'utf8').catch(() => '');
  const inContainer = ['/.dockerenv', '/run/.containerenv'].some(existsSync) || 'DYNO' in process.env;
  for (const { what, path, setting } of await placesOf(config)) {
    const why = whyForgotten(path, mounts, inContainer);
    if (why)
      return warning(`The ${what} is ${why}: put it on a named volume or a lasting disk, with ${setting}.`);
  }
  return 'Nothing is kept where a container or a restart is known to lose it';
}

/** A backup or a migration can each take as much room again as the database. */
export async function checkDisk(config: Config): Promise<Finding> {
  const database = await stat(sqlitePath(config.databaseUrl) ?? '').catch(() => undefined);
  const needed = LEAST_FREE_BYTES + 2 * (database?.size ?? 0);
  const found = [];
  for (const { what, path, setting } of await placesOf(config)) {
    const { bavail, bsize } = await statfs(path);
    const free = `${sizeOf(bavail * bsize)} free for the ${what}`;
    if (bavail * bsize < needed)
      throw new Fatal(`Only ${free}: make room for ${sizeOf(needed)}, or move it with ${setting}.`);
    found.push(free);
  }
  return found.join(', ') || 'Nothing is kept on this machine';
}

export async function checkBackups(config: Config): Promise<Finding> {
  const place = backupPlace(config);
  if (!place) return warning('Parlor takes none: set BACKUP_DIR to a folder, unless you take your own.');
  const { newest, failure } = await backupStatus(place);
  const age = Date.now() - (newest?.at ?? 0);
  const latest = newest
    ? `The newest is ${inWords(age)} old (${newest.path})`
    : `None yet in ${place.folder}`;
  if (failure !== undefined)
    throw new Fatal(
      `Backing up fails (${failure}): make room, or set BACKUP_DIR to a folder that Parlor may write to. ${latest}.`,
    );
  if (!newest) return `${latest}; the bot writes one each day that it runs`;
  return age > OLDEST_BACKUP_MS
    ? warning(`${latest}: start the bot, which writes one each day, or look in its log if it is running.`)
    : latest;
}

export function checkClock(aheadMs: number | undefined): Finding {
  if (aheadMs === undefined)
    return warning('The answer had no date to compare with: check the proxy at DISCORD_API_URL.');
  if (Math.abs(aheadMs) <= MOST_CLOCK_ERROR_MS) return "Agrees with Discord's";
  throw new Fatal(
    `It is ${inWords(aheadMs)} ${aheadMs > 0 ? 'ahead of' : 'behind'} Discord's, so countdowns will be wrong: turn on automatic time, on Linux with "timedatectl set-ntp true".`,
  );
}
