import type { DailyWordSource } from '../../kit/index.js';
import { say } from './phrases.js';
import { type HangmanOptions, type HangmanState, isSolved, livesLeft } from './state.js';
import { builtIn } from './words/built-in.js';
import { drawWord, giveWord, wordsAt } from './words/list.js';

const DAILY_LIVES = 6;

const DIFFICULTY = 'normal';

export const daily: DailyWordSource<HangmanOptions, HangmanState> = {
  draw: (language, earlier, rng) => drawWord(wordsAt(builtIn(language).list, DIFFICULTY, null), earlier, rng),

  options(word, language, rng) {
    const from = { kind: 'builtIn', difficulty: DIFFICULTY, category: null, language } as const;
    const source = giveWord(builtIn(language).list, from, word, rng);
    return { lives: DAILY_LIVES, mask: 'underscores', solo: true, source };
  },

  score: (game) => ({
    points: isSolved(game) ? livesLeft(game) : 0,
    // A square for each guess, and a bulb if the hint was taken.
    squares: game.guesses.map(({ hit }) => (hit ? '🟩' : '🟥')).join('') + (game.hint ? '💡' : ''),
  }),

  explain(word, language) {
    const meaning = builtIn(language).list.entries.get(word)?.definition;
    return meaning ? [say('end.meaning', { meaning })] : [];
  },

  nameOfWords: (language) => say(`source.builtIn.${language}`),
};
