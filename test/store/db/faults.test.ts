import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/core/time.js';
import { appliedMigrations, migrate, openStorage } from '../../../src/store/db/open.js';
import { MIGRATIONS } from '../../../src/store/migrations/index.js';
import { databaseUrl, onPostgres, openDatabase, POSTGRES_URL, sqliteUrl } from '../../support/database.js';
import { startParlor } from '../../support/parlor.js';
import { duel, squares } from '../../support/ttt.js';

const NEWER = sql`insert into kysely_migration values ('999-future', '2099-01-01')`;

async function expectApology(parlor, action) {
  const { told } = await action;
  const reference = /^Sorry.*`(\w+)`$/.exec(told)?.[1];
  expect(reference).toBeDefined();
  const errors = parlor.takeErrors();
  return errors.find((line) => line.reference === reference).err;
}

test.skipIf(onPostgres)('a shard waits for another that is making the same SQLite file', async () => {
  const path = sqliteUrl();
  const other = new Sqlite(path);
  other.exec('begin immediate');
  const opening = openStorage(path, () => {}, 'latest', true);
  setImmediate(() => other.close());
  const storage = await opening;
  expect(await appliedMigrations(storage.db)).toEqual(Object.keys(MIGRATIONS));
  await storage.close();
});

describe('a running bot', () => {
  test('apologises while SQLite is locked, and counts that as an outage', async () => {
    const path = sqliteUrl();
    const parlor = await startParlor({ env: { DATABASE_URL: path } });
    const board = await duel(parlor);
    const other = new Sqlite(path);
    other.exec('begin immediate');
    expect(await expectApology(parlor, parlor.ann.click(board, 4))).toMatchObject({ code: 'SQLITE_BUSY' });
    await parlor.advance(6 * MINUTE);
    expect(parlor.takeErrors()).not.toEqual([]);
    other.close();
    await parlor.advance(SECOND);
    await parlor.ann.click(board, 0);
    expect(squares(board)).toBe('❌⬜⬜⬜⬜⬜⬜⬜⬜');
  });

  test('does not time out a player whose move it could not save', async () => {
    const path = sqliteUrl();
    const parlor = await startParlor({ env: { DATABASE_URL: path } });
    const board = await duel(parlor);
    await parlor.advance(5 * MINUTE - 2 * SECOND);
    const other = new Sqlite(path);
    other.exec('begin immediate');
    await expectApology(parlor, parlor.ann.click(board, 4));
    other.close();
    await parlor.advance(MINUTE);
    expect(board.text).toContain('**Ann** to move');
  });

  test('sets aside a game whose pack is damaged, and keeps the other deadlines', async () => {
    const parlor = await startParlor();
    await parlor.ann.command('guess', { pack: 'farm' });
    await parlor.db.updateTable('assets').set({ content: 'damaged' }).execute();
    await parlor.restart();
    const { board } = await parlor.bob.command('ttt');
    for (const minutes of [10, 10]) await parlor.advance(minutes * MINUTE);
    expect(board.text).toContain('ran out of time');
    expect(parlor.takeErrors()).toMatchObject([{ err: { type: 'Unreadable' } }]);
  });

  test('apologises while the disk is full, and plays on when there is room', async () => {
    const parlor = await startParlor({ env: { DATABASE_URL: sqliteUrl() } });
    await sql`pragma max_page_count = 1`.execute(parlor.db);
    let player = parlor.ann;
    let answer = await player.command('ttt');
    for (let count = 0; count < 40 && answer.told === ''; count++) {
      player = parlor.addPlayer(`P${count}`);
      answer = await player.command('ttt');
    }
    expect(await expectApology(parlor, answer)).toMatchObject({ code: 'SQLITE_FULL' });
    await sql`pragma max_page_count = 100000`.execute(parlor.db);
    expect((await player.command('ttt')).board.labels).toContain('Resign');
  });

  test.each([
    ['the file', (path) => path],
    ['its folder', dirname],
  ])('puts a SQLite database back when %s is deleted', async (_, doomed) => {
    const path = sqliteUrl();
    const parlor = await startParlor({ env: { DATABASE_URL: path } });
    const board = await duel(parlor);
    rmSync(doomed(path), { recursive: true });
    await parlor.ann.click(board, 4);
    await parlor.advance(SECOND);
    expect(parlor.takeErrors()).toMatchObject([{ msg: expect.stringContaining('had been deleted') }]);
    await parlor.bob.click(board, 0);
    await parlor.restart();
    await parlor.ann.click(board, 8);
    expect(squares(board)).toBe('⭕⬜⬜⬜❌⬜⬜⬜❌');
  });

  test.runIf(POSTGRES_URL)('apologises while PostgreSQL is away, and reconnects by itself', async () => {
    const parlor = await startParlor();
    const name = new URL(parlor.variables.DATABASE_URL).pathname.slice(1);
    const board = await duel(parlor);
    await onPostgres(`alter database ${name} allow_connections false`);
    await onPostgres(
      `select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${name}'`,
    );
    await expectApology(parlor, parlor.ann.click(board, 4));
    await onPostgres(`alter database ${name} allow_connections true`);
    await parlor.ann.click(board, 0);
    expect(squares(board)).toBe('❌⬜⬜⬜⬜⬜⬜⬜⬜');
  });

  const damages = [
    ['is not JSON', { data: sql`substr(data, 1, length(data) - 9)` }],
    ['does not fit its game', { data: sql`replace(data, '"cells":"', '"cells":"?')` }],
    ['has lost its word list', { data: sql`replace(data, '"asset":null', '"asset":"gone"')` }],
  ];

  test.each(damages)('apologises for a row that %s, and lets its players start anew', async (_, damage) => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await parlor.db.updateTable('sessions').set(damage).execute();
    expect(await expectApology(parlor, parlor.ann.click(board, 4))).toMatchObject({ type: 'Unreadable' });
    expect((await parlor.bob.command('ttt')).board.text).toContain('⭕ Parlor');
  });

  test('does not let an unreadable row hold up other deadlines, or fail at every poll', async () => {
    const parlor = await startParlor();
    await duel(parlor);
    await parlor.db.updateTable('sessions').set({ data: '' }).execute();
    const { board } = await parlor.cy.command('ttt');
    await parlor.advance(10 * MINUTE);
    await parlor.advance(10 * MINUTE);
    expect(board.text).toContain('ran out of time');
    expect(parlor.takeErrors()).toHaveLength(1);
  });
});

describe('opening a database', () => {
  test('from a newer release is refused', async () => {
    const url = await databaseUrl();
    await NEWER.execute((await openDatabase(url)).db);
    await expect(openStorage(url, () => {})).rejects.toMatchObject({
      exitCode: 78,
      message: expect.stringContaining('newer release'),
    });
  });

  test("from a newer release leaves SQLite's file as it was", async () => {
    const path = sqliteUrl();
    const storage = await openStorage(path, () => {});
    await NEWER.execute(storage.db);
    await storage.close();
    const before = readFileSync(path);
    await expect(openStorage(path, () => {})).rejects.toThrow('untouched');
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('that is some other file is refused, and the file is unharmed', async () => {
    const path = sqliteUrl();
    writeFileSync(path, 'my notes '.repeat(100));
    await expect(openStorage(path, () => {})).rejects.toThrow(/not a database.*DATABASE_URL/);
    expect(readFileSync(path, 'utf8')).toBe('my notes '.repeat(100));
  });

  test('applies all of the migrations or none', async () => {
    const storage = await openStorage(await databaseUrl(), () => {}, 'asItIs');
    await sql`create table tallies (in_the_way integer)`.execute(storage.db);
    await expect(migrate(storage)).rejects.toThrow('already exists');
    expect(await appliedMigrations(storage.db)).toEqual([]);
    await sql`drop table tallies`.execute(storage.db);
    await migrate(storage);
    expect(await appliedMigrations(storage.db)).toEqual(Object.keys(MIGRATIONS));
    await storage.close();
  });
});
