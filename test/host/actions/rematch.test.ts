import { expect, test } from 'vitest';
import { ok } from '../../../src/core/result.js';
import { MINUTE } from '../../../src/core/time.js';
import { ttt } from '../../../src/games/ttt/index.js';
import { saveBookkeeping } from '../../../src/host/session/commit.js';
import { readSession } from '../../../src/store/sessions/sessions.js';
import { file, startParlor } from '../../support/parlor.js';
import { rows } from '../../support/records.js';
import { duel, giveUp } from '../../support/ttt.js';

async function startRace(parlor, ...others) {
  const { board } = await parlor.ann.command('dice', { players: others.length + 1, goal: 500, seed: 1 });
  for (const player of others) await player.click(board, 'Join');
  await parlor.ann.click(board, 'Start');
  return board;
}

test('Rematch on an earlier board of a series carries its latest score, and alternates from its latest game', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  const first = await duel(parlor);
  await giveUp(bob, first);
  const { board: second } = await ann.click(first, 'Rematch');
  await bob.click(second, 'Accept');
  await giveUp(bob, second);
  const { board: third } = await ann.click(first, 'Rematch');
  expect(third.text).toContain('Series: Ann 2 · Bob 0');
  await bob.click(third, 'Accept');
  expect([first, second, third].map(({ text }) => /❌ (\w+)/.exec(text)[1])).toEqual(['Ann', 'Bob', 'Ann']);
});

test('Rematch starts a game though the old one is written to at the same moment', async () => {
  const meanwhile = [];
  const replay = async (options) => {
    await meanwhile.pop()?.();
    return ok({ options });
  };
  const parlor = await startParlor({ games: [{ ...ttt, replay }] });
  const first = await duel(parlor);
  await giveUp(parlor.bob, first);
  const [{ id }] = await rows(parlor.db, 'sessions');
  meanwhile.push(async () => saveBookkeeping(parlor.bot.host, await readSession(parlor.db, id), {}));
  const { board } = await parlor.ann.click(first, 'Rematch');
  expect([meanwhile, board.text]).toEqual([[], expect.stringContaining('Series: Ann 1 · Bob 0')]);
  expect(await rows(parlor.db, 'sessions')).toHaveLength(2);
});

test("a lobby's Rematch asks the other racers", async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const race = await startRace(parlor, bob, cy);
  for (const player of [bob, cy]) await giveUp(player, race);
  const { board } = await ann.click(race, 'Rematch');
  expect(board.message.pinged.toSorted()).toEqual([bob.id, cy.id].sort());
  await bob.click(board, 'Join');
  expect(board.message.content).toBe(`<@${cy.id}>, another game?`);
});

test('a lapsed challenge keeps its names', async () => {
  const parlor = await startParlor();
  const { board } = await parlor.ann.command('ttt', { opponent: parlor.bob });
  await parlor.advance(2 * MINUTE);
  expect(board.text).toContain('**Ann** challenged **Bob**.\n⌛');
});

test('ending a challenge for a new game asks again if it has been accepted meanwhile', async () => {
  const { ann, bob } = await startParlor();
  const { board: challenge } = await ann.command('ttt', { opponent: bob });
  const { board: prompt } = await ann.command('ttt', { level: 'easy' });
  await bob.click(challenge, 'Accept');
  await ann.click(prompt, 'End it and start anew');
  expect(prompt.text).toContain('counts as resigning');
  expect(challenge.text).toContain('to move');
  await ann.click(prompt, 'End it and start anew');
  expect(challenge.text).toContain('**Ann** resigned');
});

test('a racer who resigns out of turn gives the idle one no more time, and can then stop the race as a moderator', async () => {
  const parlor = await startParlor();
  const { bob, manager } = parlor;
  const race = await startRace(parlor, bob, manager);
  const deadline = () => /<t:\d+:R> \(<t:\d+:t>\)/.exec(race.text)[0];
  const before = deadline();
  await parlor.advance(MINUTE);
  await giveUp(manager, race);
  expect(deadline()).toBe(before);
  const { told } = await bob.command('game list');
  expect(told).toContain('Ann and Bob\n-# Waiting for Ann');
  await manager.click((await manager.command('game end')).board, 'End it');
  expect(race.text).toContain('**Max** ended this game');
});

test('a refusal names a button as the board labels it', async () => {
  const { ann, manager, addPlayer } = await startParlor();
  await manager.command('parlor channel', { language: 'de' });
  const french = addPlayer('Fleur', { locale: 'fr' });
  const { board } = await french.command('ttt', { opponent: ann });
  const [accept, , cancel] = board.labels;
  expect(cancel).toBe('Zurückziehen');
  expect((await french.click(board, accept)).told).toMatch(/^Tu ne peux pas.*\*\*Zurückziehen\*\*/);
});

test("a member's uploads are kept within a quota, the oldest finished going first", async () => {
  const parlor = await startParlor();
  const { ann, db } = parlor;
  const start = async (word) =>
    (await ann.command('hangman', { mode: 'solo', words: file('a.txt', word) })).board;
  const fatten = () =>
    db
      .updateTable('uploads')
      .set({ bytes: 2 * 2 ** 20 })
      .execute();
  const boards = [];
  for (const word of ['walrus', 'badger', 'ferret']) {
    boards.push(await start(word));
    await giveUp(ann, boards.at(-1), 'Quit');
    await fatten();
  }
  expect([(await rows(db, 'uploads')).length, (await rows(db, 'assets')).length]).toEqual([2, 2]);
  expect((await ann.click(boards[0], 'Play again')).told).toContain('no longer have it');

  for (const board of boards.slice(1)) {
    const { board: again } = await ann
      .in(parlor.discord.addChannel({ guild: parlor.guild }))
      .command('hangman', { words: file('a.txt', board === boards[1] ? 'badger' : 'ferret') });
    expect(again.labels).toContain('Solve');
    await fatten();
  }
  expect((await start('weasel')).text).toContain('already fill the 4 MiB');
});

test("a lobby's rematch stops asking a member who has had their data deleted", async () => {
  const { ann, bob } = await startParlor();
  const { board } = await ann.command('dice', { players: 2 });
  await bob.click(board, 'Join');
  await ann.click(board, 'Start');
  await bob.click((await bob.click(board, 'Resign')).board, 'Resign');
  const { board: next } = await ann.click(board, 'Rematch');
  const { board: privacy } = await bob.command('privacy');
  await bob.click(privacy, 1);
  await bob.click(privacy, 0);
  expect(next.text).not.toContain('<@');
});
