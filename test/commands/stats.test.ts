import { expect, test } from 'vitest';
import { ttt } from '../../src/games/ttt/index.js';
import { addTournamentWin } from '../../src/store/records/results.js';
import { startParlor } from '../support/parlor.js';
import { record } from '../support/records.js';
import { giveUp } from '../support/ttt.js';

const statsOf = async (player, options) => (await player.command('stats', options)).board.text;

test('totals, streaks and head-to-heads, with games against the computer apart', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy } = parlor;
  for (const winners of [[ann], [ann], [], [bob], [ann]]) await record(parlor, ttt, [ann, bob], winners);
  const { board } = await ann.command('ttt');
  await ann.click(board, 0);
  await giveUp(ann, board);

  const own = await statsOf(ann);
  expect(own).toContain('Tic-tac-toe\nPlayed 5 · won **3** · lost 1 · drawn 1\nWins in a row: 1 (best 2)');
  expect(own).toContain('against Parlor\nPlayed 1 · won **0** · lost 1 · drawn 0\n');
  expect(await statsOf(ann, { member: bob })).toContain(
    'Ann against Bob\n❎ Tic-tac-toe\nPlayed 5 · won **3** · lost 1',
  );
  expect(await statsOf(bob, { member: ann })).toContain(
    'Bob against Ann\n❎ Tic-tac-toe\nPlayed 5 · won **1** · lost 3',
  );
  expect(await statsOf(cy, { member: ann })).toContain('No games against each other');
});

test('each server has its own, and outside one only your own are shown', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, discord } = parlor;
  const [other, dm] = [discord.addChannel({ guild: discord.addGuild() }), discord.addChannel()];
  await record(parlor, ttt, [ann, bob], [ann]);
  expect(await statsOf(ann.in(other))).toContain('No games on record');
  expect(await statsOf(ann.in(other), { member: bob })).not.toContain('Played');
  expect(await statsOf(ann.in(dm))).toContain('No games on record');
  await record(parlor, ttt, [ann, bob], [bob], { guildId: null });
  expect(await statsOf(ann.in(dm))).toContain('Played 1 · won **0**');
  expect(await statsOf(cy.in(dm), { member: ann })).not.toContain('Played');
});

test('Parlor and other bots have no record', async () => {
  const { ann, discord, addPlayer } = await startParlor();
  expect((await ann.command('stats', { member: discord.bot })).told).toContain('no record of my own');
  expect((await ann.command('stats', { member: addPlayer('Bot', { bot: true }) })).told).toContain(
    'Other bots',
  );
});

test("tournament wins are shown by game, and only this server's", async () => {
  const { ann, db, guild } = await startParlor();
  for (const game of ['ttt', 'dice', 'ttt']) await addTournamentWin(db, guild.id, ann.id, game);
  await addTournamentWin(db, '7', ann.id, 'rps');
  const { text } = (await ann.command('stats')).board;
  expect(text).toContain('Tournaments won');
  expect(text).toContain('Tic-tac-toe · **2**');
  expect(text).toContain('Dice · **1**');
  expect(text).not.toMatch(/Rock|No games/);
});
