import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { dice } from '../../src/games/dice/index.js';
import { ttt } from '../../src/games/ttt/index.js';
import { startParlor } from '../support/parlor.js';
import { record } from '../support/records.js';

const start = () => startParlor({ games: [ttt, dice] });

/** Twelve members with two wins at dice, behind Bob's three and ahead of Ann's one. */
async function crowded() {
  const parlor = await start();
  const crowd = Array.from({ length: 12 }, (_, index) => parlor.addPlayer(`P${index}`));
  for (const winners of [[parlor.bob], [parlor.bob, ...crowd], [parlor.bob, parlor.ann, ...crowd]]) {
    await record(parlor, dice, winners, winners, { seating: { kind: 'channel' } });
  }
  return parlor;
}

test('it pages, equal scores share a place, and your own is shown', async () => {
  const { ann } = await crowded();
  const { board } = await ann.command('leaderboard');
  const first = board.text;
  expect(first).toContain('🥇 Bob · **3** wins');
  expect(first).toContain('**Ann** is **#14**, with **1** win.');
  expect(first).toContain('Page 1 of 2');
  await ann.click(board, 'Next');
  expect(board.text).toContain('**#14** **Ann** · **1** win');
  expect(new Set(`${first}${board.text}`.match(/🥈 P\d+/g)).size).toBe(12);
  expect(board.controls.filter(({ disabled }) => disabled).map(({ label }) => label)).toEqual(['Next']);
  await ann.click(board, 'Previous');
  expect(board.text).toBe(first);
});

test("another member's click gets them a private copy", async () => {
  const { ann, cy } = await crowded();
  const { board } = await ann.command('leaderboard');
  const { board: copy } = await cy.click(board, 'Next');
  expect([copy.private, board.text.includes('Page 1')]).toEqual([true, true]);
  expect(copy.text).toContain("**Cy** isn't on this leaderboard");
  await cy.click(copy, 'Previous');
  expect(copy.text).toContain('Page 1');
});

test('each game, period and server has its own, under the latest names, shown literally', async () => {
  const parlor = await start();
  const { ann, bob, discord } = parlor;
  await record(parlor, ttt, [ann, bob], [ann]);
  await parlor.advance(7 * DAY);
  bob.member.name = '_a*b_';
  await bob.command('leaderboard');
  const { board } = await ann.command('leaderboard', { game: 'ttt', period: 'month' });
  expect(board.text).toContain('🥇 **Ann** · **1,105** (1 game)\n🥈 \\_a\\*b\\_ · **895**');
  await ann.click(board, 'This week');
  expect(board.text).toContain('Nobody is on');
  await ann.click(board, 'All time');
  expect(board.text).toContain('1,105');
  await ann.click(board, 'Another game', ['dice']);
  expect(board.text).toMatch(/^🎲.*All time\nNobody is on/);
  const other = discord.addChannel({ guild: discord.addGuild() });
  expect((await ann.in(other).command('leaderboard', { game: 'ttt' })).board.text).toContain('Nobody is on');
});

test('with leaderboards off, none is shown and nothing is ranked', async () => {
  const parlor = await start();
  const { ann, bob, manager } = parlor;
  const { board } = await ann.command('leaderboard');
  await manager.command('parlor settings', { leaderboards: false });
  expect((await record(parlor, ttt, [ann, bob], [ann])).ratings).toEqual({});
  expect((await ann.command('leaderboard')).told).toContain('Leaderboards are off');
  expect((await ann.click(board, 'This week')).told).toContain('Leaderboards are off');
  await manager.command('parlor settings', { leaderboards: true });
  expect((await ann.command('leaderboard')).board.text).toContain('Nobody is on');
  expect((await ann.command('stats')).board.text).toContain('won **1**');
});
