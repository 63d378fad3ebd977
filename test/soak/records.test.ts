import { expect, test } from 'vitest';
import { checkRecords } from '../../bench/soak/checks/records.js';
import { storedIn } from '../../bench/soak/database.js';
import { DAY } from '../../src/core/time.js';
import { boardOn } from '../games/hangman/table.js';
import { startParlor } from '../support/parlor.js';
import { begun } from '../support/tournament.js';
import { giveUp, winFor } from '../support/ttt.js';
import { forge, record, twoPlayers } from './recording.js';

test('the records have to equal the endings', async () => {
  const parlor = await startParlor();
  const players = twoPlayers(parlor);
  const [one, two] = players;
  const { board } = await one.command('ttt', { opponent: two });
  await two.click(board, 'Accept');
  const game = record(board);
  const unfinished = await storedIn(parlor.db);
  await winFor(one, two, board);
  game.look();
  const stored = await storedIn(parlor.db);
  const { results, totals } = stored;
  const flaws = (changed, frames = game.frames) =>
    checkRecords(
      { frames: new Map([[game.session, frames]]) },
      { ...stored, ...changed },
      (id) => players.find((player) => player.id === id).member.name,
    )
      .map(({ detail }) => detail)
      .join('\n');

  expect(flaws({})).toBe('');
  expect(flaws({}, forge(game.frames, -1, 'text', '**p1** wins', '**p2** wins'))).toContain('The board says');
  expect(flaws({ results: results.slice(1) })).toContain('The board says');
  expect(flaws({ results: [...results, ...results] }, game.frames.slice(0, 1))).toContain(
    'The session ended',
  );
  expect(flaws({ totals: totals.map((total) => ({ ...total, won: total.won * 2 })) })).toContain(
    'The totals',
  );
  expect(flaws({ totals: [] })).toContain('The totals');
  expect(flaws({ sessions: [] })).toContain('is not stored');
  expect(flaws(unfinished)).toContain('was shown, and');
  expect(flaws({ seats: unfinished.seats })).toContain('does not match a live session');
});

test.each(['solved', 'quit'])(
  'a %s hangman may not record a loss for a member who only missed',
  async (how) => {
    const parlor = await startParlor();
    const players = twoPlayers(parlor);
    const [one, two] = players;
    const board = await boardOn(one, 'ab');
    const game = record(board);
    await two.click(board, 'T');
    await one.click(board, 'A');
    await (how === 'solved' ? one.click(board, 'B') : giveUp(one, board, 'Quit'));
    game.look();
    const stored = await storedIn(parlor.db);
    const flaws = (results) =>
      checkRecords(
        { frames: new Map([[game.session, game.frames]]) },
        { ...stored, results },
        (id) => players.find((player) => player.id === id).member.name,
      )
        .map(({ detail }) => detail)
        .join('\n');

    const [row] = stored.results;
    expect(stored.results).toMatchObject([{ member_id: one.id, outcome: how === 'solved' ? 'won' : 'lost' }]);
    expect(flaws([row])).toBe('');
    expect(flaws([])).toContain('The board says');
    expect(flaws([row, { ...row, member_id: two.id, outcome: 'lost' }])).toContain('The board says');
  },
);

test('a match that neither player came to may have no result', async () => {
  const parlor = await startParlor();
  const players = [...twoPlayers(parlor), parlor.addPlayer('p3')];
  const tournament = await begun(parlor, players, { game: 'rps' });
  const match = record(tournament.matches()[0]);
  await parlor.advance(DAY);
  match.look();
  const stored = await storedIn(parlor.db);
  const nameOf = (id) => players.find((player) => player.id === id).member.name;
  const flaws = (results) =>
    checkRecords({ frames: new Map([[match.session, match.frames]]) }, { ...stored, results }, nameOf)
      .map(({ detail }) => detail)
      .join('\n');

  expect(match.frames.at(-1).text).toContain('both lose');
  expect(flaws(stored.results)).toBe('');
  const loss = { session_id: match.session, member_id: players[0].id, outcome: 'lost', counted: 0 };
  expect(flaws([loss])).toContain('The board says');
});
