// `parlor-bot/games`. Whatever is exported here keeps working in every later release.

import { type Language, languageOf } from './core/language.js';
import type { PlayerId } from './core/rules.js';
import type { Text } from './core/text.js';
import { type IndexedPack, indexPack } from './games/guess/engine/columns.js';
import { type PackId, readBuiltIn } from './games/guess/packs/built-in.js';
import { builtIn } from './games/hangman/words/built-in.js';
import type { WordList } from './games/hangman/words/list.js';
import { bankOf } from './games/quiz/bank.js';
import type { Questions } from './games/quiz/rules.js';
import { toPlain } from './text/render.js';

export type { Result } from './core/result.js';
export type { Rng } from './core/rng.js';
export { COMPUTER, type Context, type PlayerId, type Rules, type Status } from './core/rules.js';
export type { Text } from './core/text.js';
export {
  type Connect4Move,
  type Connect4Options,
  type Connect4State,
  connect4Rules,
} from './games/connect4/rules.js';
export {
  type DiceMove,
  type DiceOptions,
  type DiceState,
  type DiceView,
  diceRules,
} from './games/dice/rules.js';
export {
  guessRules,
  type ModeMove as GuessMove,
  type ModeOptions as GuessOptions,
  type ModeState as GuessState,
  type ModeView as GuessView,
} from './games/guess/modes.js';
export {
  type HangmanMove,
  type HangmanOptions,
  type HangmanState,
  type HangmanView,
  hangmanRules,
} from './games/hangman/rules.js';
export {
  type QuizMove,
  type QuizOptions,
  type QuizState,
  type QuizView,
  quizRules,
} from './games/quiz/rules.js';
export { type RpsMove, type RpsOptions, type RpsState, type RpsView, rpsRules } from './games/rps/rules.js';
export { type TttMove, type TttOptions, type TttState, type TttView, tttRules } from './games/ttt/rules.js';
export { secureRng, seededRng } from './host/runtime/random.js';

/** A language's built-in words, as the `asset` for `hangmanRules`. */
export const hangmanWords = (language: Language = 'en'): WordList => builtIn(language).list;

/** A built-in pack, as the `asset` for `guessRules`. */
export const guessPack = (id: PackId): IndexedPack => indexPack(readBuiltIn(id));

/** A language's built-in questions. `quizRules` asks the first of its `asset`, so pick and order them first. */
export const quizQuestions = (language: Language = 'en'): Questions => ({ questions: bankOf(language) });

export interface Wording {
  /** A locale such as `de` or `es-419`. One that Parlor does not speak gets English. */
  readonly locale?: string;
  /** What to call each player, by id. */
  readonly names?: Readonly<Record<PlayerId, string>>;
}

/** A refusal's `reason` as a plain sentence. */
export const sentenceFor = (reason: Text, { locale, names }: Wording = {}): string =>
  toPlain(reason, {
    language: languageOf(locale),
    names,
    commandIds: new Map(),
    report: () => {},
  }).replaceAll('**', '');
