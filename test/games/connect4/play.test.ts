import { expect, test } from 'vitest';
import { startParlor } from '../../support/parlor.js';
import { begun } from '../../support/tournament.js';
import { inlineWorkers } from '../../support/workers.js';

async function winFor(first, second, board) {
  for (let turn = 0; turn < 7; turn++)
    await (turn % 2 === 0 ? first.click(board, 0) : second.click(board, 1));
}

test('a game between members is rated, and takes no level', async () => {
  const { ann, bob } = await startParlor();
  expect((await ann.command('connect4', { opponent: bob, level: 'hard' })).told).toContain('`level`');
  const { board } = await ann.command('connect4', { opponent: bob });
  await bob.click(board, 'Accept');
  await winFor(ann, bob, board);
  expect(board.text).toContain('Ann: rating 1,000 → 1,105');
});

test("hard thinks on a worker, answers in the move's one update, and holds up no other game", async () => {
  let letThink = () => {};
  const held = new Promise((resolve) => {
    letThink = resolve;
  });
  const think = (...args) => held.then(() => inlineWorkers.think(...args));
  const { ann, bob, discord } = await startParlor({ workers: { ...inlineWorkers, think } });
  const { board: hard } = await ann.command('connect4', { level: 'hard' });
  const { board: normal } = await bob.command('connect4');
  const slow = ann.click(hard, 3);
  const quick = bob.click(normal, 3);
  await quick.pending.interaction.answered;
  expect([normal.text.includes('Parlor played'), hard.text.includes('Parlor played')]).toEqual([true, false]);
  const before = discord.requests.length;
  letThink();
  await Promise.all([slow, quick]);
  expect(hard.text).toContain('Parlor played');
  expect(discord.requests.length - before).toBe(1);
});

test('a tournament of it has a champion', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  const { board, matches, playersOf } = await begun(parlor, [ann, bob, cy], { game: 'connect4' });
  while (matches().length > 0) await winFor(...playersOf(matches()[0]), matches()[0]);
  expect(board.text).toMatch(/Connect Four tournament.*🥇/s);
});
