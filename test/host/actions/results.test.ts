import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../../src/core/time.js';
import { startParlor } from '../../support/parlor.js';
import { rows } from '../../support/records.js';
import { begun } from '../../support/tournament.js';
import { duel } from '../../support/ttt.js';

/** Each gives a game in which `x` is to move first. */
const GAMES = {
  async challenge(parlor) {
    return { board: await duel(parlor), x: parlor.ann, o: parlor.bob };
  },
  async match(parlor) {
    const { ann, bob, cy } = parlor;
    const tournament = await begun(parlor, [ann, bob, cy], { 'turn-time': '5m' });
    const [board] = tournament.matches();
    const [x, o] = tournament.playersOf(board);
    return { board, x, o, standings: tournament.board };
  },
};

/** Each goes as far as a member can while the board stands, and gives the step that makes X lose. */
const PATHS = {
  async 'a move'({ board, x, o }) {
    for (const [player, square] of [
      [x, 1],
      [o, 4],
      [x, 8],
    ])
      await player.click(board, square);
    return () => o.click(board, 5);
  },
  async Resign({ board, x }) {
    const { board: question } = await x.click(board, 'Resign');
    return () => x.click(question, 'Resign');
  },
  'the deadline': (_game, parlor) => () => parlor.advance(5 * MINUTE),
  '/game end':
    ({ x }) =>
    async () => {
      const { board: question } = await x.command('game end');
      if (question.labels.includes('Resign')) await x.click(question, 'Resign');
    },
  async '/game end, asked earlier'({ x }) {
    const { board: question } = await x.command('game end');
    return () => x.click(question, 'Resign');
  },
  async 'starting anew'({ x }) {
    const { board: question } = await x.command('ttt', { level: 'easy' });
    return () => x.click(question, 'End it and start anew');
  },
  async Leave({ standings, x }, parlor) {
    const player = x.in(parlor.channel);
    const { board: question } = await player.click(standings, 'Leave');
    return () => player.click(question, 'Leave');
  },
  async 'deleted data'({ x }) {
    const { board: privacy } = await x.command('privacy');
    await x.click(privacy, 'Delete my data');
    return () => x.click(privacy, 'Delete everything');
  },
};

const ONLY = { 'starting anew': 'challenge', Leave: 'match' };

const BOARDS = [
  { state: 'stands', moves: 2, counts: true },
  {
    state: 'has moved down from a message that was deleted',
    moves: 2,
    moved: true,
    deleted: 'old',
    counts: true,
  },
  { state: 'was deleted', moves: 2, deleted: 'board', counts: false },
  { state: 'has moved down and was deleted', moves: 2, moved: true, deleted: 'board', counts: false },
  { state: 'has no move on it', moves: 0, counts: false },
];

const canHappen = (kind, path, { moves, deleted }) =>
  (ONLY[path] ?? kind) === kind && (path !== 'a move' || (moves > 0 && deleted !== 'board'));

describe.each(Object.keys(GAMES))('a %s', (kind) => {
  const cases = Object.keys(PATHS).flatMap((path) =>
    BOARDS.filter((board) => canHappen(kind, path, board)).map((board) => ({ path, ...board })),
  );

  test.each(cases)('ended by $path, whose board $state', async ({ path, moves, moved, deleted, counts }) => {
    const parlor = await startParlor();
    const game = await GAMES[kind](parlor);
    const { board: old, x, o } = game;
    if (moves > 0) {
      await x.click(old, 0);
      await o.click(old, 3);
    }
    const board = moved ? (await x.click(old, 'Move down')).board : old;
    const lose = await PATHS[path]({ ...game, board }, parlor);
    if (deleted) parlor.discord.deleteMessage((deleted === 'old' ? old : board).id);
    await lose();
    const totals = await rows(parlor.db, 'totals');
    const ofWinner = totals.filter(({ member_id }) => member_id === o.id);
    if (counts) expect(ofWinner).toMatchObject([{ won: 1, lost: 0 }]);
    else expect([totals, await rows(parlor.db, 'standings')]).toEqual([[], []]);
  });
});

test('a no-show in a match is no result, also when the other has moved', async () => {
  const parlor = await startParlor();
  const { board, x } = await GAMES.match(parlor);
  await x.click(board, 0);
  await parlor.advance(5 * MINUTE);
  expect(board.text).toContain("doesn't count");
  expect(await rows(parlor.db, 'totals')).toEqual([]);
});

test('a draw between equals says that their ratings stay', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  for (const [turn, square] of [0, 1, 2, 4, 3, 5, 7, 6, 8].entries())
    await (turn % 2 === 0 ? parlor.ann : parlor.bob).click(board, square);
  expect(board.text).toContain('Ann: rating stays at 1,000');
});
