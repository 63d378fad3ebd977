import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { builtIn } from '../../../src/games/hangman/words/built-in.js';
import { runJob } from '../../../src/host/timers/due-jobs.js';
import { startParlor } from '../../support/parlor.js';
import { advanceTo, play, stamp, wordIn } from './support.js';

/** It is noon UTC on Wednesday, 14 January. */
async function withPost(options = {}) {
  const parlor = await startParlor();
  const { told } = await parlor.manager.command('parlor daily', { channel: parlor.channel, ...options });
  return Object.assign(parlor, { told });
}

const settingsOf = async ({ manager }) => (await manager.command('parlor settings')).told;

test("it tells yesterday's word, who was best and the streak, pings nobody, and has Play", async () => {
  const parlor = await withPost({ time: '8:30', 'time-zone': 'berlin' });
  expect(parlor.told).toContain(`at 08:30, next ${stamp('2026-01-15T07:30Z')}`);
  await play(parlor, parlor.addPlayer('@everyone'), 1);
  await play(parlor, parlor.bob, 1);
  await play(parlor, parlor.cy, 6);
  const word = await wordIn(parlor);
  await advanceTo(parlor, '2026-01-15T07:29:58Z');
  expect(parlor.chat()).toEqual([]);
  await parlor.advance(2 * SECOND);
  const [post] = parlor.chat();
  expect(post.text).toContain(`Yesterday's English word: **${word}**`);
  expect(post.text).toContain(/^[\w ]*/.exec(builtIn().list.entries.get(word).definition)[0]);
  expect(post.text).toMatch(/Solved by 2 of 3.\n🏆 Best, with ..5.. points: .*Bob/);
  expect(post.text).toContain("This server's streak: **1 day**");
  expect(post.message.pinged).toEqual([]);
  const { board } = await parlor.ann.click(post, 'Play');
  expect([board.private, board.labels.includes('Hint')]).toEqual([true, true]);
});

test('it is off until a channel is given, and can be turned off', async () => {
  const parlor = await startParlor();
  const { manager, channel } = parlor;
  const { told } = await manager.command('parlor daily', { 'time-zone': 'Asia/Tokyo' });
  expect(told).toContain(`The next word comes ${stamp('2026-01-14T15:00Z')}`);
  expect(told).toContain('Morning post: off');
  await parlor.advance(DAY);
  await manager.command('parlor daily', { channel });
  await manager.command('parlor daily', { off: true });
  await parlor.advance(DAY);
  expect(parlor.chat()).toEqual([]);
  expect(await parlor.db.selectFrom('due_jobs').selectAll().execute()).toEqual([]);
});

test('a place with several zones saves nothing until one is picked, and then all that was given', async () => {
  const parlor = await startParlor();
  const { manager, channel } = parlor;
  const { board } = await manager.command('parlor daily', { channel, time: '8pm', 'time-zone': 'Portland' });
  expect(board.controls[0].options.map(({ description }) => description.replace(/\s/g, ' '))).toEqual([
    'Wednesday 4:00 AM',
    'Wednesday 7:00 AM',
  ]);
  expect(await settingsOf(parlor)).toMatch(/Time zone: UTC.*\nMorning post: off/);
  await manager.click(board, 0, ['America/New_York']);
  expect(board.text).toContain(`at 20:00, next ${stamp('2026-01-15T01:00Z')}`);
});

test.each([
  ['Los Angeles', 'Tokyo', '9:00', '2026-01-15T08:00Z'],
  ['UTC', 'Mumbai', '1:00', '2026-01-15T00:00Z'],
  ['UTC', 'Berlin', '9:00', '2026-01-15T08:00Z'],
  ['Honolulu', 'Kiritimati', '23:30', '2026-01-15T10:00Z'],
  ['Pago Pago', 'Kiritimati', '23:30', '2026-01-16T09:30Z'],
  ['Tokyo', 'San Francisco', '9:00', '2026-01-14T17:00Z'],
])(
  'after a move from %s to %s, a post for %s is promised for %s and comes then',
  async (from, to, time, at) => {
    const parlor = await withPost({ 'time-zone': from });
    await play(parlor, parlor.ann, 1);
    const { told } = await parlor.manager.command('parlor daily', { 'time-zone': to, time });
    expect(told).toContain(`next ${stamp(at)}`);
    await parlor.advance(Date.parse(at) - 2 * SECOND - parlor.clock.now());
    expect(await settingsOf(parlor)).toContain(`next ${stamp(at)}`);
    expect(parlor.chat()).toEqual([]);
    await parlor.advance(2 * SECOND);
    expect(parlor.chat()).toHaveLength(1);
  },
);

test('a wrong time or zone changes nothing, and zones are suggested', async () => {
  const parlor = await withPost({ time: '25:00' });
  const { manager } = parlor;
  expect(parlor.told).toContain("`25:00` isn't a time of day");
  expect((await manager.command('parlor daily', { 'time-zone': 'Narnia123' })).told).toContain(
    "I don't know",
  );
  expect(await settingsOf(parlor)).toMatch(/Time zone: UTC.*\nMorning post: off/);
  expect(await manager.suggestions('parlor daily', 'time-zone', 'são p')).toContainEqual({
    name: 'Sao Paulo, Brazil · America/Sao Paulo',
    value: 'America/Sao_Paulo',
  });
});

test('a long outage leaves one post, and a later time on the same day gives no second', async () => {
  const parlor = await withPost();
  await parlor.restart({ downtime: 3 * DAY });
  for (let polls = 0; polls < 3; polls++) await parlor.advance(MINUTE);
  await parlor.manager.command('parlor daily', { time: '13:00' });
  await parlor.advance(2 * HOUR);
  expect(parlor.chat().map(({ text }) => text)).toEqual([
    expect.stringContaining('2026-01-17\nNobody played'),
  ]);
  await parlor.restart({ downtime: 2 * DAY - 4 * HOUR });
  await parlor.advance(SECOND);
  expect(parlor.chat()).toHaveLength(1);
  await parlor.advance(3 * HOUR);
  expect(parlor.chat()).toHaveLength(2);
});

test.each([
  ['was posted', true],
  ['was not posted', false],
])('a post that was cut off and %s is up once after an outage', async (_, applied) => {
  const parlor = await withPost();
  const { discord } = parlor;
  const recover = discord.fail('channel-send', { status: 502, applied }, 99);
  await advanceTo(parlor, '2026-01-15T09:00Z');
  recover();
  expect(parlor.chat()).toHaveLength(Number(applied));
  for (let count = 0; count < 120; count++) parlor.ann.say('Good morning');
  await parlor.restart({ downtime: 3 * HOUR });
  await parlor.advance(SECOND);
  expect(parlor.chat().filter(({ labels }) => labels.includes('Play'))).toHaveLength(1);
});

test('a second process that takes over a slow post adds none', async () => {
  const parlor = await withPost();
  const held = parlor.discord.hold('channel-send');
  parlor.clock.advance(21 * HOUR);
  await held.arrived;
  const job = await parlor.db.selectFrom('due_jobs').selectAll().executeTakeFirstOrThrow();
  const looked = parlor.discord.hold('channel-history');
  const second = runJob(parlor.bot.host, job);
  await looked.arrived;
  looked.release();
  held.release();
  await second;
  await parlor.advance(MINUTE);
  expect(parlor.chat()).toHaveLength(1);
});

test.each([
  ['does not exist', '2026-03-28T12:00Z', ['2026-03-29T01:30Z', '2026-03-30T00:30Z']],
  ['comes twice', '2026-10-24T12:00Z', ['2026-10-25T00:30Z', '2026-10-26T01:30Z']],
])('a time that %s has one post', async (_, start, times) => {
  const parlor = await startParlor();
  await advanceTo(parlor, start);
  await parlor.manager.command('parlor daily', {
    channel: parlor.channel,
    time: '2:30',
    'time-zone': 'Europe/Berlin',
  });
  for (let halfHours = 0; halfHours < 80; halfHours++) await parlor.advance(30 * MINUTE);
  expect(parlor.chat().map(({ message }) => message.createdAt)).toEqual(times.map(Date.parse));
});

test('after a move east it waits until the word that it tells is out of play', async () => {
  const parlor = await startParlor();
  await parlor.ann.command('daily');
  await parlor.manager.command('parlor daily', { channel: parlor.channel, time: '7', 'time-zone': 'Tokyo' });
  await advanceTo(parlor, '2026-01-14T22:00Z');
  expect(parlor.chat()).toEqual([]);
  await advanceTo(parlor, '2026-01-15T00:00Z');
  expect(parlor.chat()[0].text).toContain(await wordIn(parlor));
});

test.each([
  ['UTC', '9:00', '2026-01-19'],
  ['America/Los_Angeles', '20:00', '2026-01-19'],
  ['Asia/Tokyo', '7:00', '2026-01-20'],
])("in %s at %s, last week's podiums come on %s alone", async (zone, time, date) => {
  const parlor = await withPost({ time, 'time-zone': zone });
  await play(parlor, parlor.ann);
  for (let steps = 0; steps < 32; steps++) await parlor.advance(6 * HOUR);
  const posts = parlor.chat().filter(({ text }) => text.includes("Last week's podiums"));
  expect(posts.map(({ text }) => text)).toEqual([
    expect.stringMatching(new RegExp(`${date}.*🥇.*Ann.*6.*points`, 's')),
  ]);
});

test('the settings say when the channel is closed or gone', async () => {
  const parlor = await withPost();
  const { channel } = parlor;
  channel.botPermissions &= ~PermissionFlagsBits.SendMessages;
  await parlor.advance(DAY);
  expect(await settingsOf(parlor)).toContain('That channel is closed to me');
  channel.botPermissions |= PermissionFlagsBits.SendMessages;
  await parlor.advance(DAY);
  expect(parlor.chat()).toHaveLength(1);
  expect(await settingsOf(parlor)).not.toContain('⚠️');
  const manager = parlor.manager.in(parlor.discord.addChannel({ guild: parlor.guild }));
  parlor.discord.deleteChannel(channel);
  expect(await settingsOf({ manager })).toContain('That channel is gone');
});
