import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Client } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { backupPlace, backupStatus } from '../../src/backups/folder.js';
import { restore } from '../../src/cli/backup.js';
import { DAY, HOUR, MINUTE } from '../../src/core/time.js';
import { mountParlor } from '../../src/index.js';
import { appliedMigrations, migrate, openStorage } from '../../src/store/db/open.js';
import { databaseUrl, openDatabase, sqliteUrl, tempFolder } from '../support/database.js';
import { startParlor } from '../support/parlor.js';
import { rows } from '../support/records.js';
import { duel, squares, winFor } from '../support/ttt.js';
import { inlineWorkers } from '../support/workers.js';

const daysIn = (folder) => readdirSync(folder).flatMap((name) => /-01-(\d\d)\.jsonl$/.exec(name)?.[1] ?? []);

/** A bot whose backups go to a folder of their own, and run `meddle` first. */
async function startBackedUp({ meddle = (order) => order, env = {} } = {}) {
  const folder = join(tempFolder(), 'kept');
  const run = async (job, input, options) =>
    inlineWorkers.run(job, options?.lane === 'backups' ? await meddle(input) : input, options);
  const parlor = await startParlor({ env: { BACKUP_DIR: folder, ...env }, workers: { run } });
  const place = backupPlace({ databaseUrl: parlor.variables.DATABASE_URL, backupDir: folder });
  return { parlor, folder, place };
}

async function restored(path) {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const url = sqliteUrl();
  await restore({ databaseUrl: url }, path);
  return (await openDatabase(url)).db;
}

test.each([
  ['data/games.db', undefined, { folder: resolve('data/backups'), name: 'games' }],
  ['sqlite:parlor.db', 'elsewhere', { folder: resolve('elsewhere'), name: 'parlor' }],
  ['postgres://u:secret@host/play?ssl=true', 'elsewhere', { folder: resolve('elsewhere'), name: 'play' }],
  ['postgres://u:secret@host/play', undefined, undefined],
  [':memory:', 'elsewhere', undefined],
  ['parlor.db', 'Off', undefined],
])('the backups of %s, with BACKUP_DIR %s', (databaseUrl, backupDir, place) => {
  expect(backupPlace({ databaseUrl, backupDir })).toEqual(place);
});

test('each day has one backup, which only the owner can read, and seven are kept', async () => {
  const { parlor, folder, place } = await startBackedUp();
  expect(await backupStatus(place)).toEqual({});
  expect(existsSync(folder)).toBe(false);
  await winFor(parlor.ann, parlor.bob, await duel(parlor));
  await parlor.advance(HOUR);
  const { newest } = await backupStatus(place);
  if (process.platform !== 'win32')
    expect([folder, newest.path].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(await rows(await restored(newest.path), 'results')).toHaveLength(2);

  await parlor.restart();
  await parlor.advance(MINUTE);
  expect(parlor.logged.filter((line) => line.includes('Backed up'))).toHaveLength(1);

  const others = ['mine.jsonl', `${place.name}-test-2020-02-02.jsonl`, `${place.name}-2020-02-02.jsonl.gz`];
  const ours = [`${place.name}-2026-01-14-before-012.jsonl`, `${place.name}-2026-01-20.jsonl.77.partial`];
  for (const name of [...others, ...ours]) writeFileSync(join(folder, name), '');
  for (let day = 0; day < 8; day++) await parlor.advance(DAY);
  expect(daysIn(folder)).toEqual(['16', '17', '18', '19', '20', '21', '22']);
  expect([...others, ...ours].filter((name) => existsSync(join(folder, name)))).toEqual(others);
});

test('a daily backup that fails is logged and noted, stops no game, and costs no older one', async () => {
  let isBroken = false;
  const meddle = (order) => (isBroken ? { ...order, path: join(order.path, 'nowhere') } : order);
  const { parlor, folder, place } = await startBackedUp({ meddle });
  await parlor.advance(HOUR);
  isBroken = true;
  await parlor.advance(9 * DAY);
  expect(parlor.takeErrors()).toMatchObject([{ msg: expect.stringContaining('daily backup') }]);
  expect(daysIn(folder)).toEqual(['14']);
  expect((await backupStatus(place)).failure).toContain('ENOENT');
  const board = await duel(parlor);
  await parlor.ann.click(board, 4);
  expect(squares(board)).toContain('❌');

  isBroken = false;
  await parlor.advance(HOUR);
  expect(daysIn(folder)).toEqual(['23']);
  expect((await backupStatus(place)).failure).toBeUndefined();
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  expect((await backupStatus(place)).failure).toContain('not a folder');
});

test('stopping gives up a backup, and leaves nothing of it', async () => {
  let stopping: Promise<void> | undefined;
  const meddle = (order) => {
    stopping = parlor.restart();
    return order;
  };
  const { parlor, folder } = await startBackedUp({ meddle });
  await parlor.advance(HOUR);
  await stopping;
  expect(readdirSync(folder)).toEqual([]);
});

test('only the process with the first shard writes the daily backup', async () => {
  const { parlor, folder } = await startBackedUp({ env: { SHARD_COUNT: '2', SHARD_IDS: '1' } });
  await parlor.advance(HOUR);
  expect(existsSync(folder)).toBe(false);
});

test('a new database is not backed up before its first hour', async () => {
  const url = sqliteUrl();
  const parlor = await startParlor({ env: { DATABASE_URL: url, BACKUP_DIR: '' } });
  const folder = join(dirname(url), 'backups');
  await parlor.advance(MINUTE);
  expect(existsSync(folder)).toBe(false);
  await parlor.advance(HOUR);
  expect(readdirSync(folder)).toEqual(['parlor-2026-01-14.jsonl']);
});

// Mounted, so the backup is written by a real worker thread.
test('nothing is migrated until it has been backed up', async () => {
  const [database, backups] = [await databaseUrl(), join(tempFolder(), 'kept')];
  const old = await openStorage(database, () => {}, 'asItIs');
  await migrate(old, '001-sessions');
  await old.db.insertInto('assets').values({ hash: 'h', used_at: 1, content: 'c' }).execute();
  const logger = { info() {}, warn() {}, error() {} };
  const mount = () => mountParlor(new Client({ intents: [] }), { database, backups, logger });

  writeFileSync(backups, '');
  await expect(mount()).rejects.toThrow(/not upgraded.*kept failed \(EEXIST.*the backups option/);
  expect(await appliedMigrations(old.db)).toEqual(['001-sessions']);

  rmSync(backups);
  mkdirSync(backups);
  await (await mount()).close();
  expect(await appliedMigrations(old.db)).toContain('002-tallies');
  await old.close();
  expect(readdirSync(backups)).toEqual([expect.stringMatching(/-before-002\.jsonl$/)]);
  const path = join(backups, readdirSync(backups)[0]);
  expect(readFileSync(path, 'utf8')).toContain('"schema":"001-sessions"');
  expect(await rows(await restored(path), 'assets')).toHaveLength(1);
});
