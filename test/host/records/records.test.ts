import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/core/time.js';
import { dice } from '../../../src/games/dice/index.js';
import { rps } from '../../../src/games/rps/index.js';
import { ttt } from '../../../src/games/ttt/index.js';
import {
  countMembers,
  readPlacing,
  readPlacings,
  removeStandings,
} from '../../../src/store/records/standings.js';
import { makeFakeClock } from '../../support/clock.js';
import { openDatabase } from '../../support/database.js';
import { startParlor } from '../../support/parlor.js';
import { record, rows } from '../../support/records.js';
import { duel, giveUp, winFor } from '../../support/ttt.js';

const [ann, bob, cy] = ['Ann', 'Bob', 'Cy'].map((name, index) => ({ id: `10${index}`, member: { name } }));

const openBooks = async () => ({ db: (await openDatabase()).db, clock: makeFakeClock(), guild: { id: '1' } });

async function scores(db, period = 'all') {
  const standings = (await rows(db, 'standings')).filter((row) => row.period.startsWith(period));
  return Object.fromEntries(standings.map((row) => [row.member_id, row.score]));
}

describe('a game that ends', () => {
  test('is recorded once, and its board shows the change in rating', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    for (const [turn, square] of [0, 3, 1, 4].entries())
      await (turn % 2 ? parlor.bob : parlor.ann).click(board, square);
    const stale = board.frozen();
    const [{ interaction }] = await Promise.all([parlor.ann.click(stale, 2), parlor.ann.click(stale, 2)]);
    await parlor.restart();
    parlor.discord.redeliver(interaction);
    await parlor.bob.clickInFlight(stale, 5);

    expect(board.text).toContain('Ann: rating 1,000 → 1,105 (+105)');
    expect(board.text).toContain('Bob: rating 1,000 → 895 (−105)');
    expect((await rows(parlor.db, 'totals')).map(({ won, lost }) => `${won}-${lost}`).sort()).toEqual([
      '0-1',
      '1-0',
    ]);
    expect(await rows(parlor.db, 'results')).toMatchObject(Array(2).fill({ counted: 1, ranked: 1 }));
    parlor.takeRefusals();
  });

  test('does not end if its result cannot be written', async () => {
    const parlor = await startParlor();
    const board = await duel(parlor);
    await sql`alter table standings rename to away`.execute(parlor.db);
    await winFor(parlor.ann, parlor.bob, board);
    expect(parlor.takeErrors()).toHaveLength(1);
    expect(await rows(parlor.db, 'results')).toEqual([]);
    await sql`alter table away rename to standings`.execute(parlor.db);
    await parlor.ann.click(board, 2);
    expect(await rows(parlor.db, 'results')).toHaveLength(2);
  });

  test('counts when it times out, but not when resigned before a move or declined', async () => {
    const parlor = await startParlor();
    await parlor.bob.click((await parlor.ann.command('ttt', { opponent: parlor.bob })).board, 'Decline');
    await giveUp(parlor.bob, await duel(parlor));
    expect(await rows(parlor.db, 'results')).toMatchObject(Array(2).fill({ counted: 0, ranked: 0 }));
    expect(await rows(parlor.db, 'totals')).toEqual([]);
    await parlor.ann.click(await duel(parlor), 4);
    await parlor.advance(5 * MINUTE);
    expect(await scores(parlor.db)).toEqual({ [parlor.ann.id]: 1105, [parlor.bob.id]: 895 });
  });
});

test.each([
  ['seeded', { seed: 7 }, 0],
  ['on words that members chose', { counts: false }, 0],
  ['against the computer', { seating: { kind: 'computer' }, players: [ann.id, 'computer'] }, 1],
  ['outside a server', { guildId: null }, 2],
])('a game %s is not ranked', async (_, more, totals) => {
  const books = await openBooks();
  for (const game of [ttt, dice])
    expect((await record(books, game, [ann, bob], [ann], more)).ratings).toEqual({});
  expect(await rows(books.db, 'standings')).toEqual([]);
  expect(await rows(books.db, 'totals')).toHaveLength(2 * totals);
});

test('a pair gets three rated games and three dice duels a day, and the rest still count', async () => {
  const books = await openBooks();
  const play = async (game, players) => {
    const { id } = await record(books, game, players, [ann]);
    books.clock.advance(1);
    return (await rows(books.db, 'results')).find((row) => row.session_id === id).ranked;
  };
  const first = [await play(ttt, [ann, bob]), await play(dice, [bob, ann]), await play(rps, [bob, ann])];
  expect([...first, await play(ttt, [ann, bob]), await play(ttt, [ann, bob])]).toEqual([1, 1, 1, 1, 0]);
  const duels = [];
  for (let game = 0; game < 3; game++) duels.push(await play(dice, [ann, bob]));
  expect(duels).toEqual([1, 1, 0]);
  expect([await play(ttt, [ann, cy]), await play(dice, [ann, bob, cy])]).toEqual([1, 1]);
  books.clock.advance(DAY / 2);
  const next = [];
  for (let game = 0; game < 4; game++) next.push(await play(ttt, [ann, bob]));
  expect(next).toEqual([1, 1, 1, 0]);
  expect(await rows(books.db, 'totals')).toContainEqual(expect.objectContaining({ game: 'ttt', won: 8 }));
});

test("the board of a pair's fourth game in a day says why it is not ranked", async () => {
  const parlor = await startParlor();
  const boards = [];
  for (let game = 0; game < 4; game++) {
    boards.push(await duel(parlor));
    await winFor(parlor.ann, parlor.bob, boards[game]);
  }
  expect(boards.map(({ text }) => text.includes('rating'))).toEqual([true, true, true, false]);
  expect(boards.map(({ text }) => text.includes('3 ranked games a day'))).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test.each(['resigned', 'timeout'])(
  'a race of three that ends as %s counts, but is not ranked',
  async (reason) => {
    const books = await openBooks();
    await record(books, dice, [ann, bob, cy], [ann], { reason });
    expect(await rows(books.db, 'results')).toMatchObject(Array(3).fill({ counted: 1, ranked: 0 }));
    expect(await scores(books.db)).toEqual({});
  },
);

test('in a shared game every winner gains a win, and nobody gains a rival', async () => {
  const books = await openBooks();
  await record(books, dice, [ann, bob], [ann, bob], { seating: { kind: 'channel' } });
  await record(books, dice, [ann, cy], [ann], { seating: { kind: 'channel' } });
  expect(await scores(books.db)).toEqual({ [ann.id]: 2, [bob.id]: 1 });
  expect(await rows(books.db, 'rivalries')).toEqual([]);
});

test('a new week starts level, while all time carries on', async () => {
  const books = await openBooks();
  await record(books, ttt, [ann, bob], [ann]);
  books.clock.advance(7 * DAY);
  const { ratings } = await record(books, ttt, [ann, bob], []);
  expect(await scores(books.db, 'week 2026-01-19')).toEqual({ [ann.id]: 1000, [bob.id]: 1000 });
  expect(ratings[ann.id].before).toBe(1105);
  expect(ratings[ann.id].after).toBeLessThan(1105);
  expect(await scores(books.db, 'month')).toEqual(await scores(books.db));
});

test.each([
  ['in a server', {}, 9],
  ['outside servers', { guildId: null }, 0],
])('games that end at once %s lose no result', async (_, more, ranked) => {
  const books = await openBooks();
  const pairs = [
    [ann, bob],
    [bob, cy],
    [cy, ann],
    [bob, ann],
    [cy, bob],
    [ann, cy],
  ];
  await Promise.all([...pairs, ...pairs, ...pairs].map((pair) => record(books, ttt, pair, [pair[0]], more)));
  expect(await rows(books.db, 'totals')).toMatchObject(Array(3).fill({ won: 6, lost: 6 }));
  const standings = (await rows(books.db, 'standings')).filter(({ period }) => period === 'all');
  expect(standings.reduce((sum, { games }) => sum + games, 0)).toBe(2 * ranked);
});

test('places agree with a count of the standings, through games, deletions and resets', async () => {
  const books = await openBooks();
  const { db } = books;
  const crowd = Array.from({ length: 90 }, (_, index) => ({ id: `2${index}`, member: { name: 'P' } }));
  await record(books, dice, crowd, crowd, { seating: { kind: 'channel' } });
  const step = fc.tuple(
    fc.constantFrom(ttt, dice),
    fc.shuffledSubarray(crowd.slice(0, 6), { minLength: 2, maxLength: 2 }),
    fc.nat(2),
  );
  for (const [index, [game, pair, winners]] of fc.sample(step, { seed: 1, numRuns: 40 }).entries()) {
    await record(books, game, pair, pair.slice(0, Math.min(winners, 1)));
    if (index % 7 === 6) await removeStandings(db, '1', pair[0].id);
    if (index === 20) await removeStandings(db, '1');
    const key = { scope: '1', game: game.rules.id, period: 'all' };
    const all = (await rows(db, 'standings')).filter((row) => row.game === key.game && row.period === 'all');
    expect(await countMembers(db, key)).toBe(index === 20 ? 0 : all.length);
    for (const { member_id: id, score, place } of await readPlacings(db, key, 1, 4)) {
      const expected = 1 + all.filter((row) => row.score > score).length;
      expect([place, (await readPlacing(db, key, id)).place]).toEqual([expected, expected]);
    }
  }
});
