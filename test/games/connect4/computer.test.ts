import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { COMPUTER } from '../../../src/core/rules.js';
import { hasFour, positionAfter } from '../../../src/games/connect4/bits.js';
import { boardAfter, CELLS, openColumns, winningCells } from '../../../src/games/connect4/board.js';
import { connect4Rules } from '../../../src/games/connect4/rules.js';
import { reaches, winOn } from '../../../src/games/connect4/solver.js';
import { think } from '../../../src/games/connect4/think.js';
import { seededRng } from '../../../src/host/runtime/random.js';
import { columns, DRAW, quietGame, winningMoves } from './games.js';

const choose = (level, played, rng) => connect4Rules.computer({ level, played }, COMPUTER, rng);

/** Every column that a level picks in many tries, from 1 to 7. */
function picks(level, digits) {
  const rng = seededRng(1);
  const picked = Array.from({ length: 300 }, () => choose(level, columns(digits), rng) + 1);
  return [...new Set(picked)].sort().join('');
}

describe('easy and normal', () => {
  test.each(['easy', 'normal'])('%s takes a win, blocks a stack, and varies its opening', (level) => {
    expect(picks(level, '171717')).toBe('1');
    expect(picks(level, '17171')).toBe('1');
    expect(picks(level, '').length).toBeGreaterThan(4);
  });

  test('only easy overlooks a threat', () => {
    expect(picks('easy', '11223').length).toBeGreaterThan(1);
    expect(picks('normal', '11223')).toBe('4');
  });

  test('normal makes a double threat, stops one, and still blocks when lost', () => {
    expect(picks('normal', '3344')).toBe('25');
    expect(picks('normal', '334')).toBe('25');
    expect(picks('normal', '33445')).toBe('26');
  });

  test('normal beats easy in most games, but not in all', () => {
    const rng = seededRng(2);
    const winners = Array.from({ length: 100 }, (_, game) => {
      const played = [];
      const levelAt = (move) => ((move + game) % 2 ? 'easy' : 'normal');
      while (openColumns(played).length > 0) played.push(choose(levelAt(played.length), played, rng));
      return winningCells(played).length > 0 && levelAt(played.length - 1);
    });
    expect(winners.filter((winner) => winner === 'normal').length).toBeGreaterThan(80);
    expect(winners).toContain('easy');
  });
});

test('the bits hold 69 lines of four, and none that runs round an edge', () => {
  const cells = Array.from({ length: CELLS }, (_, cell) => [cell % 7, Math.floor(cell / 7)]);
  const steps = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, -1],
  ];
  const lines = cells.flatMap(([x, y]) =>
    steps.map(([right, up]) => [0, 1, 2, 3].map((n) => [x + n * right, y + n * up])),
  );
  const rowsOf = (line, parity) =>
    line.reduce(
      (bits, [x, y]) => (y >= 0 && y < 6 && y % 2 === parity ? bits | (1 << (8 * (y >> 1) + (x % 7))) : bits),
      0,
    );
  const found = lines.filter((line) => hasFour(rowsOf(line, 0), rowsOf(line, 1)));
  expect(found).toHaveLength(69);
  expect(found.flat().filter(([x]) => x > 6)).toEqual([]);
});

const known = new Map();

/** The score of a move by plain minimax on the rules' board, which shares nothing with the search on bits. */
function scoreOf(played, column) {
  const next = [...played, column];
  if (winningCells(next).length > 0) return winOn(next.length);
  return next.length === CELLS ? 0 : 0 - bestScore(next);
}

function bestScore(played) {
  const key = boardAfter(played).join('|');
  if (!known.has(key)) {
    const [winning] = winningMoves(played);
    const moves = winning === undefined ? openColumns(played) : [winning];
    known.set(key, Math.max(...moves.map((column) => scoreOf(played, column))));
  }
  return known.get(key);
}

describe('hard', () => {
  const rng = seededRng(3);
  const endgames = Array.from({ length: 60 }, (_, index) => quietGame(rng, 31 + (index % 4)));
  const hard = (played, ms = 1000) => think({ view: { level: 'hard', played }, me: COMPUTER, ms });

  // Time passes only when the clock is read, so the search does the same work on any machine.
  let now = 0;
  let tick = 0;
  beforeEach(() => {
    now = 0;
    tick = 0;
    vi.stubGlobal('performance', { now: () => (now += tick) });
    vi.spyOn(Math, 'random').mockImplementation(() => rng.int(0, 9999) / 10_000);
  });
  afterEach(() => {
    vi.unstubAllGlobals();
    vi.restoreAllMocks();
  });

  test('scores endgames as minimax does', () => {
    expect(new Set(endgames.map((played) => Math.sign(bestScore(played))))).toEqual(new Set([-1, 0, 1]));
    for (const played of endgames) {
      const score = bestScore(played);
      const answers = [score, score + 1].map((target) => reaches(positionAfter(played), target, 1));
      expect(answers, played.join('')).toEqual([true, false]);
    }
  });

  test('takes the quickest win, the draw, or the slowest loss', () => {
    for (const played of endgames)
      expect(scoreOf(played, hard(played)), played.join('')).toBe(bestScore(played));
  });

  test('wins rather than blocks, blocks when lost, and fills the last cell', () => {
    expect(hard(columns('171717'))).toBe(0);
    expect(columns('26')).toContain(hard(columns('33445')));
    expect(hard(columns(DRAW.slice(0, -1)))).toBe(6);
  });

  test.each([5, 10, 100])('answers within %i ms where it cannot see to the end', (ms) => {
    tick = 0.1;
    expect(columns('25')).toContain(hard(columns('334'), ms));
    expect(now).toBeGreaterThan(ms / 2);
    expect(now).toBeLessThan(ms);
  });
});
