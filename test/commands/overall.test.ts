import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time.js';
import { dice } from '../../src/games/dice/index.js';
import { rps } from '../../src/games/rps/index.js';
import { ttt } from '../../src/games/ttt/index.js';
import { addOverallPlaces } from '../../src/host/records/overall.js';
import { readPersonal } from '../../src/store/privacy/personal.js';
import { removeStandings } from '../../src/store/records/standings.js';
import { startParlor } from '../support/parlor.js';
import { deleteData } from '../support/privacy.js';
import { record, rows, tablesWith } from '../support/records.js';
import { duel, winFor } from '../support/ttt.js';

/** A plug-in that declares no ranking. */
const plugin = { rules: { id: 'nim' } };

const play = (parlor, game, players, winners, more = {}) =>
  record(parlor, game, players, winners, { movers: players.map(({ id }) => id), ...more });

async function points({ db }) {
  const names = new Map((await rows(db, 'members')).map((row) => [row.member_id, row.name]));
  const standings = (await rows(db, 'standings')).filter(({ game }) => game === 'overall');
  return Object.fromEntries(standings.map((row) => [names.get(row.member_id), row.score]));
}

async function nextSeason({ clock, advance }) {
  const now = new Date(clock.now());
  await advance(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1) - clock.now());
}

test('a win scores, the table says how, and it goes by season', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  await winFor(ann, bob, await duel(parlor));
  const { board } = await bob.command('leaderboard', { game: 'ttt' });
  await bob.click(board, 'Another game', ['overall']);
  expect(board.text).toMatch(/Overall · This season\n🥇 Ann · \*\*1\*\* point/);
  expect(board.text).toMatch(/a point for each member that you beat.*\n.*at most 3 points a season/);
  expect((await ann.command('leaderboard', { game: 'overall', period: 'week' })).told).toContain('by season');
  await nextSeason(parlor);
  const { board: later } = await ann.command('leaderboard', { game: 'overall' });
  expect(later.text).toContain('Nobody has scored');
  await ann.click(later, 'Last season');
  expect(later.text).toContain('**Ann** finished **#1**');
});

test('nothing comes of playing alone, the computer, chosen words, a draw or an opponent who never moved', async () => {
  const parlor = await startParlor();
  const { ann, bob } = parlor;
  await play(parlor, dice, [ann], [ann], { seating: { kind: 'solo' } });
  await play(parlor, dice, [ann], [ann], { seating: { kind: 'channel' } });
  await play(parlor, ttt, [ann], [ann], { seating: { kind: 'computer' } });
  await play(parlor, ttt, [ann, bob], [ann], { counts: false });
  await play(parlor, dice, [ann, bob], [ann], { seed: 1 });
  await play(parlor, ttt, [ann, bob], []);
  await play(parlor, ttt, [ann, bob], [ann], { reason: 'resigned', movers: [ann.id] });
  await play(parlor, ttt, [ann, bob], [ann], { reason: 'stopped' });
  await play(parlor, ttt, [ann, bob], [ann], { guildId: null });
  expect(await points(parlor)).toEqual({});
  await play(parlor, plugin, [ann, bob], [ann]);
  expect(await points(parlor)).toEqual({ Ann: 1 });
});

test('two friends who take turns for a month, in every game, stay below one who beat four members once', async () => {
  const parlor = await startParlor();
  const { ann, bob, cy, db, guild, clock } = parlor;
  await nextSeason(parlor);
  for (let day = 0; day < 28; day++) {
    const onDay = { db, guild, clock: { now: () => clock.now() + day * DAY } };
    for (const game of [ttt, rps, dice, plugin])
      for (const winner of [ann, bob]) await play(onDay, game, [ann, bob], [winner]);
  }
  await addOverallPlaces(
    db,
    guild.id,
    [[ann.id], [bob.id]],
    { [ann.id]: 'Ann', [bob.id]: 'Bob' },
    clock.now(),
  );
  await play(parlor, dice, [cy, ann, bob, parlor.addPlayer('Di'), parlor.addPlayer('Ed')], [cy]);
  expect(await points(parlor)).toEqual({ Ann: 3, Bob: 3, Cy: 4 });

  // Deleting takes a member off the table, and gives their friend no fresh points.
  expect(JSON.stringify((await readPersonal(db, bob.id)).game_values)).toContain('overall');
  await deleteData(bob);
  expect(await tablesWith(db, bob.id)).toEqual([]);
  await play(parlor, plugin, [ann, bob], [ann]);
  expect(await points(parlor)).toEqual({ Ann: 3, Cy: 4 });

  await removeStandings(db, guild.id);
  expect(await points(parlor)).toEqual({});
  await play(parlor, plugin, [ann, bob], [ann]);
  expect(await points(parlor)).toEqual({ Ann: 1 });
});

test('places score for all below them, up to ten, and not with leaderboards off', async () => {
  const parlor = await startParlor();
  const { db, guild, clock, manager, ann, bob } = parlor;
  const ids = [...'abcdefghijklmn'];
  const places = [...ids.slice(0, 11).map((id) => [id]), ids.slice(11, 13), ids.slice(13)];
  const add = () =>
    addOverallPlaces(db, guild.id, places, Object.fromEntries(ids.map((id) => [id, id])), clock.now());
  await add();
  const scored = await points(parlor);
  expect(ids.map((id) => scored[id])).toEqual([10, 10, 10, 10, 9, 8, 7, 6, 5, 4, 3, 1, 1, undefined]);
  await manager.command('parlor settings', { leaderboards: false });
  await add();
  await play(parlor, plugin, [ann, bob], [ann]);
  expect(await points(parlor)).toEqual(scored);
});
