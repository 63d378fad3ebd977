// An exact search: alpha-beta with a window of one, and a table of what it has proved.
//
// A score is for the player to move, with best play: 0 for a draw, `winOn(n)` for a win on the game's nth move, and
// the negative of that for a loss. So a quicker win and a slower loss both score more.

import {
  ALL,
  cellsOf,
  columnsOf,
  countBits,
  hasFour,
  landingEven,
  landingOdd,
  type Position,
  safeColumns,
  winsEven,
  winsOdd,
} from './bits.js';
import { CELLS } from './board.js';

export const winOn = (move: number): number => CELLS + 1 - move;

/** 2²¹ entries of 8 bytes are 16 MB. */
const TABLE_BITS = 21;
const POSITIONS_PER_CLOCK_CHECK = 128;
const OUT_OF_TIME = -1;

/**
 * An entry is a position's two words. The second has, in its low byte, a bound on the score and then a bit that is
 * set for a lower bound. Bounds are facts, so every game on a thread shares them. Pages cost memory once written.
 */
const table = new Int32Array(2 << TABLE_BITS);

/** For each depth, the columns to try with their merits above them, the best first. */
const ordered = new Int32Array(8 * CELLS);

let deadline = 0;
let sinceClockCheck = 0;

const slotOf = (keyOdd: number, keyEven: number): number =>
  (Math.imul(Math.imul(keyOdd, 0x2c1b3c6d) + keyEven, 0x9e3779b1) >>> (32 - TABLE_BITS)) << 1;

const andAbove = (cells: number): number => (cells | (cells << 8) | (cells << 16)) & ALL;

/**
 * The most that the mover can score if the opponent just answers each move on top of it, which settles who gets
 * every free cell. That takes an even number of cells to fill: all that are free, or else those up to one of the
 * opponent's threats in an odd row. Columns with a cell left over answer each other, and the mover is given those.
 */
export function ceiling(
  myOdd: number,
  myEven: number,
  theirOdd: number,
  theirEven: number,
  count: number,
): number {
  const odd = myOdd | theirOdd;
  const even = myEven | theirEven;
  const nextOdd = landingOdd(odd, even) & ALL;
  const nextEven = landingEven(odd, even);
  const pastThreats = andAbove(winsEven(theirOdd, theirEven) & ~even & ~nextEven) << 8;
  const getsOdd = myOdd | (ALL & ~odd & ~pastThreats);
  const getsEven = myEven | nextEven;
  if (count % 2 === 0) {
    if (hasFour(getsOdd, getsEven)) return CELLS;
    return pastThreats !== 0 || hasFour(theirOdd, ALL & ~getsEven) ? -1 : 0;
  }
  for (let threats = winsOdd(theirOdd, theirEven) & ~odd & ~nextOdd; threats !== 0; threats &= threats - 1) {
    const threat = threats & -threats;
    const column = cellsOf(31 - Math.clz32(columnsOf(threat)));
    const under = column & ~even & (threat - 1);
    if (!hasFour((getsOdd & ~column) | myOdd | nextOdd, getsEven | under)) return -1;
  }
  return CELLS;
}

/** How early to try a move: by the threats that the mover then has, and next by its nearness to the middle. */
function merit(myOdd: number, myEven: number, theirOdd: number, theirEven: number, column: number): number {
  const threats =
    countBits(winsOdd(myOdd, myEven) & ~(myOdd | theirOdd)) +
    countBits(winsEven(myOdd, myEven) & ~(myEven | theirEven));
  return 4 * threats + Math.min(column, 6 - column);
}

/** 1 if the score is at least `target`, else 0, or `OUT_OF_TIME`. The mover must have no win at once. */
function search(
  myOdd: number,
  myEven: number,
  theirOdd: number,
  theirEven: number,
  count: number,
  target: number,
): number {
  const safe = safeColumns(myOdd, myEven, theirOdd, theirEven);
  if (safe === 0) return -winOn(count + 2) >= target ? 1 : 0;
  if (count >= CELLS - 2) return target <= 0 ? 1 : 0;
  if (target <= -winOn(count + 4)) return 1;
  if (target > winOn(count + 3)) return 0;
  sinceClockCheck = (sinceClockCheck + 1) % POSITIONS_PER_CLOCK_CHECK;
  if (sinceClockCheck === 0 && performance.now() >= deadline) return OUT_OF_TIME;

  const nextOdd = landingOdd(myOdd | theirOdd, myEven | theirEven);
  const nextEven = landingEven(myOdd | theirOdd, myEven | theirEven);
  if ((safe & (safe - 1)) === 0) {
    const cells = safe * cellsOf(0);
    const reply = search(
      theirOdd,
      theirEven,
      myOdd | (nextOdd & cells),
      myEven | (nextEven & cells),
      count + 1,
      1 - target,
    );
    return reply === OUT_OF_TIME ? reply : 1 - reply;
  }

  const keyOdd = myOdd | nextOdd;
  const keyEven = myEven | nextEven;
  const slot = slotOf(keyOdd, keyEven);
  const entry = table[slot + 1] as number;
  if (table[slot] === keyOdd && entry >> 8 === keyEven) {
    const bound = (entry << 24) >> 25;
    if (entry & 1 ? bound >= target : bound < target) return entry & 1;
  }

  const first = 8 * count;
  let end = first;
  for (let column = 0; column < 7; column++) {
    if ((safe & (1 << column)) === 0) continue;
    const odd = myOdd | (nextOdd & cellsOf(column));
    const even = myEven | (nextEven & cellsOf(column));
    if (target <= 1 && -ceiling(theirOdd, theirEven, odd, even, count + 1) >= target) return 1;
    const move = (merit(odd, even, theirOdd, theirEven, column) << 3) | column;
    let place = end++;
    for (; place > first && (ordered[place - 1] as number) < move; place--)
      ordered[place] = ordered[place - 1] as number;
    ordered[place] = move;
  }

  let reached = 0;
  for (let place = first; place < end && !reached; place++) {
    const cells = cellsOf((ordered[place] as number) & 7);
    const reply = search(
      theirOdd,
      theirEven,
      myOdd | (nextOdd & cells),
      myEven | (nextEven & cells),
      count + 1,
      1 - target,
    );
    if (reply === OUT_OF_TIME) return reply;
    reached = 1 - reply;
  }
  table[slot] = keyOdd;
  table[slot + 1] = (keyEven << 8) | (((reached ? target : target - 1) & 0x7f) << 1) | reached;
  return reached;
}

/** Whether the player to move, who has no win at once, scores `target` or more. Undefined if time ran out. */
export function reaches(position: Position, target: number, until: number): boolean | undefined {
  const { myOdd, myEven, theirOdd, theirEven, count } = position;
  deadline = until;
  const answer = search(myOdd, myEven, theirOdd, theirEven, count, target);
  return answer === OUT_OF_TIME ? undefined : answer === 1;
}
