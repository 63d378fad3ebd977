import { readFileSync } from 'node:fs';
import { ChannelType } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { HOUR, SECOND } from '../../src/core/time.js';
import { ttt } from '../../src/games/ttt/index.js';
import { readSettings } from '../../src/store/servers/servers.js';
import { file, startParlor } from '../support/parlor.js';
import { record, rows } from '../support/records.js';
import { duel } from '../support/ttt.js';

describe('/parlor settings', () => {
  test('changes only what is given, applies it to new games, and goes back to the defaults', async () => {
    const parlor = await startParlor();
    const { manager, db, guild } = parlor;
    await manager.command('parlor settings', { 'turn-time': '1 min 30 s', language: 'de' });
    const { board } = await manager.command('parlor settings', { difficulty: 'hard', language: 'default' });
    expect(board.text).toContain('1 minute 30 seconds');
    expect(await readSettings(db, guild.id)).toEqual({
      ...DEFAULT_SETTINGS,
      turnSeconds: 90,
      games: { difficulty: 'hard' },
    });
    const game = await duel(parlor);
    await manager.click(board, 'Restore defaults');
    await manager.click(board, 'Restore them');
    expect(await readSettings(db, guild.id)).toEqual(DEFAULT_SETTINGS);
    await parlor.advance(90 * SECOND);
    expect(game.text).toContain('ran out of time');
  });

  test('Restore defaults names each setting that would go, and asks again if they change', async () => {
    const { manager, db, guild } = await startParlor();
    const { board } = await manager.command('parlor settings', { 'own-content': 'nobody' });
    await manager.click(board, 'Restore defaults');
    expect(board.text.match(/•.*/g)).toEqual([
      "• Members' own words and files: **Off, except for managers** → Everyone",
    ]);
    await manager.command('parlor settings', { difficulty: 'hard' });
    await manager.click(board, 'Restore them');
    expect(board.text).toMatch(/has changed since I asked.*Hangman difficulty: \*\*Hard/s);
    await manager.click(board, 'Keep my settings');
    expect(board.labels).toContain('Restore defaults');
    expect(await readSettings(db, guild.id)).toMatchObject({ memberContent: 'nobody' });
  });

  test("an earlier release's Reset them asks, and destroys nothing", async () => {
    const parlor = await startParlor();
    const { ann, bob, manager, db, discord } = parlor;
    await record(parlor, ttt, [ann, bob], [ann]);
    const { board } = await manager.command('parlor settings');
    const click = { member: manager.member, message: board.message, customId: 'settings:"reset"' };
    await discord.click({ ...click, unchecked: true }).answered;
    expect(board.text).toContain('Tic-tac-toe: 2 members');
    expect(await rows(db, 'standings')).toHaveLength(6);
  });

  test('a turn time is from 30 seconds to 24 hours, and a bad one changes nothing', async () => {
    const { manager, db, guild } = await startParlor();
    const set = async (typed) =>
      (await manager.command('parlor settings', { 'turn-time': typed, difficulty: 'easy' })).told;
    for (const typed of ['29s', '24h 1s']) expect(await set(typed)).toContain('from 30 seconds to 24 hours');
    expect(await set('90')).toContain('a number and a unit');
    expect(await readSettings(db, guild.id)).toEqual(DEFAULT_SETTINGS);
    expect(
      [await set('30s'), await set('24h'), await set('Default')].map((told) => told.includes('Saved')),
    ).toEqual([true, true, true]);
    expect((await readSettings(db, guild.id)).turnSeconds).toBeNull();
    expect(await manager.suggestions('parlor settings', 'turn-time', '45')).toEqual([
      { name: '45 seconds', value: '45s' },
      { name: '45 minutes', value: '45m' },
    ]);
  });

  test("a reset waits for a manager's yes, and empties only this server's leaderboards", async () => {
    const parlor = await startParlor();
    const { ann, bob, manager, db } = parlor;
    await record(parlor, ttt, [ann, bob], [ann]);
    await record(parlor, ttt, [ann, bob], [ann], { guildId: '7' });
    const { board } = await manager.command('parlor settings', { 'reset-leaderboards': true });
    await manager.click(board, 'Keep them');
    await manager.click(board, 'Reset leaderboards');
    expect(board.text).toContain('Tic-tac-toe: 2 members');
    const { permissions } = manager.member;
    manager.member.permissions = ann.member.permissions;
    expect((await manager.click(board, 'Reset them')).told).toContain('Manage Server');
    expect(await rows(db, 'standings')).toHaveLength(12);
    manager.member.permissions = permissions;
    await record(parlor, ttt, [ann, bob], [bob]);
    await manager.click(board, 'Reset them');
    expect(board.text).toContain('has changed since I asked');
    await manager.click(board, 'Reset them');
    expect(await rows(db, 'standings')).toMatchObject(Array(6).fill({ scope: '7' }));
    expect(await rows(db, 'totals')).toHaveLength(4);
  });
});

describe.each([
  ['words', file('a.txt', 'zebra\n'), file('b.txt', 'otter\nheron\n'), '2 words'],
  [
    'pack',
    file('a.csv', readFileSync('data/packs/marvel.csv')),
    file('b.csv', readFileSync('data/packs/farm.csv')),
    '24 entries',
  ],
])('/parlor %s', (kind, first, second, size) => {
  /** Says yes if it is asked. */
  async function run(player, verb, options) {
    const answer = await player.command(`parlor ${kind} ${verb}`, options);
    if (answer.board.labels.includes('Keep it')) await player.click(answer.board, 0);
    return answer.told;
  }

  test('replaces or removes only what a manager was shown and agreed to lose', async () => {
    const parlor = await startParlor();
    const { ann, manager } = parlor;
    const saved = () => rows(parlor.db, 'collections');
    const ask = async (verb, file) =>
      (await manager.command(`parlor ${kind} ${verb}`, { name: 'zoo', ...(file && { file }) })).board;
    await ask('add', second);
    const before = await saved();
    expect((await ask('add', second)).text).toContain('Saved');
    const [kept, lapsed] = [await ask('add', first), await ask('remove')];
    for (const { text } of [kept, lapsed]) expect(text).toContain(`lost for good:\n• **zoo** · ${size}`);
    await manager.click(kept, 'Keep it');
    await parlor.advance(3 * HOUR);
    await manager.click(lapsed, 'Remove it');
    expect([kept.text, lapsed.text]).toEqual([
      'Nothing was changed.',
      expect.stringContaining('an hour old'),
    ]);

    const [replace, remove] = [await ask('add', first), await ask('remove')];
    await parlor.restart();
    const { permissions } = manager.member;
    manager.member.permissions = ann.member.permissions;
    expect((await manager.click(replace, 'Replace it')).told).toContain('Manage Server');
    expect(await saved()).toEqual(before);
    manager.member.permissions = permissions;
    await manager.click(replace, 'Replace it');
    expect([replace.private, replace.text]).toEqual([true, expect.stringContaining('Replaced')]);
    await manager.click(remove, 'Remove it');
    expect(remove.text).toContain('has changed since I asked');
    expect(await saved()).toHaveLength(1);
    await manager.click(remove, 'Remove it');
    expect(await saved()).toEqual([]);
  });

  test('is for managers, one server at a time, with names in any case', async () => {
    const { ann, manager, discord } = await startParlor();
    expect(await run(manager, 'add', { name: ' My  *Zoo ', file: first })).toContain('Saved');
    expect(await run(manager, 'add', { name: 'MY *ZOO', file: second })).toContain('Replaced');
    expect(await run(manager, 'add', { name: 'my *zoo', file: file('c.txt', ' ') })).toContain('is empty');
    expect(await run(manager, 'list')).toContain(`**my \\*zoo** · ${size}\n1 of 25`);
    expect(await manager.suggestions(`parlor ${kind} remove`, 'name', 'Z')).toEqual([
      { name: 'my *zoo', value: 'my *zoo' },
    ]);

    expect(await ann.suggestions(`parlor ${kind} remove`, 'name')).toEqual([]);
    expect(await run(ann, 'add', { name: 'x', file: first })).toContain('Manage Server');
    expect(await run(ann, 'remove', { name: 'my *zoo' })).toContain('Manage Server');
    const elsewhere = manager.in(discord.addChannel({ guild: discord.addGuild() }));
    expect(await run(elsewhere, 'remove', { name: 'my *zoo' })).toContain('has no');
    expect(await run(manager, 'remove', { name: 'My *Zoo' })).toContain('Removed');
    expect(await run(manager, 'list')).toContain('yet');
  });

  test('holds 25, even when two are added at once, and can still replace one', async () => {
    const { manager, db, guild } = await startParlor();
    const saved = Array.from({ length: 24 }, (_, name) => ({
      guild_id: guild.id,
      kind,
      name: `${name}`,
      asset: 'a',
      entries: 1,
    }));
    await db.insertInto('collections').values(saved).execute();
    const told = await Promise.all(['x', 'y'].map((name) => run(manager, 'add', { name, file: second })));
    expect(told.filter((text) => text.includes('which is the limit'))).toHaveLength(1);
    expect(await run(manager, 'add', { name: '3', file: second })).toContain('Replaced');
    expect(await rows(db, 'collections')).toHaveLength(25);
  });
});

test('replacing a list does not disturb a game in play', async () => {
  const parlor = await startParlor();
  const { ann, manager } = parlor;
  await manager.command('parlor settings', { 'turn-time': '24h' });
  await manager.command('parlor words add', { name: 'zoo', file: file('a.txt', 'zebra\n') });
  const { board } = await ann.command('hangman', { list: 'Zoo' });
  const replace = await manager.command('parlor words add', { name: 'zoo', file: file('b.txt', 'otter\n') });
  await manager.click(replace.board, 'Replace it');
  await parlor.advance(2 * HOUR);
  await parlor.restart();
  await ann.click((await ann.command('game end')).board, 'Quit');
  expect(board.text).toMatch(/zebra/i);
});

test("/parlor channel gives a channel and its threads a language, and leaves the rest the server's", async () => {
  const { manager, ann, bob, discord, guild, channel } = await startParlor();
  const thread = discord.addChannel({ guild, parent: channel, type: ChannelType.PublicThread });
  const quitIn = async (player, place) => (await player.in(place).command('ttt')).board.labels.at(-2);
  await manager.in(thread).command('parlor channel', { language: 'de' });
  const labels = [
    await quitIn(ann, channel),
    await quitIn(ann, thread),
    await quitIn(ann, discord.addChannel({ guild })),
  ];
  expect(labels).toEqual(['Aufgeben', 'Aufgeben', 'Resign']);
  expect((await manager.command('parlor settings')).told).toContain(`<#${channel.id}> Deutsch`);
  await manager.command('parlor channel', { language: 'default' });
  expect(await quitIn(bob, channel)).toBe('Resign');
});
