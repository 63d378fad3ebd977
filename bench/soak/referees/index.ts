import type { Frame } from '../evidence.js';
import { dice } from './dice.js';
import { guess } from './guess.js';
import { guessAsked, guessHosted } from './guess-channel.js';
import { hangman } from './hangman.js';
import { pig } from './pig.js';
import type { Referee } from './referee.js';
import { rps } from './rps.js';
import { ttt } from './ttt.js';

/** A variant comes before its game. */
const REFEREES: readonly Referee[] = [ttt, pig, dice, rps, hangman, guessAsked, guessHosted, guess];

/** For a board in play. */
export function refereeOf(frame: Frame): Referee {
  const referee = REFEREES.find(({ knows }) => knows(frame));
  if (!referee) throw new Error(`No referee knows this board:\n${frame.text}`);
  return referee;
}
