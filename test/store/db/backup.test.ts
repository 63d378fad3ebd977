import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PermissionFlagsBits as Can } from 'discord-api-types/v10';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { backup, restore } from '../../../src/cli/backup.js';
import { SECOND } from '../../../src/core/time.js';
import { migrate, openStorage } from '../../../src/store/db/open.js';
import { TABLE_NAMES } from '../../../src/store/db/schema.js';
import { endBreak, playRace } from '../../commands/night/support.js';
import { databaseUrl, openDatabase, sqliteUrl, tempFolder } from '../../support/database.js';
import { file, startParlor } from '../../support/parlor.js';
import { deleteData } from '../../support/privacy.js';
import { rows } from '../../support/records.js';
import { begun } from '../../support/tournament.js';
import { duel, squares, winFor } from '../../support/ttt.js';

beforeEach(() => void vi.spyOn(console, 'log').mockImplementation(() => {}));

const backupFile = () => join(tempFolder(), 'backup.jsonl');

async function contents(db) {
  const tables = (await db.introspection.getTables()).map(({ name }) => name).sort();
  const rowsOf = async (table) =>
    (await db.selectFrom(table).selectAll().execute()).map((row) => JSON.stringify(row)).sort();
  return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await rowsOf(table)])));
}

async function smallBackup() {
  const url = await databaseUrl();
  const { db } = await openDatabase(url);
  const rows = Array.from({ length: 1201 }, (_, index) => ({
    guild_id: `${index % 7}`,
    kind: 'words',
    name: `É 猫\u2028"${index}`,
    asset: 'a',
    entries: index,
  }));
  await db.insertInto('collections').values(rows).execute();
  const path = backupFile();
  await backup({ databaseUrl: url }, path);
  return { db, url, path, text: readFileSync(path, 'utf8') };
}

test('every table is in a backup', async () => {
  expect(Object.keys(await contents((await openDatabase()).db))).toEqual(TABLE_NAMES.toSorted());
});

/** Plays until every table has a row. Gives a board that is still in play. */
async function playEverything(parlor) {
  const { discord, guild, manager, ann, bob, cy } = parlor;
  const role = discord.addRole({ guild, name: 'Champion', position: 2 });
  const staff = discord.addRole({ guild, name: 'Staff', position: 5, permissions: Can.ManageRoles });
  for (const member of [manager.member, discord.bot]) member.roles = [staff];
  await manager.command('parlor champion', { role });
  await manager.click((await manager.command('night', { games: 'hangman' })).board, 'Start now');
  await endBreak(parlor);
  await playRace(parlor, [ann, manager]);
  await parlor.advance(SECOND);
  await manager.command('parlor schedule', { games: 'hangman', when: 'friday 20:00', 'time-zone': 'Berlin' });
  const tournament = await begun(parlor, [ann, bob, manager]);
  for (let round = 0; round < 2; round++) {
    await tournament.win(tournament.matches()[0]);
    await parlor.advance(SECOND);
  }

  await manager.in(discord.addChannel({ guild })).command('parlor channel', { language: 'de' });
  await manager.command('parlor words add', { name: 'fruit', file: file('fruit.txt', 'plum\npear') });
  await manager.command('parlor daily', { channel: parlor.channel });
  await ann.command('roll', { dice: '2d6', save: 'sword' });
  await ann.command('wordfreq', { text: 'plum pear plum' });
  await bob.command('hangman', { words: file('mine.txt', 'walrus\nbadger') });
  for (const player of [ann, cy]) {
    const { board } = await player.command('daily');
    const [{ word }] = await rows(parlor.db, 'daily_words');
    await (await player.click(board, 'Solve')).submit({ word });
  }
  await winFor(ann, cy, await duel({ ann, bob: cy }));
  await deleteData(cy);
  const board = await duel(parlor);
  await ann.click(board, 4);
  return board;
}

// With TEST_POSTGRES_URL set, this moves from SQLite to PostgreSQL and back.
test('a backup of a running bot restores every table, and its games carry on', async () => {
  let source = sqliteUrl();
  const parlor = await startParlor({ env: { DATABASE_URL: source } });
  const board = await playEverything(parlor);
  const filled = await contents(parlor.db);
  const empty = Object.keys(filled).filter((table) => filled[table].length === 0);
  expect(empty, 'Tables that playEverything must fill').toEqual([]);

  for (const [target, player, square] of [
    [await databaseUrl(), parlor.bob, 0],
    [sqliteUrl(), parlor.ann, 8],
  ]) {
    const path = backupFile();
    await backup({ databaseUrl: source }, path);
    await restore({ databaseUrl: target }, path);
    expect(await contents((await openDatabase(target)).db)).toEqual(await contents(parlor.db));
    await parlor.restart({ env: { DATABASE_URL: target } });
    await player.click(board, square);
    source = target;
  }
  expect(squares(board)).toBe('⭕⬜⬜⬜❌⬜⬜⬜❌');
  expect((await parlor.ann.command('roll', { dice: 'sword' })).board.text).toContain('2d6');
  await parlor.restart();
});

describe('restoring', () => {
  test.each([
    ['as written', (text) => text],
    ['with a BOM, CRLF and empty lines', (text) => `\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`],
    ['as UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('takes a backup of many pages %s', async (_, resave) => {
    const { db, path, text } = await smallBackup();
    writeFileSync(path, resave(text));
    const target = sqliteUrl();
    await restore({ databaseUrl: target }, path);
    expect(await contents((await openDatabase(target)).db)).toEqual(await contents(db));
  });

  test.each([
    ['is cut short', (text) => text.slice(0, text.lastIndexOf('{"rows"')), 'incomplete'],
    ['has lost a line', (text) => text.split('\n').toSpliced(9, 1).join('\n'), 'incomplete'],
    ['has a damaged line', (text) => text.split('\n').with(700, '["collections",').join('\n'), 'Line 701'],
    ['is from a newer release', (text) => text.replace(/"schema":"/, '"schema":"9'), 'newer release'],
    ['is something else', () => 'name,count\n', 'not one that'],
    ['is empty', () => '', 'not one that'],
  ])('refuses one that %s, and can be tried again', async (_, damage, message) => {
    const { path, text } = await smallBackup();
    const config = { databaseUrl: await databaseUrl() };
    writeFileSync(path, damage(text));
    await expect(restore(config, path)).rejects.toThrow(message);
    writeFileSync(path, text);
    await restore(config, path);
  });

  test('refuses a database that is in use, and a file that is not there', async () => {
    const { url, path } = await smallBackup();
    await expect(restore({ databaseUrl: url }, path)).rejects.toThrow('already in use');
    await expect(restore({ databaseUrl: sqliteUrl() }, `${path}.no`)).rejects.toThrow('no such file');
  });

  test('brings a backup of an older schema up to date', async () => {
    const [source, path, target] = [sqliteUrl(), backupFile(), await databaseUrl()];
    const old = await openStorage(source, () => {}, 'asItIs');
    await migrate(old, '001-sessions');
    await old.db.insertInto('assets').values({ hash: 'h', used_at: 1, content: 'c' }).execute();
    await old.close();
    await backup({ databaseUrl: source }, path);
    await restore({ databaseUrl: target }, path);
    expect(await contents((await openDatabase(target)).db)).toMatchObject({
      assets: [expect.any(String)],
      servers: [],
    });
  });
});

test('a backup that fails leaves the earlier one, and never replaces the database', async () => {
  const { path, text } = await smallBackup();
  const unused = sqliteUrl();
  await expect(backup({ databaseUrl: unused }, path)).rejects.toThrow('nothing to back up');
  expect(readFileSync(path, 'utf8')).toBe(text);
  expect(readdirSync(dirname(path))).toEqual(['backup.jsonl']);
  expect(existsSync(unused)).toBe(false);
  await expect(restore({ databaseUrl: unused }, `${path}.typo`)).rejects.toThrow('no such file');
  expect(existsSync(unused)).toBe(false);
  writeFileSync(unused, '');
  await expect(backup({ databaseUrl: unused }, path)).rejects.toThrow('nothing to back up');
  await expect(backup({ databaseUrl: unused }, unused)).rejects.toThrow('the database itself');
});
