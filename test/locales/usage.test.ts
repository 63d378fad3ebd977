import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/core/paths.js';
import { builtInGames, featuresOf, builtInGames as games } from '../../src/features.js';
import { categoriesOf, parseWords } from '../../src/games/hangman/words/list.js';
import { ENGLISH, stemOf } from './phrases.js';

// The compiler checks every key that the source writes out. These are the keys that it cannot see.

const KEYS = [...new Set(Object.keys(ENGLISH).map(stemOf))];

const DERIVED = [
  ...games.flatMap(({ rules }) => [`${rules.id}:name`, `${rules.id}:rules`]),
  ...Array.from({ length: 9 }, (_, square) => `ttt:square.${square}`),
  ...categoriesOf(parseWords(readFileSync(packagePath('data/words/en.tsv'), 'utf8'))).map(
    (category) => `hangman:category.${category}`,
  ),
];

test('every key that is made from data is in English', () => {
  expect(DERIVED.filter((key) => !KEYS.includes(key))).toEqual([]);
});

test('every part of every English key is a word of the source or of its commands', () => {
  const source = readdirSync(packagePath('src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.startsWith('playground'))
    .map((path) => readFileSync(packagePath(`src/${path}`), 'utf8'));
  const commands = featuresOf(builtInGames)
    .flatMap((feature) => feature.commands)
    .map(({ name }) => name);
  const words = new Set([...source, ...commands, ...DERIVED].join(' ').split(/\W+/));
  const isUsed = (key) => key.split(/\W+/).every((part) => words.has(part));
  expect([...KEYS, 'ttt:unheardOf'].filter((key) => !isUsed(key))).toEqual(['ttt:unheardOf']);
});
