import { ok, type Result, refuse } from '../../core/result.js';
import type { PlayerId } from '../../core/rules.js';
import { nameOf, time } from '../../core/text.js';
import { SECOND } from '../../core/time.js';
import { say } from './phrases.js';
import {
  type Guess,
  guessOf,
  type HangmanMove,
  type HangmanState,
  hasSpentSolve,
  isSetter,
  livesLeft,
} from './state.js';
import {
  capital,
  charactersOf,
  letterOf,
  lettersOf,
  MOST_CHARACTERS,
  repeats,
  scriptOf,
  solves,
  spelling,
  tidy,
} from './words/letters.js';

export const WAIT_SECONDS = 10;

const QUIT = 'quit';

type Attempt = Omit<Guess, 'by'>;

function tryLetter(game: HangmanState, typed: string): Result<Attempt> {
  if (typed === '') return refuse(say('refuse.blank'));
  if (spelling(typed) === '') return refuse(say('refuse.notLetter', { typed }));
  const [character = '', ...more] = charactersOf(typed);
  const letter = letterOf(character, game.source.language);
  if (letter === undefined || more.length > 0) return refuse(say('refuse.notSingle', { typed }));
  const letters = lettersOf(game.word, game.source.language);
  if (scriptOf(letter) !== scriptOf(letters[0] ?? '')) return refuse(say('refuse.otherAlphabet', { typed }));
  const earlier = guessOf(game, letter);
  if (earlier)
    return refuse(say(`refuse.tried.${earlier.hit ? 'hit' : 'miss'}`, { letter: capital(letter) }));
  return ok({ kind: 'letter', text: letter, hit: letters.includes(letter) });
}

function tryWord(game: HangmanState, player: PlayerId, typed: string): Result<Attempt> {
  if (hasSpentSolve(game, player)) return refuse(say('refuse.solveSpent'));
  if (spelling(typed).length < 2) return refuse(say('refuse.notWord'));
  const hit = solves(typed, game.word);
  if (!hit && game.guesses.some(({ kind, text }) => kind === 'word' && repeats(typed, text))) {
    return refuse(say('refuse.triedWord', { typed }));
  }
  return ok({ kind: 'word', text: typed, hit });
}

function withGuess(game: HangmanState, guess: Guess, now: number): HangmanState {
  const waits = !guess.hit && game.guesses.some(({ by }) => by !== guess.by);
  const wait = waits ? { player: guess.by, until: now + WAIT_SECONDS * SECOND } : null;
  return { ...game, guesses: [...game.guesses, guess], wait };
}

function takeHint(game: HangmanState, player: PlayerId): Result<HangmanState> {
  if (game.meaning === null) return refuse(say('refuse.noHint'));
  if (game.hint) return refuse(say('refuse.hinted'));
  return ok({ ...game, hint: { by: player, paid: livesLeft(game) > 1 } });
}

function typedIn(move: HangmanMove): string {
  if (move.kind === 'hint') return '';
  const typed = move.kind === 'solve' ? tidy(move.word ?? '') : tidy(move.letter ?? '') || move.choice;
  return [...(typed ?? '')].slice(0, MOST_CHARACTERS).join('');
}

export function play(
  game: HangmanState,
  player: PlayerId,
  move: HangmanMove,
  now: number,
): Result<HangmanState> {
  const typed = typedIn(move);
  const saysQuit = typed.toLowerCase() === QUIT;
  if (saysQuit && (spelling(game.word) !== QUIT || isSetter(game, player))) {
    if (player === game.starter) return ok({ ...game, quit: true });
    return refuse(say('refuse.notStarter', { name: nameOf(game.starter) }));
  }
  if (isSetter(game, player)) return refuse(say('refuse.setter'));
  if (game.wait?.player === player && now < game.wait.until) {
    return refuse(say('refuse.wait', { when: time(game.wait.until) }));
  }
  if (move.kind === 'hint') return takeHint(game, player);
  const attempt = move.kind === 'solve' || saysQuit ? tryWord(game, player, typed) : tryLetter(game, typed);
  return attempt.ok ? ok(withGuess(game, { by: player, ...attempt.value }, now)) : attempt;
}
