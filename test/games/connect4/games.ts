import { pick } from '../../../src/core/rng.js';
import { openColumns, winningCells } from '../../../src/games/connect4/board.js';

/** Moves as people write them, with columns from 1 to 7. */
export const columns = (digits) => [...digits].map((digit) => Number(digit) - 1);

export const viewAfter = (digits, level = 'normal', players = ['ann', 'bob']) => ({
  level,
  players,
  played: columns(digits),
});

export const DRAW = '455551445375444333611122233212126766667777';

export const winningMoves = (played) =>
  openColumns(played).filter((column) => winningCells([...played, column]).length > 0);

/** A random game of `length` moves in which nobody ever had a win to take. */
export function quietGame(rng, length) {
  let played = [];
  while (played.length < length) {
    const quiet = openColumns(played).filter((column) => winningMoves([...played, column]).length === 0);
    played = quiet.length > 0 ? [...played, pick(rng, quiet)] : [];
  }
  return played;
}
