import type { Frame } from '../evidence.js';
import { dice } from './dice.js';
import { guess } from './guess.js';
import { hangman } from './hangman.js';
import type { Referee } from './referee.js';
import { rps } from './rps.js';
import { ttt } from './ttt.js';

export const REFEREES: readonly Referee[] = [ttt, dice, rps, hangman, guess];

/** For a board in play or at its end, whose first line is its title. */
export function refereeOf({ text }: Frame): Referee {
  const referee = REFEREES.find(({ title }) => text.split('\n', 1).join().includes(title));
  if (!referee) throw new Error(`No referee knows this board:\n${text}`);
  return referee;
}
