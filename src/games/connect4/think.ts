// The level `hard`, as a job for a worker thread. It loads only the search, so that a thread starts quickly.

import type { PlayerId } from '../../core/rules.js';
import { after, blocks, type Position, positionAfter, safeMoves, wins } from './bits.js';
import { CELLS, openColumns } from './board.js';
import { rankByPlayouts } from './playouts.js';
import type { Connect4Move, Connect4View } from './rules.js';
import { reaches, winOn } from './solver.js';

/** The shares of the time by which each stage ends. What is left over is a margin for pauses of the thread. */
const ENDS = { shortLines: 0.05, playouts: 0.3, proof: 0.95 };
const LEAST_MARGIN_MS = 2;
/** The most time that goes on a quicker win or a slower loss, once the result is known. */
const POLISH_SHARE = 0.25;

/** Fewer as the board fills: the exact search then needs less help, and soon none. */
const playoutsFor = ({ count }: Position): number => 100_000 / 2 ** Math.max(0, (count - 10) / 2);

/** Whether a safe move scores `target` or more. Undefined if time ran out. */
function scores(position: Position, column: number, target: number, until: number): boolean | undefined {
  const reply = reaches(after(position, column), 1 - target, until);
  return reply === undefined ? undefined : !reply;
}

/** The quickest win that time allows to be found, looking one move further each round. */
function quickestWin(position: Position, columns: readonly number[], until: number): number | undefined {
  for (let move = position.count + 3; move <= CELLS && performance.now() < until; move += 2) {
    const winning = columns.find((column) => scores(position, column, winOn(move), until));
    if (winning !== undefined) return winning;
  }
  return undefined;
}

/** Drops the columns that lose soonest, for as long as time allows and one is left. Keeps their order. */
function longestLasting(position: Position, columns: readonly number[], until: number): readonly number[] {
  let left = columns;
  for (
    let move = position.count + 4;
    move <= CELLS && left.length > 1 && performance.now() < until;
    move += 2
  ) {
    const lasting = left.filter((column) => scores(position, column, 1 - winOn(move), until) !== false);
    if (lasting.length === 0) break;
    left = lasting;
  }
  return left;
}

/**
 * Solves the columns in their order, up to the first that wins. If time runs out, takes a proved draw, or else the
 * first column that is not proved to lose.
 */
function solve(
  position: Position,
  ranked: readonly number[],
  until: number,
  polishMs: number,
): number | undefined {
  const polishEnd = (): number => Math.min(until, performance.now() + polishMs);
  let drawing: number | undefined;
  for (const column of ranked) {
    const winning = scores(position, column, 1, until);
    if (winning) return quickestWin(position, ranked, polishEnd()) ?? column;
    if (winning === undefined) return drawing ?? column;
    if (drawing === undefined && scores(position, column, 0, until) !== false) drawing = column;
  }
  return drawing ?? longestLasting(position, ranked, polishEnd())[0];
}

function search(position: Position, safe: readonly number[], ms: number): number | undefined {
  if (safe.length <= 1) return safe[0];
  const start = performance.now();
  const by = (share: number): number => start + Math.min(share * ms, ms - LEAST_MARGIN_MS);
  const winning = quickestWin(position, safe, by(ENDS.shortLines / 2));
  if (winning !== undefined) return winning;
  const columns = longestLasting(position, safe, by(ENDS.shortLines));
  if (columns.length === 1) return columns[0];
  const ranked = rankByPlayouts(position, columns, playoutsFor(position), by(ENDS.playouts));
  return solve(position, ranked, by(ENDS.proof), POLISH_SHARE * ms);
}

interface Question {
  readonly view: Connect4View;
  /** The player to move. */
  readonly me: PlayerId;
  readonly ms: number;
}

/** The best move that can be found within `ms`. With no safe move left it still blocks, as a person would. */
export function think({ view: { played }, ms }: Question): Connect4Move {
  const position = positionAfter(played);
  const column =
    wins(position)[0] ??
    search(position, safeMoves(position), ms) ??
    blocks(position)[0] ??
    openColumns(played)[0];
  if (column === undefined) throw new RangeError('The game is over');
  return column;
}
