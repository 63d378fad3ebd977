import { expect, test } from 'vitest';
import * as engines from '../src/engines.js';

const { guessPack, guessRules, hangmanRules, hangmanWords, seededRng } = engines;

test('the package exports these, and may never export fewer', () => {
  expect(Object.keys(engines).sort()).toEqual([
    'COMPUTER',
    'connect4Rules',
    'diceRules',
    'guessPack',
    'guessRules',
    'hangmanRules',
    'hangmanWords',
    'quizQuestions',
    'quizRules',
    'rpsRules',
    'secureRng',
    'seededRng',
    'sentenceFor',
    'tttRules',
  ]);
});

test('the games that need an asset can be set up from the exports alone', () => {
  const context = { rng: seededRng(1), now: 0, recent: [] };
  const guess = guessRules.setup({ name: 'farm', builtIn: true }, ['ann'], {
    ...context,
    asset: guessPack('farm'),
  });
  expect(guess.now.kind).toBe('question');
  const options = {
    source: { kind: 'builtIn', difficulty: 'easy', category: 'birds' },
    lives: 7,
    mask: 'underscores',
    solo: true,
  };
  expect(hangmanRules.setup(options, ['ann'], { ...context, asset: hangmanWords() }).word).toMatch(
    /^[a-z]+$/,
  );
});

test('a refusal can be turned into a sentence, in any of the languages', () => {
  const { tttRules, sentenceFor } = engines;
  const context = { rng: seededRng(1), now: 0, recent: [] };
  const start = tttRules.setup({ level: 'normal', erase: false }, ['ann', 'bob'], context);
  const { reason } = tttRules.play(tttRules.play(start, 'ann', 4, context).value, 'bob', 4, context);
  expect(sentenceFor(reason)).toMatch(/^That square is taken\./);
  expect(sentenceFor(reason, { locale: 'de' })).toMatch(/Feld/);
});
