// Monte Carlo tree search, which says what looks best where the exact search cannot see to the end.

import {
  after,
  cellsOf,
  countBits,
  landingEven,
  landingOdd,
  type Position,
  safeColumns,
  safeMoves,
} from './bits.js';
import { CELLS } from './board.js';
import { ceiling } from './solver.js';

const EXPLORATION = 0.7;
/** A node gets children once it has had this many playouts, which keeps the tree small. */
const PLAYOUTS_TO_EXPAND = 12;
const PLAYOUTS_PER_CLOCK_CHECK = 8;

interface Node {
  readonly column: number;
  readonly position: Position;
  children: readonly Node[] | undefined;
  playouts: number;
  /** For the player who moved here: 1 for each win and a half for each draw. */
  points: number;
}

function randomBit(bits: number): number {
  let left = bits;
  for (let skip = Math.floor(Math.random() * countBits(bits)); skip > 0; skip--) left &= left - 1;
  return left & -left;
}

/** Plays safe moves at random until the result is plain. Returns the points of the player to move. */
function playOut(myOdd: number, myEven: number, theirOdd: number, theirEven: number, count: number): number {
  if (count === CELLS) return 0.5;
  const safe = safeColumns(myOdd, myEven, theirOdd, theirEven);
  if (safe === 0 || ceiling(myOdd, myEven, theirOdd, theirEven, count) < 0) return 0;
  const cells = randomBit(safe) * cellsOf(0);
  const odd = landingOdd(myOdd | theirOdd, myEven | theirEven) & cells;
  const even = landingEven(myOdd | theirOdd, myEven | theirEven) & cells;
  return 1 - playOut(theirOdd, theirEven, myOdd | odd, myEven | even, count + 1);
}

const childrenOf = (position: Position, columns: readonly number[]): Node[] =>
  columns.map((column) => ({
    column,
    position: after(position, column),
    children: undefined,
    playouts: 0,
    points: 0,
  }));

/** The child with the highest upper confidence bound (UCB1). */
function mostPromising(children: readonly Node[], playouts: number): Node | undefined {
  const spread = EXPLORATION * Math.sqrt(Math.log(playouts + 1));
  let best: Node | undefined;
  let highest = -1;
  for (const child of children) {
    if (child.playouts === 0) return child;
    const bound = child.points / child.playouts + spread / Math.sqrt(child.playouts);
    if (bound > highest) {
      best = child;
      highest = bound;
    }
  }
  return best;
}

/** Makes one playout through the node. Returns the points of the player who moved there. */
function visit(node: Node): number {
  const { position } = node;
  if (node.playouts >= PLAYOUTS_TO_EXPAND) node.children ??= childrenOf(position, safeMoves(position));
  const child = node.children && mostPromising(node.children, node.playouts);
  const { myOdd, myEven, theirOdd, theirEven, count } = position;
  const points = 1 - (child ? visit(child) : playOut(myOdd, myEven, theirOdd, theirEven, count));
  node.playouts++;
  node.points += points;
  return points;
}

/** The columns, which must be safe, with the most promising first. Stops after `playouts` or at `until`. */
export function rankByPlayouts(
  position: Position,
  columns: readonly number[],
  playouts: number,
  until: number,
): number[] {
  const children = childrenOf(position, columns);
  const root: Node = { column: -1, position, children, playouts: 0, points: 0 };
  while (root.playouts < playouts && performance.now() < until) {
    for (let batch = 0; batch < PLAYOUTS_PER_CLOCK_CHECK; batch++) visit(root);
  }
  return children.toSorted((a, b) => b.playouts - a.playouts).map(({ column }) => column);
}
