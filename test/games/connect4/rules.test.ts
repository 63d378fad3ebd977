import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/language.js';
import { COMPUTER } from '../../../src/core/rules.js';
import { boardAfter, winningCells } from '../../../src/games/connect4/board.js';
import { connect4Rules as rules } from '../../../src/games/connect4/rules.js';
import { connect4Screen } from '../../../src/games/connect4/screen.js';
import { plain } from '../../support/render.js';
import { columns, DRAW, viewAfter } from './games.js';

const NAMES = { ann: 'Ann', bob: 'Bob' };

describe('the rules', () => {
  test('reach the known number of distinct positions after one to six moves', () => {
    let states = [rules.setup({ level: 'normal' }, ['ann', 'bob'])];
    const counts = Array.from({ length: 6 }, () => {
      const next = states.flatMap((state) => {
        const [player] = rules.status(state).on;
        return rules.moves(state, player).map((column) => rules.play(state, player, column).value);
      });
      states = [...new Map(next.map((state) => [boardAfter(state.played).join('|'), state])).values()];
      return states.length;
    });
    expect(counts).toEqual([7, 49, 238, 1120, 4263, 16422]);
  });

  test.each([
    ['across', '1122334', 'ann', 4],
    ['upright', '17271767', 'bob', 4],
    ['rising', '12233434474', 'ann', 4],
    ['falling', '76655454414', 'ann', 4],
    ['five, by filling a gap', '112244553', 'ann', 5],
  ])('give the win to a line: %s', (_, digits, winner, length) => {
    expect(rules.status(viewAfter(digits.slice(0, -1))).on).toEqual([winner]);
    expect(rules.status(viewAfter(digits))).toEqual({ kind: 'over', winners: [winner] });
    expect(winningCells(columns(digits))).toHaveLength(length);
    expect(rules.moves(viewAfter(digits))).toEqual([]);
  });

  test('draw a full board with no line', () => {
    expect(rules.status(viewAfter(DRAW.slice(0, -1)))).toEqual({ kind: 'waiting', on: ['bob'], turn: 41 });
    expect(rules.status(viewAfter(DRAW))).toEqual({ kind: 'over', winners: [], draw: true });
  });

  test('give the win to a line that fills the board', () => {
    expect(rules.status(viewAfter('762621754432266256246755344415731113177353'))).toEqual({
      kind: 'over',
      winners: ['bob'],
    });
  });

  test('refuse a full column, and say which', () => {
    const game = viewAfter('333333');
    expect(rules.moves(game)).toEqual(columns('124567'));
    expect(plain(rules.play(game, 'ann', 2).reason)).toBe('Column 3 is full. Pick another.');
  });
});

describe('the screen', () => {
  const read = (view, ending = null, language = 'en') =>
    connect4Screen(view, ending).lines.map((line) => plain(line, language, NAMES));

  test('points at the last move, and says whose turn it is with which piece', () => {
    expect(read(viewAfter('445'))).toEqual([
      '🔴 Ann',
      '🟨 Bob',
      '',
      '1️⃣2️⃣3️⃣4️⃣⬇️6️⃣7️⃣',
      ...Array(4).fill('🔹🔹🔹🔹🔹🔹🔹'),
      '🔹🔹🔹🟨🔹🔹🔹',
      '🔹🔹🔹🔴🔴🔹🔹',
      '1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣',
      '',
      '⬇️ Ann played column 5.',
      '🟨 Bob to move',
    ]);
  });

  test('marks the winning line, and names a winner only if the game was played out', () => {
    const lines = read(viewAfter('1122334'), { reason: 'finished' });
    expect(lines).toContain('🏆🏆🏆🏆🔹🔹🔹');
    expect(lines.at(-1)).toBe('🏆 🔴 Ann wins!');
    expect(read(viewAfter(DRAW), { reason: 'finished' }).at(-1)).toBe("🤝 It's a draw.");
    expect(read(viewAfter('112'), { reason: 'resigned' }).at(-1)).toBe('⬇️ Ann played column 2.');
  });

  test("keeps each column's button in its place, and disables that of a full column", () => {
    const { rows } = connect4Screen(viewAfter('333333'), null);
    expect(rows.map((row) => row.map(({ action }) => action.move))).toEqual([
      columns('1234'),
      columns('567'),
    ]);
    expect(rows.flat().flatMap(({ disabled, emoji }) => (disabled ? emoji : []))).toEqual(['3️⃣']);
  });

  test.each(LANGUAGES)("gives the rules and the computer's level in %s", (language) => {
    const lines = read(viewAfter('4', 'hard', ['ann', COMPUTER]), null, language);
    expect(lines[0]).toMatch(/diagonal/);
    expect(lines[3]).toMatch(/^🟨 .+ \((hard|difícil|schwer|difficile)\)$/);
  });
});
