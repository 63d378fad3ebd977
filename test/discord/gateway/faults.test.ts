import { ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../src/core/time.js';
import { BOT_PERMISSIONS } from '../../../src/playground/emulator/index.js';
import { startParlor } from '../../support/parlor.js';
import { duel, giveUp, squares, winFor } from '../../support/ttt.js';

const routes = ({ interaction }) => interaction.requests.map(({ route, status }) => `${route} ${status}`);
const count = ({ discord }, name) => discord.requests.filter(({ route }) => route === name).length;

describe('when an answer fails', () => {
  test.each([
    ['a rate limit', { retryAfter: 0.001 }],
    ['a 5xx', { status: 503 }],
    ['a dropped connection', { drop: true }],
  ])('after %s it is sent again', async (_, failure) => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    parlor.discord.fail('callback', failure);
    expect(routes(await parlor.ann.click(board, 4))).toHaveLength(2);
    expect(squares(board)).toBe('⬜⬜⬜⬜❌⬜⬜⬜⬜');
  });

  test.each([
    { status: 502, applied: true },
    { drop: true, applied: true },
  ])('but had gone through (%o), there is one board, and the bot can find it', async (failure) => {
    const parlor = await startParlor();
    parlor.discord.fail('callback', failure);
    const { board } = await parlor.ann.command('ttt');
    expect(parlor.takeRefusals().map(({ code }) => code)).toEqual([40060]);
    expect(parlor.chat()).toHaveLength(1);
    await parlor.advance(HOUR);
    expect(board.text).toContain('ran out of time');
  });

  test('because the 3 seconds were missed, the move is shown through the channel', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    parlor.discord.fail('callback', { code: 10062 });
    const { pending } = parlor.ann.click(board, 4);
    await parlor.until(() => pending.interaction.requests.length > 0);
    expect(routes(pending)).toEqual(['callback 404']);
    expect(squares(board)).toContain('❌');
  });

  test('because the board cannot be edited, the member hears that the move is saved', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    parlor.discord.fail('callback', { code: 50083 });
    expect((await parlor.ann.click(board, 4)).told).toContain('what you did is saved');
    expect(squares((await parlor.ann.command('game show')).board)).toBe('⬜⬜⬜⬜❌⬜⬜⬜⬜');
  });

  test('to repaint a board, a refused click hears only why it was refused', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    const stale = board.frozen();
    await parlor.ann.click(board, 4);
    await parlor.advance(3000);
    parlor.discord.fail('callback', { code: 50083 });
    expect((await parlor.ann.clickInFlight(stale, 0)).told).toMatch(/^The board changed[^\n]*$/);
  });

  test('for a new board, the member hears so and its seat is free', async () => {
    const parlor = await startParlor();
    parlor.discord.fail('callback', { code: 50013 });
    expect((await parlor.ann.command('hangman')).told).toContain("didn't take my reply");
    expect((await parlor.bob.command('hangman', { lives: 3 })).board.labels).toContain('Solve');
  });

  test("because of a server's filter, an edit goes again without members' words", async () => {
    const parlor = await startParlor();
    const rude = parlor.addPlayer('Rude');
    const { board } = await rude.command('ttt');
    parlor.discord.fail('callback', { code: 200000 });
    await rude.click(board, 4);
    expect(board.text).toContain('filter blocked');
    expect(board.text).not.toContain('Rude');
    expect(board.labels).toContain('Resign');
  });
});

describe('when an edit fails', () => {
  test('with a dead token, the channel is tried once', async () => {
    const parlor = await startParlor();
    const { board, interaction } = await parlor.ann.command('ttt');
    parlor.discord.expireToken(interaction);
    await parlor.advance(10 * MINUTE);
    expect(board.text).toContain('ran out of time');
    expect([count(parlor, 'webhook-edit'), count(parlor, 'channel-edit')]).toEqual([1, 1]);
  });

  test.each([
    ['permissions are lost', (_, thread) => Object.assign(thread, { botPermissions: 0n })],
    ['the thread is archived', (_, thread) => Object.assign(thread, { archived: true })],
    ['the channel is deleted', ({ discord }, thread) => discord.deleteChannel(thread)],
    ['the board is deleted', ({ discord }, _, board) => discord.deleteMessage(board.id)],
  ])('since %s, the game ends all the same and nothing is retried', async (_, mishap) => {
    const parlor = await startParlor();
    const thread = parlor.discord.addChannel({
      guild: parlor.guild,
      parent: parlor.channel,
      type: ChannelType.PublicThread,
    });
    const { board } = await parlor.ann.in(thread).command('ttt');
    mishap(parlor, thread, board);
    await parlor.advance(HOUR);
    await parlor.advance(HOUR);
    const routes = parlor.takeRefusals().map(({ request }) => request.route);
    expect([routes.length > 0, routes]).toEqual([true, [...new Set(routes)]]);
    expect(await parlor.db.selectFrom('seats').selectAll().execute()).toEqual([]);
  });

  test('every time in mid-game, the bot lives and both members can play elsewhere', async () => {
    const parlor = await startParlor();
    const { ann, bob, discord } = parlor;
    const board = await duel(parlor);
    const mend = discord.fail(() => true, { code: 50013 }, 1000);
    const { pending } = ann.click(board, 4);
    await parlor.until(() => pending.interaction.requests.length > 0);
    await parlor.advance(3 * MINUTE);
    mend();
    const elsewhere = await duel({ ann: ann.in(discord.addChannel({ guild: parlor.guild })), bob });
    await winFor(ann, bob, elsewhere);
    expect(elsewhere.text).toContain('**Ann** wins');
    await giveUp(bob, board);
    expect(board.text).toContain('**Bob** resigned');
  });
});

describe('a picture', () => {
  async function won(parlor) {
    const board = await duel(parlor);
    await winFor(parlor.ann, parlor.bob, board);
    expect(board.text).toContain('**Ann** wins');
    return board;
  }

  test('is left out without permission to attach it', async () => {
    const parlor = await startParlor();
    parlor.channel.botPermissions = BOT_PERMISSIONS & ~PermissionFlagsBits.AttachFiles;
    expect((await won(parlor)).files).toEqual([]);
  });

  test('that Discord refuses leaves the text', async () => {
    const parlor = await startParlor();
    parlor.discord.fail(({ body }) => body?.data?.attachments?.length > 0, { code: 40005 });
    expect((await won(parlor)).message.embeds[0].image).toBeUndefined();
  });

  test.each([400001, 20009])('in a server that answers uploads with %i leaves the text', async (code) => {
    const parlor = await startParlor();
    parlor.guild.uploadError = code;
    expect((await won(parlor)).files).toEqual([]);
    expect((await parlor.ann.command('hangman')).board.labels).toContain('Solve');
    expect(new Set(parlor.takeRefusals().map((refusal) => refusal.code))).toEqual(new Set([code]));
  });
});

test('no token reaches the log when requests fail', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('ttt');
  parlor.discord.fail('callback', { code: 50035 });
  const { pending } = parlor.ann.click(board, 4);
  await parlor.until(() => pending.interaction.requests.length > 0);
  expect(parlor.takeErrors()).toMatchObject([{ err: { code: '50035' } }]);
  for (const token of [pending.interaction.token, parlor.discord.token])
    expect(parlor.logged.join()).not.toContain(token);
});
