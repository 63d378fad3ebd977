import { z } from 'zod';

export type Mark = 'X' | 'O';

export const EMPTY = '.';

export const positionSchema = z.object({
  /** Nine characters, row by row. */
  cells: z.string().regex(/^[XO.]{9}$/),
  next: z.enum(['X', 'O']),
  /** The marks whose players still hold their erase. */
  erasers: z.enum(['XO', 'X', 'O', '']),
});

export type Position = Readonly<z.infer<typeof positionSchema>>;

export type Line = readonly [number, number, number];

export const LINES: readonly Line[] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

export const SQUARES = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const other = (mark: Mark): Mark => (mark === 'X' ? 'O' : 'X');

export const opening = (erase: boolean): Position => ({
  cells: EMPTY.repeat(9),
  next: 'X',
  erasers: erase ? 'XO' : '',
});

export const winningLine = ({ cells }: Position): Line | undefined =>
  LINES.find(([a, b, c]) => cells[a] !== EMPTY && cells[a] === cells[b] && cells[a] === cells[c]);

export const isOver = (position: Position): boolean =>
  winningLine(position) !== undefined || !position.cells.includes(EMPTY);

/** The squares that the next player may click: the empty ones, and the opponent's while they hold an erase. */
export function legalSquares(position: Position): number[] {
  if (isOver(position)) return [];
  const { cells, next, erasers } = position;
  const erasable = erasers.includes(next) ? other(next) : EMPTY;
  return SQUARES.filter((square) => cells[square] === EMPTY || cells[square] === erasable);
}

/** The position after a legal click. */
export function after({ cells, next, erasers }: Position, square: number): Position {
  const erases = cells[square] !== EMPTY;
  const left = erasers === 'XO' ? other(next) : '';
  return {
    cells: cells.slice(0, square) + (erases ? EMPTY : next) + cells.slice(square + 1),
    next: other(next),
    erasers: erases ? left : erasers,
  };
}
