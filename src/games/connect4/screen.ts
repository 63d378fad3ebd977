import { COMPUTER } from '../../core/rules.js';
import { type Button, button, type Screen } from '../../core/screen.js';
import type { Ending } from '../../core/session.js';
import { bold, joined, nameOf, type Text } from '../../core/text.js';
import type { Action } from '../../kit/index.js';
import { boardAfter, COLUMNS, openColumns, ROWS, type Side, sideOf, winningCells } from './board.js';
import { say } from './phrases.js';
import { type Connect4Move, type Connect4View, winnerOf } from './rules.js';

/** They differ in shape and in lightness as well as in colour. */
const PIECES = ['🔴', '🟨'] as const;
/** A winning line has to stand out from its owner's other pieces and from the opponent's. */
const WINNING = '🏆';
/** Small, so that the pieces stand out, and visible on Discord's light and dark themes. */
const EMPTY = '🔹';
const LAST_MOVE = '⬇️';

const keycap = (column: number): string => `${column + 1}\uFE0F\u20E3`;

/** Seven emoji a line, which a phone shows unbroken. The top line points at the last move. */
function gridLines({ played }: Connect4View): string[] {
  const board = boardAfter(played);
  const line = winningCells(played);
  const face = (column: number, row: number): string => {
    if (line.some(([x, y]) => x === column && y === row)) return WINNING;
    const side = board[column]?.[row];
    return side === undefined ? EMPTY : PIECES[side];
  };
  return [
    COLUMNS.map((column) => (column === played.at(-1) ? LAST_MOVE : keycap(column))),
    ...ROWS.toReversed().map((row) => COLUMNS.map((column) => face(column, row))),
    COLUMNS.map(keycap),
  ].map((faces) => faces.join(''));
}

function playerLine({ players, level }: Connect4View, side: Side): Text {
  const name = nameOf(players[side]);
  return joined([PIECES[side], players[side] === COMPUTER ? say(`level.${level}`, { name }) : name]);
}

function lastMoveLines({ players, played }: Connect4View): Text[] {
  const column = played.at(-1);
  if (column === undefined) return [];
  const name = nameOf(players[sideOf(played.length - 1)]);
  return [joined([LAST_MOVE, say('dropped', { name, column: column + 1 })])];
}

function stateLines(view: Connect4View, ending: Ending | null): Text[] {
  const { players, played } = view;
  const side = sideOf(played.length);
  if (!ending) return [say('turn', { name: bold(nameOf(players[side])), piece: PIECES[side] })];
  if (ending.reason !== 'finished') return [];
  const winner = winnerOf(view);
  if (winner === undefined) return [say('draw')];
  return [say('win', { name: bold(nameOf(winner)), piece: PIECES[sideOf(played.length - 1)] })];
}

/** A row holds five buttons, so they cannot stand under their columns. Each wears its column's number instead. */
function buttonRows({ played }: Connect4View): Button<Action<Connect4Move>>[][] {
  const open = openColumns(played);
  const buttons = COLUMNS.map((column) =>
    button({ move: column }, { emoji: keycap(column), disabled: !open.includes(column) }),
  );
  return [buttons.slice(0, 4), buttons.slice(4)];
}

/** The rules stand above the grid, so the grid stays by its buttons when they go. */
export function connect4Screen(view: Connect4View, ending: Ending | null): Screen<Action<Connect4Move>> {
  const rules = view.played.length < 2 && !ending ? [say('rules'), ''] : [];
  const players = [playerLine(view, 0), playerLine(view, 1)];
  return {
    lines: [
      ...rules,
      ...players,
      '',
      ...gridLines(view),
      '',
      ...lastMoveLines(view),
      ...stateLines(view, ending),
    ],
    rows: ending ? [] : buttonRows(view),
  };
}
