// A slow disk, and one that loses what was not synced. Both need Linux and a C compiler.
import { execFileSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  ftruncateSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const canGovernDisk = process.platform === 'linux';

/** The variables under which a bot's `database` is on such a disk. */
export function diskFor(
  database: string,
  { syncMs, cuttable }: { syncMs: number; cuttable?: true },
): Record<string, string> {
  const library = join(dirname(database), 'disk.so');
  execFileSync('cc', [
    '-shared',
    '-fPIC',
    '-O2',
    '-o',
    library,
    fileURLToPath(new URL('disk.c', import.meta.url)),
  ]);
  return {
    LD_PRELOAD: library,
    DISK_PATH: database,
    DISK_SYNC_MS: String(syncMs),
    ...(cuttable && { DISK_UNDO: '1' }),
  };
}

export const syncsOf = (database: string): number => statSync(`${database}.syncs`).size;

/** A record is three 64-bit numbers, for the offset, the file's size and the length of what follows: the old bytes. */
const HEADER = 24;

function undoWrites(path: string): number {
  if (!existsSync(`${path}.undo`) || !existsSync(path)) return 0;
  const undo = readFileSync(`${path}.undo`);
  const numberAt = (at: number): number => Number(undo.readBigInt64LE(at));
  const starts: number[] = [];
  // A record that the kill cut short is of a write that was never made.
  for (let at = 0; at + HEADER <= undo.length && at + HEADER + numberAt(at + 16) <= undo.length; ) {
    starts.push(at);
    at += HEADER + numberAt(at + 16);
  }
  const file = openSync(path, 'r+');
  for (const at of starts.toReversed()) {
    writeSync(file, undo, at + HEADER, numberAt(at + 16), numberAt(at));
    ftruncateSync(file, numberAt(at + 8));
  }
  closeSync(file);
  rmSync(`${path}.undo`);
  return starts.length;
}

/** After a kill, takes back every write to the database that was not synced. Gives how many there were. */
export function cutPower(database: string): number {
  rmSync(`${database}-shm`, { force: true });
  return undoWrites(database) + undoWrites(`${database}-wal`);
}
