// Hangman. Players guess letters, or the whole word, and each miss costs a life. A hint costs one too, but never
// the last. Everyone who found a letter wins when the word is complete, and all lose with the last life.
import type { Rng } from '../../core/rng.js';
import type { Rules } from '../../core/rules.js';
import { makeKeyboard } from './keyboard.js';
import { play } from './play.js';
import {
  findersOf,
  type GivenWord,
  guessOf,
  type HangmanMove,
  type HangmanOptions,
  type HangmanState,
  isRanked,
  isSetter,
  isSolved,
  type ListSource,
  livesLeft,
  moveSchema,
  optionsSchema,
  stateSchema,
  type Table,
} from './state.js';
import { withoutWord } from './words/hint.js';
import { tilesOf } from './words/letters.js';
import { drawGiven, parseWords, type WordList } from './words/list.js';

export type { HangmanMove, HangmanOptions, HangmanState };

export interface HangmanView extends Table {
  /** Each place in the word: what shows there, or null for a blank. */
  readonly tiles: readonly (string | null)[];
  readonly hasHint: boolean;
  readonly hintText: string | null;
  readonly answer: Pick<HangmanState, 'word' | 'meaning'> | null;
}

/** A game on a word that was set or given has no list. */
export type HangmanAsset = WordList | undefined;

function chooseWord(
  { source }: HangmanOptions,
  list: HangmanAsset,
  recent: readonly string[],
  rng: Rng,
): Pick<HangmanState, 'source' | 'word' | 'meaning' | 'keyboard'> {
  if (source.kind === 'set') {
    const { word, clue, ...set } = source;
    return { source: set, word, meaning: clue, keyboard: makeKeyboard(word, [], rng, set.language) };
  }
  const { from, word, meaning, keyboard } =
    source.kind === 'given' ? source : drawFrom(source, list, recent, rng);
  return { source: from, word, meaning, keyboard };
}

function drawFrom(source: ListSource, list: HangmanAsset, recent: readonly string[], rng: Rng): GivenWord {
  if (!list) throw new RangeError('Hangman takes a word list, unless its word is set or given');
  return drawGiven(list, source, recent, rng);
}

export const hangmanRules: Rules<HangmanOptions, HangmanState, HangmanMove, HangmanView, HangmanAsset> = {
  id: 'hangman',
  schemas: { options: optionsSchema, state: stateSchema, move: moveSchema },
  // Version 2 adds a source's language, the given word and `extraLives`. Whatever version 1 stored is still valid.
  upgrades: [(stored) => stored],
  parseAsset: parseWords,
  assetForSetupOnly: true,

  setup(options, [starter], { asset, recent, rng }) {
    if (starter === undefined) throw new RangeError('Hangman takes a starter');
    const chosen = chooseWord(options, asset, recent, rng);
    const notice = options.source.kind === 'builtIn' && !isRanked(options) && { extraLives: true as const };
    return { ...options, ...chosen, ...notice, starter, guesses: [], hint: null, wait: null, quit: false };
  },

  subject: ({ word }) => word,

  status(game) {
    if (game.quit) return { kind: 'over', winners: [], resigned: true };
    if (isSolved(game)) return { kind: 'over', winners: findersOf(game) };
    return livesLeft(game) > 0 ? { kind: 'waiting', on: 'anyone', turn: 0 } : { kind: 'over', winners: [] };
  },

  play: (game, player, move, { now }) => play(game, player, move, now),

  view({ word, meaning, ...table }, ended) {
    return {
      ...table,
      tiles: tilesOf(word, table.source.language).map(({ text, letter }) =>
        !letter || guessOf(table, letter) ? text : null,
      ),
      hasHint: meaning !== null,
      hintText: table.hint && meaning !== null ? withoutWord(meaning, word) : null,
      answer: ended ? { word, meaning } : null,
    };
  },

  /** A view has no clock, so a player who was made to wait is offered nothing until another has guessed. */
  moves(view, player) {
    if (isSetter(view, player) || view.wait?.player === player) return [];
    const letters = [...view.keyboard.buttons, ...view.keyboard.rare]
      .filter((letter) => !guessOf(view, letter))
      .map((letter): HangmanMove => ({ kind: 'letter', letter }));
    return view.hasHint && !view.hint ? [...letters, { kind: 'hint' }] : letters;
  },
};
