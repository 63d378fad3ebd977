import { expect, test } from 'vitest';
import { WEEK, weekStart } from '../../src/core/period.js';
import { MINUTE } from '../../src/core/time.js';
import { dice } from '../../src/games/dice/index.js';
import { ttt } from '../../src/games/ttt/index.js';
import { countEvent } from '../../src/store/records/activity.js';
import { startParlor } from '../support/parlor.js';
import { record, rows } from '../support/records.js';
import { begun } from '../support/tournament.js';
import { duel, giveUp, winFor } from '../support/ttt.js';

const tableOf = ({ text }) => text.split('```')[1].trim().split('\n');
const weeksOf = (board) =>
  tableOf(board)
    .slice(1)
    .map((line) => line.replace(/ +/g, ' '));

test('it counts members, those who came back, and games that are unranked, given up or in play', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, manager } = parlor;
  await winFor(ann, bob, await duel(parlor));
  await giveUp(bob, await duel(parlor));
  await bob.click((await ann.command('ttt', { opponent: bob })).board, 'Decline');
  await parlor.advance(2 * WEEK);
  await record(parlor, dice, [ann, cy], [cy], { seed: 1 });
  await record(parlor, dice, [ann, cy], [], { reason: 'stopped' });
  await record(parlor, dice, [bob, cy], [cy], { guildId: '7' });
  await duel({ ann, bob: cy });
  await bob.command('ttt', { opponent: manager });

  const { board } = await manager.command('parlor activity');
  expect(board.private).toBe(true);
  expect(weeksOf(board)).toEqual(['Jan 26 2 1 1/3', 'Jan 19 0 0 0/0', 'Jan 12 2 0 1/2']);
  expect(board.text).toMatch(/Tic-tac-toe · 1\/\*\*3\*\*\n.*Dice · 1\/\*\*2\*\*/);
  expect(board.message.embeds[0].image).toBeDefined();
  await manager.click(board, 'Show one kind, week by week', ['dice']);
  expect(weeksOf(board).slice(0, 3)).toEqual(['Jan 26 2 1 1/2', 'Jan 19 0 0 0/0', 'Jan 12 2 0 0/0']);
});

test("an event counts once, in the week that it began, and a member's board in it is no game", async () => {
  const parlor = await startParlor();
  const { ann, bob, db, clock, guild } = parlor;
  const race = { guildId: guild.id, kind: 'race', startedAt: clock.now() };
  await countEvent(db, race, 'started');
  await record(parlor, dice, [ann], [ann], { parent: { kind: 'race', id: 'r' }, counts: false });
  expect(await rows(db, 'results')).toEqual([]);
  await parlor.advance(WEEK);
  await countEvent(db, race, 'finished');
  const match = await record(parlor, ttt, [ann, bob], [ann], { parent: { kind: 'tournament', id: 't' } });
  expect(match.ratings[ann.id].after).toBe(1105);
  const { board } = await parlor.manager.command('parlor activity');
  expect(weeksOf(board).slice(0, 2)).toEqual(['Jan 19 2 1 1/1', 'Jan 12 1 0 1/1']);
  expect(board.text).toContain('Hangman races · 1/**1**');
  expect(board.text).not.toContain('Dice');
});

test('a match in play counts under its game, and a daily board in play does not', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, manager } = parlor;
  await begun(parlor, [ann, bob, cy, parlor.addPlayer('Di')]);
  await ann.command('daily');
  const { board } = await manager.command('parlor activity');
  expect(board.text).toContain('Tic-tac-toe · 0/**2**');
  expect(board.text).not.toContain('Hangman');
});

test('a week is deleted when it leaves the report, and its members are still known to come back', async () => {
  const parlor = await startParlor();
  const { ann, bob, db, clock, manager } = parlor;
  await record(parlor, dice, [ann, bob], [ann]);
  await parlor.advance(weekStart(clock.now()) + 12 * WEEK - MINUTE - clock.now());
  expect(weeksOf((await manager.command('parlor activity')).board).at(-1)).toBe('Jan 12 2 0 1/1');
  await parlor.advance(2 * MINUTE);
  expect([await rows(db, 'active_members'), await rows(db, 'game_counts')]).toEqual([[], []]);
  expect((await manager.command('parlor activity')).told).toContain('Nobody has played');
  await record(parlor, dice, [ann, manager], [ann]);
  expect(weeksOf((await manager.command('parlor activity')).board)[0]).toBe('Apr 6 2 1 1/1');
  expect((await ann.command('parlor activity')).told).toContain('Manage Server');
});

test('the table of a server with hundreds of games a week fits a phone in every language', async () => {
  const parlor = await startParlor();
  const { db, clock, guild, manager } = parlor;
  const week = weekStart(clock.now());
  const counts = {
    scope: guild.id,
    week_at: week,
    kind: 'ttt',
    started: 999,
    finished: 999,
    expires_at: week + WEEK,
  };
  await db.insertInto('game_counts').values(counts).execute();
  for (const locale of ['en-US', 'es-ES', 'pt-BR', 'de', 'fr']) {
    const reader = parlor.addPlayer('M', { locale, permissions: manager.member.permissions });
    const lines = tableOf((await reader.command('parlor activity')).board);
    expect(lines.filter((line) => line.length > 30)).toEqual([]);
  }
});
