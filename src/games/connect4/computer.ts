// The levels that answer inside the move. `hard` has its own search in think.ts, for a worker thread.

import { pick, type Rng } from '../../core/rng.js';
import { after, blocks, type Position, positionAfter, safeMoves, wins } from './bits.js';
import { CELLS, openColumns } from './board.js';

export const LEVELS = ['easy', 'normal', 'hard'] as const;

type Level = (typeof LEVELS)[number];

/** How often each column is drawn, against the others. Pieces near the middle are in more lines. */
const WEIGHTS = { easy: [1, 2, 3, 3, 3, 2, 1], normal: [1, 3, 9, 27, 9, 3, 1] } as const;

/** `easy` overlooks one in this many threats. */
const OVERLOOKS = 3;

/** Whether a safe move wins by force within `moves` more of the mover's own. */
function forcesWin(position: Position, column: number, moves: number): boolean {
  const next = after(position, column);
  if (next.count >= CELLS - 1) return false;
  return safeMoves(next).every((reply) => moves > 1 && canForceWin(after(next, reply), moves - 1));
}

const canForceWin = (position: Position, moves: number): boolean =>
  safeMoves(position).some((column) => forcesWin(position, column, moves));

/** Sets of columns, the most wanted first. */
function normalChoices(position: Position): number[][] {
  const safe = safeMoves(position);
  return [
    safe.filter((column) => forcesWin(position, column, 1)),
    safe.filter((column) => forcesWin(position, column, 2)),
    safe.filter((column) => !canForceWin(after(position, column), 1)),
    safe,
    blocks(position),
  ];
}

/** Three in a stack, just made, is too plain to overlook. */
function easyChoices(played: readonly number[], position: Position, rng: Rng): number[][] {
  const threats = blocks(position);
  return [rng.int(1, OVERLOOKS) === 1 ? threats.filter((column) => column === played.at(-1)) : threats];
}

/** Asked for `hard`, it plays as `normal`: that is the answer when no worker can think. */
export function chooseColumn(played: readonly number[], level: Level, rng: Rng): number {
  const position = positionAfter(played);
  const choices = level === 'easy' ? easyChoices(played, position, rng) : normalChoices(position);
  const columns = [wins(position), ...choices].find(({ length }) => length > 0) ?? openColumns(played);
  const weights = WEIGHTS[level === 'easy' ? 'easy' : 'normal'];
  return pick(
    rng,
    columns.flatMap((column) => Array<number>(weights[column] ?? 1).fill(column)),
  );
}
