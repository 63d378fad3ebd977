export const COLUMNS = [0, 1, 2, 3, 4, 5, 6] as const;
export const ROWS = [0, 1, 2, 3, 4, 5] as const;
export const CELLS = COLUMNS.length * ROWS.length;

/** 0 moves first. */
export type Side = 0 | 1;

/** Each column's pieces, from the bottom up. */
export type Board = readonly (readonly Side[])[];

export type Cell = readonly [column: number, row: number];

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

/** Who makes a move, counting moves from 0. */
export const sideOf = (move: number): Side => (move % 2 === 0 ? 0 : 1);

/** The board after pieces were dropped in these columns. */
export function boardAfter(played: readonly number[]): Board {
  const board = COLUMNS.map((): Side[] => []);
  for (const [move, column] of played.entries()) board[column]?.push(sideOf(move));
  return board;
}

/** The cells of every line of four or more that the last move made. Empty if it made none. */
export function winningCells(played: readonly number[]): Cell[] {
  const column = played.at(-1);
  if (column === undefined) return [];
  const board = boardAfter(played);
  const last: Cell = [column, played.filter((other) => other === column).length - 1];
  const beyond = ([x, y]: Cell, right: number, up: number): Cell[] => {
    const next: Cell = [x + right, y + up];
    return board[x + right]?.[y + up] === sideOf(played.length - 1) ? [next, ...beyond(next, right, up)] : [];
  };
  const others = DIRECTIONS.map(([right, up]) => [...beyond(last, right, up), ...beyond(last, -right, -up)])
    .filter((line) => line.length >= 3)
    .flat();
  return others.length > 0 ? [last, ...others] : [];
}

/** The columns that take another piece: none once the game is over. */
export function openColumns(played: readonly number[]): number[] {
  if (winningCells(played).length > 0) return [];
  return COLUMNS.filter((column) => played.filter((other) => other === column).length < ROWS.length);
}
