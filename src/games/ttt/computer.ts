import { pick, type Rng } from '../../core/rng.js';
import { after, EMPTY, isOver, legalSquares, type Position, winningLine } from './position.js';

export const LEVELS = ['easy', 'normal', 'perfect'] as const;

export type Level = (typeof LEVELS)[number];

/** More than the longest game has moves, so that a win stays positive however far off it is. */
const WIN = 20;

const solved = new Map<string, number>();

/** What a position is worth to whoever just moved: positive for a forced win, and the more the sooner. */
function worth(position: Position): number {
  const key = `${position.cells}${position.next}${position.erasers}`;
  const known = solved.get(key);
  if (known !== undefined) return known;
  if (isOver(position)) return winningLine(position) ? WIN : 0;
  const reply = Math.max(...legalSquares(position).map((square) => worth(after(position, square))));
  const value = Math.sign(reply) - reply;
  solved.set(key, value);
  return value;
}

function bestSquares(position: Position): number[] {
  const rated = legalSquares(position).map((square) => ({ square, value: worth(after(position, square)) }));
  const best = Math.max(...rated.map(({ value }) => value));
  return rated.filter(({ value }) => value === best).map(({ square }) => square);
}

const winningSquares = (position: Position): number[] =>
  legalSquares(position).filter((square) => winningLine(after(position, square)));

/** The squares that a level chooses among, each equally likely. */
export function candidates(position: Position, level: Level): number[] {
  if (level === 'perfect') return bestSquares(position);
  const legal = legalSquares(position);
  const isEmpty = (square: number): boolean => position.cells[square] === EMPTY;
  // Easy sees its own wins and nothing else. Normal also sees the opponent's next move, but not a fork.
  const safe =
    level === 'easy' ? [] : legal.filter((square) => winningSquares(after(position, square)).length === 0);
  const preferences = [winningSquares(position), safe.filter(isEmpty), safe, legal.filter(isEmpty)];
  return preferences.find((squares) => squares.length > 0) ?? [];
}

export const chooseSquare = (position: Position, level: Level, rng: Rng): number =>
  pick(rng, candidates(position, level));
