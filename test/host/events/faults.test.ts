import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/core/time.js';
import { setAside } from '../../../src/store/sessions/sessions.js';
import { startParlor } from '../../support/parlor.js';
import { begun, gathered, watchTournament } from '../../support/tournament.js';

const trio = ({ ann, bob, cy }) => [ann, bob, cy];

const isPost = ({ method, path }) => method === 'POST' && /\/channels\/\d+\/messages$/.test(path);

/** A tournament of three whose first match meets `failure` on every try at posting it. */
async function startedThrough(parlor, failure) {
  const board = await gathered(parlor, trio(parlor));
  const mend = parlor.discord.fail(isPost, failure, 100);
  await parlor.manager.click(board, 'Start');
  return { mend, ...watchTournament(parlor, trio(parlor), board) };
}

test.each([30, 600])(
  'a match whose answer was lost is not posted twice, even by a new process %i s later',
  async (seconds) => {
    const parlor = await startParlor();
    const { mend, matches, win, board } = await startedThrough(parlor, { status: 502, applied: true });
    mend();
    await parlor.restart({ downtime: seconds * SECOND });
    await parlor.advance(SECOND);
    expect(matches()).toHaveLength(1);
    await win(matches()[0]);
    expect(board.text).toContain('1 of 2 matches');
  },
);

test('a match that could not be posted comes later, and its clock starts then', async () => {
  const parlor = await startParlor();
  const { mend, matches } = await startedThrough(parlor, { status: 503 });
  await parlor.advance(10 * MINUTE);
  expect(matches()).toEqual([]);
  mend();
  await parlor.advance(MINUTE);
  expect(matches()[0].text).toContain(`<t:${Math.ceil((parlor.clock.now() + MINUTE) / SECOND)}:R>`);
  await parlor.advance(59 * SECOND);
  const [match] = matches();
  expect(match.text).not.toContain('ran out of time');
  await parlor.advance(SECOND);
  expect(match.text).toContain('ran out of time');
});

test('nobody forfeits, and no lobby closes, while the bot is away', async () => {
  const parlor = await startParlor();
  const { board, matches } = await begun(parlor, trio(parlor));
  const elsewhere = parlor.ann.in(parlor.discord.addChannel({ guild: parlor.guild }));
  const lobby = (await elsewhere.command('tournament', { game: 'rps', 'starts-in': '5m' })).board;
  await parlor.restart({ downtime: 2 * HOUR });
  await parlor.advance(SECOND);
  await parlor.advance(MINUTE);
  expect([board.text.includes('0 of 2 matches'), matches().length]).toEqual([true, 1]);
  expect(lobby.labels).toContain('Join');
  for (const { text } of [lobby, matches()[0]])
    expect(text.match(/<t:(\d+):R>/)[1] * SECOND).toBeGreaterThan(parlor.clock.now());
});

test('a deleted board is posted again', async () => {
  const parlor = await startParlor();
  const { board, matches, win } = await begun(parlor, trio(parlor));
  parlor.discord.deleteMessage(board.id);
  await win(matches()[0]);
  const [again, ...more] = parlor.chat();
  expect([again.text.includes('1 of 2 matches'), more]).toEqual([true, []]);
  await win(matches()[0]);
  expect(again.text).toContain('🥇');
});

test('a match whose board is deleted comes back at any look, or soon by itself, five times', async () => {
  const parlor = await startParlor();
  const { ann, manager } = parlor;
  const { board, matches, playersOf, venue } = await begun(parlor, trio(parlor), { 'turn-time': '24h' });
  const [player] = playersOf(matches()[0]);
  const looks = [
    () => player.in(parlor.channel).click(board, 'My match'),
    () => manager.command('game list'),
    () => manager.in(venue()).command('game list'),
    () => ann.command('tournament'),
    () => parlor.advance(15 * MINUTE),
  ];
  for (const look of looks) {
    const { id } = matches()[0];
    parlor.discord.deleteMessage(id);
    expect((await look())?.told ?? '').not.toContain(id);
    expect([board.text.includes('0 of 2 matches'), matches().length]).toEqual([true, 1]);
  }
  parlor.discord.deleteMessage(matches()[0].id);
  await parlor.advance(15 * MINUTE);
  expect([board.text.includes('1 of 2 matches'), matches().length]).toEqual([true, 1]);
});

test('a look at a tournament whose own board was deleted links to a new one', async () => {
  const parlor = await startParlor();
  const { board } = await begun(parlor, trio(parlor));
  parlor.discord.deleteMessage(board.id);
  const { told } = await parlor.ann.command('game list');
  expect(told).toContain(parlor.chat().find(({ labels }) => labels.includes('My match')).id);
});

test('a locked channel makes the final and the champion’s message wait', async () => {
  const parlor = await startParlor();
  const { channel } = parlor;
  channel.botPermissions &= ~PermissionFlagsBits.CreatePublicThreads;
  const { board, matches, posts, win } = await begun(parlor, trio(parlor));
  const winWhileLocked = async (ms) => {
    channel.botPermissions &= ~PermissionFlagsBits.SendMessages;
    await win(matches()[0]);
    await parlor.advance(ms);
    const { text } = board;
    channel.botPermissions |= PermissionFlagsBits.SendMessages;
    await parlor.advance(2 * MINUTE);
    return text;
  };
  expect(await winWhileLocked(50 * MINUTE)).toContain('the next matches wait');
  expect(board.text).not.toContain('the next matches wait');
  await winWhileLocked(15 * SECOND);
  expect(posts().filter(({ text }) => text.includes('wins the tournament'))).toHaveLength(1);
});

test('a match whose row was set aside is played anew', async () => {
  const parlor = await startParlor();
  const { matches, win, board } = await begun(parlor, trio(parlor));
  const { id } = await parlor.db.selectFrom('sessions').select('id').executeTakeFirstOrThrow();
  await setAside(parlor.db, id, parlor.clock.now());
  await parlor.advance(5 * MINUTE);
  await win(matches().at(-1));
  expect(board.text).toContain('1 of 2 matches');
});

test('a deleted thread gives way to the channel, and a lock that lasts ends it', async () => {
  const parlor = await startParlor();
  const { board, venue, matches, win } = await begun(parlor, trio(parlor));
  parlor.discord.deleteChannel(venue());
  await parlor.advance(30 * SECOND);
  expect([venue(), matches().length]).toEqual([parlor.channel, 1]);
  parlor.channel.botPermissions &= ~PermissionFlagsBits.SendMessages;
  await win(matches()[0]);
  await parlor.advance(HOUR);
  expect(board.text).toContain('I can no longer post in this channel');
  expect(await parlor.db.selectFrom('seats').selectAll().execute()).toEqual([]);
});

test('an interaction that is delivered again does nothing', async () => {
  const parlor = await startParlor();
  const opened = await parlor.ann.command('tournament', { game: 'rps' });
  const joined = await parlor.bob.click(opened.board, 'Join');
  await parlor.bob.click(opened.board, 'Leave');
  for (const { interaction } of [opened, joined]) parlor.discord.redeliver(interaction);
  await parlor.cy.click(opened.board, 'Join');
  expect(opened.board.text).toContain('In so far (1 of 64)');
});

test('an event leaves no job behind, and no row after a week', async () => {
  const parlor = await startParlor();
  const { matches, win } = await begun(parlor, trio(parlor));
  while (matches().length > 0) await win(matches()[0]);
  await parlor.advance(7 * DAY + MINUTE);
  for (const table of ['events', 'event_members', 'due_jobs'])
    expect(await parlor.db.selectFrom(table).selectAll().execute()).toEqual([]);
});
