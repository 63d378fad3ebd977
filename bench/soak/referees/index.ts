import type { Frame } from '../evidence.js';
import { dice } from './dice.js';
import { guess } from './guess.js';
import { guessAsked, guessHosted } from './guess-channel.js';
import { hangman } from './hangman.js';
import { pig } from './pig.js';
import { quiz } from './quiz.js';
import type { Referee } from './referee.js';
import { rps } from './rps.js';
import { ttt } from './ttt.js';
import { anyGame } from './turns.js';

/** A variant comes before its game. */
const REFEREES: readonly Referee[] = [ttt, pig, dice, rps, hangman, guessAsked, guessHosted, guess, quiz];

/** For a board in play. */
export const refereeOf = (frame: Frame): Referee => REFEREES.find(({ knows }) => knows(frame)) ?? anyGame;
