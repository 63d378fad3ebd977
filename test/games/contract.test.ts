import { expect, test } from 'vitest';
import nim from '../../examples/nim/index.js';
import { checkGame } from '../../src/contract/index.js';
import { builtInGames } from '../../src/features.js';
import { flawOf } from '../../src/plugins.js';

test.each([...builtInGames, nim])('$rules.id keeps the contract', async (game) => {
  expect(flawOf({ phrases: nim.phrases, ...game })).toBeUndefined();
  await checkGame(game);
});

const withRules = (changes) => ({ ...nim, rules: { ...nim.rules, ...changes } });

test.each([
  ['never ends', withRules({ play: (game) => ({ ok: true, value: game }) }), 'has not ended'],
  ['refuses a move that it offers', withRules({ moves: () => [{ row: 0, count: 3 }] }), 'refuse'],
  [
    'changes its state in place',
    withRules({ play: (game, ...rest) => nim.rules.play(Object.assign(game, { last: null }), ...rest) }),
    'read only',
  ],
  ['hides a part of its open state', withRules({ view: (game) => ({ ...game, turn: 0 }) }), 'not open'],
  ['lacks a phrase', { ...nim, phrases: { en: { ...nim.phrases.en, win: undefined } } }, 'nim:win'],
  ['has three players and no drop', { ...nim, players: { min: 2, max: 3 } }, 'rules.drop'],
])('a game that %s fails it', async (_, game, cause) => {
  await expect(checkGame(game)).rejects.toThrow(cause);
});
