// The board as bits, for searching. JavaScript's fast integers have 32 bits, so a set of cells takes two: one
// for the odd rows (the 1st, 3rd and 5th from the bottom) and one for the even rows. A row is a byte, the lowest
// first, and its spare eighth bit keeps lines from running round the edge. Functions take the numbers one by one,
// since a search cannot afford an object for each position.

/** Every cell of three rows. */
export const ALL = 0x7f7f7f;
const ROW = 0x7f;
const LEFT_COLUMN = 0x010101;

/** The pieces of the player to move and of the other, and how many there are in all. */
export interface Position {
  readonly myOdd: number;
  readonly myEven: number;
  readonly theirOdd: number;
  readonly theirEven: number;
  readonly count: number;
}

export const cellsOf = (column: number): number => LEFT_COLUMN << column;

/** The columns that hold any of the cells, as a bit each. */
export const columnsOf = (cells: number): number => (cells | (cells >> 8) | (cells >> 16)) & ROW;

/** Where pieces would land, given the cells that are taken. A full column gives a bit outside `ALL`. */
export const landingOdd = (odd: number, even: number): number => ((even << 8) | ROW) & ~odd;
export const landingEven = (odd: number, even: number): number => odd & ~even;

/** Cells of `rows` in line with three pieces. `below` and `above` hold the rows next to them, byte for byte. */
function completing(rows: number, below: number, above: number): number {
  const left = (rows << 1) & (rows << 2);
  const right = (rows >> 1) & (rows >> 2);
  const downLeft = (below << 1) & (rows << 10);
  const upRight = (above >> 1) & (rows >> 10);
  const downRight = (below >> 1) & (rows << 6);
  const upLeft = (above << 1) & (rows >> 6);
  return (
    (below & (rows << 8) & (below << 8)) |
    (left & ((rows << 3) | (rows >> 1))) |
    (right & ((rows >> 3) | (rows << 1))) |
    (downLeft & ((below << 11) | (above >> 1))) |
    (upRight & ((above >> 11) | (below << 1))) |
    (downRight & ((below << 5) | (above << 1))) |
    (upLeft & ((above >> 5) | (below >> 1)))
  );
}

/** The cells, free or not, that make four with one player's pieces. A free one is a threat. */
export const winsOdd = (odd: number, even: number): number => completing(odd, even << 8, even) & ALL;
export const winsEven = (odd: number, even: number): number => completing(even, odd, odd >> 8) & ALL;

/** Every diagonal has a cell in an odd row. A line across, or the top of an upright one, may be in an even row. */
export function hasFour(odd: number, even: number): boolean {
  const stacked = odd & even;
  const beside = even & (even >> 1);
  return ((winsOdd(odd, even) & odd) | (stacked & (stacked << 8)) | (beside & (beside >> 2))) !== 0;
}

export function countBits(bits: number): number {
  let count = 0;
  for (let left = bits; left !== 0; left &= left - 1) count++;
  return count;
}

const columnList = (columns: number): number[] =>
  [3, 2, 4, 1, 5, 0, 6].filter((column) => columns & (1 << column));

/** The position after a move, from the side of the next player. */
export function after({ myOdd, myEven, theirOdd, theirEven, count }: Position, column: number): Position {
  const odd = myOdd | theirOdd;
  const even = myEven | theirEven;
  return {
    myOdd: theirOdd,
    myEven: theirEven,
    theirOdd: myOdd | (landingOdd(odd, even) & cellsOf(column)),
    theirEven: myEven | (landingEven(odd, even) & cellsOf(column)),
    count: count + 1,
  };
}

export const positionAfter = (played: readonly number[]): Position =>
  played.reduce(after, { myOdd: 0, myEven: 0, theirOdd: 0, theirEven: 0, count: 0 });

/** The columns in which the player to move wins at once, as a bit each. */
function winningColumns(myOdd: number, myEven: number, theirOdd: number, theirEven: number): number {
  const odd = myOdd | theirOdd;
  const even = myEven | theirEven;
  return columnsOf(
    (winsOdd(myOdd, myEven) & landingOdd(odd, even)) | (winsEven(myOdd, myEven) & landingEven(odd, even)),
  );
}

/** The columns after which the opponent cannot win at once, as a bit each. */
export function safeColumns(myOdd: number, myEven: number, theirOdd: number, theirEven: number): number {
  const odd = myOdd | theirOdd;
  const even = myEven | theirEven;
  const nextOdd = landingOdd(odd, even) & ALL;
  const nextEven = landingEven(odd, even);
  const threatsOdd = winsOdd(theirOdd, theirEven);
  const threatsEven = winsEven(theirOdd, theirEven);
  const forced = columnsOf((nextOdd & threatsOdd) | (nextEven & threatsEven));
  if (forced & (forced - 1)) return 0;
  const notUnderThreats = columnsOf((nextOdd & ~threatsEven) | (nextEven & ~(threatsOdd >> 8)));
  return forced ? forced & notUnderThreats : notUnderThreats;
}

export const wins = ({ myOdd, myEven, theirOdd, theirEven }: Position): number[] =>
  columnList(winningColumns(myOdd, myEven, theirOdd, theirEven));

export const safeMoves = ({ myOdd, myEven, theirOdd, theirEven }: Position): number[] =>
  columnList(safeColumns(myOdd, myEven, theirOdd, theirEven));

/** The columns in which the opponent would win, if it were their move. */
export const blocks = ({ myOdd, myEven, theirOdd, theirEven }: Position): number[] =>
  columnList(winningColumns(theirOdd, theirEven, myOdd, myEven));
