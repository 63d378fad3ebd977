import { expect, test } from 'vitest';
import { ttt } from '../../../src/games/ttt/index.js';
import { readSession } from '../../../src/store/sessions/sessions.js';
import { startParlor } from '../../support/parlor.js';
import { record } from '../../support/records.js';
import { duel, squares } from '../../support/ttt.js';

const edits = (answers) =>
  answers
    .flatMap(({ interaction }) => interaction.requests)
    .filter(({ route, body }) => route === 'webhook-edit' || body.type === 7);

async function startHangman() {
  const parlor = await startParlor();
  const asked = await parlor.ann.command('hangman', { mode: 'set-word' });
  return { parlor, board: (await asked.submit({ word: 'relations' })).board };
}

test('both picks of a round, and every Join of a lobby, count from one view of the board', async () => {
  const { ann, bob, cy } = await startParlor();
  const { board } = await ann.command('rps', { opponent: bob, rounds: 1 });
  await bob.click(board, 'Accept');
  const seen = board.frozen();
  await ann.click(seen, 0);
  await bob.click(seen, 1);
  expect(board.labels).toEqual(['Rematch']);

  const { board: lobby } = await ann.command('dice', { players: 3 });
  const empty = lobby.frozen();
  for (const player of [bob, cy]) await player.click(empty, 'Join');
  expect(lobby.text).toContain('3 of 3');
});

test('while one edit is in flight a crowd is answered, and one more edit shows all its moves', async () => {
  const { parlor, board } = await startHangman();
  const seen = board.frozen();
  const held = parlor.discord.hold('callback');
  const first = parlor.bob.click(seen, 'R');
  await held.arrived;
  const crowd = Array.from({ length: 100 }, (_, at) =>
    parlor.addPlayer(`P${at}`).click(seen, 'RELAT'[at % 5]),
  );
  await Promise.all(crowd.map(({ pending }) => pending.interaction.answered));
  held.release();
  const answers = await Promise.all([first, ...crowd]);

  expect(answers.filter(({ told }) => told.includes('busy'))).toEqual([]);
  expect(answers.filter(({ told }) => told === '')).toHaveLength(5);
  expect(edits(answers)).toHaveLength(2);
  expect(board.text).toMatch(/R E L A T/);
  expect((await parlor.cy.click(board, 'I')).interaction.requests).toHaveLength(1);
});

test('a click on the board that an unanswered update made is one call, and a click on the old board waits', async () => {
  const { parlor, board } = await startHangman();
  const old = board.frozen();
  parlor.discord.fail('callback', { status: 502, applied: true });
  const retry = parlor.discord.hold('callback');
  const first = parlor.bob.click(board, 'R');
  await retry.arrived;
  const clicks = [];
  for (const [seen, letter] of [
    [old, 'E'],
    [board, 'L'],
  ]) {
    clicks.push(parlor.cy.clickInFlight(seen, letter).pending.interaction);
    await clicks.at(-1).answered;
  }
  retry.release();
  await first;
  expect(clicks.map(({ requests }) => requests.map(({ body }) => body.type))).toEqual([[6], [7]]);
  expect(board.text).toMatch(/R E L/);
  expect(parlor.takeRefusals().map(({ code }) => code)).toEqual([40060]);
});

test('a board that Discord has put back to an earlier edit is mended by the next click', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  const reverted = board.frozen();
  await parlor.ann.click(board, 4);
  expect(edits([await parlor.cy.clickInFlight(reverted, 0)])).toEqual([]);
  await parlor.advance(3000);
  expect(edits([await parlor.cy.clickInFlight(reverted, 0)])).toHaveLength(1);
  expect(edits([await parlor.cy.click(board, 0)])).toEqual([]);
});

test('a move made on the old board while it moves down shows on the new one', async () => {
  const parlor = await startParlor();
  const old = await duel(parlor);
  const held = parlor.discord.hold('callback');
  const moving = parlor.bob.click(old, 'Move down');
  await held.arrived;
  await parlor.ann.click(old, 4).pending.interaction.answered;
  held.release();
  expect(squares((await moving).board)).toBe('⬜⬜⬜⬜❌⬜⬜⬜⬜');
  expect(old.labels).toEqual([]);
});

test('an edit to a board whose id was never noted waits for the edit in flight', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('ttt');
  const { id } = await parlor.db.selectFrom('sessions').select('id').executeTakeFirstOrThrow();
  const session = await readSession(parlor.db, id);
  const held = parlor.discord.hold('callback');
  const move = parlor.ann.click(board, 4);
  await held.arrived;
  const reached = new Promise((resolve) => parlor.discord.on('request', resolve));
  const unnoted = { ...session.board, messageId: null };
  const edit = parlor.bot.host.channels.edit(session, unnoted, { content: 'Newer' }, session.revision + 2);
  await reached;
  held.release();
  await Promise.all([move, edit]);
  expect(board.text).toBe('Newer');
});

test("a server whose turns at the database are all taken holds up its own moves and no other's", async () => {
  const parlor = await startParlor();
  const { discord, ann, bob, guild } = parlor;
  const elsewhere = bob.in(discord.addChannel({ guild: discord.addGuild() }));
  const [here, there] = [(await ann.command('ttt')).board, (await elsewhere.command('ttt')).board];
  let finish = () => {};
  const slow = new Promise((resolve) => {
    finish = resolve;
  });
  for (let turn = 0; turn < 10; turn++) void parlor.bot.host.loads(guild.id, () => slow);
  const waiting = ann.click(here, 4);
  await elsewhere.click(there, 4).pending.interaction.answered;
  const meanwhile = [squares(here), squares(there)];
  finish();
  await waiting;
  expect([...meanwhile, squares(here)].map((shown) => shown.includes('❌'))).toEqual([false, true, true]);
});

test.each([
  ['privacy', 'Delete my data', 'Delete everything', 'I have deleted'],
  ['parlor settings', 'Reset leaderboards', 'Reset them', 'are empty'],
])('a double tap in /%s confirms nothing', async (command, ask, confirm, done) => {
  const parlor = await startParlor();
  const { ann, bob, manager } = parlor;
  await record(parlor, ttt, [ann, bob], [ann]);
  const { board } = await manager.command(command);
  await manager.click(board, ask);
  await manager.tap(board, confirm);
  expect(board.labels).toContain(confirm);
  await manager.click(board, confirm);
  expect(board.text).toContain(done);
});
