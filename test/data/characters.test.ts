import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readQuestions } from '../../scripts/packs/source.js';
import { findEntry } from '../../src/games/guess/packs/find-entry.js';

const { entries } = JSON.parse(
  readFileSync(new URL('../../data/packs/characters.json', import.meta.url), 'utf8'),
);
const ids = readQuestions('characters').map(({ id }) => id);
const levelOf = ({ cells }, id) => Number(cells[ids.indexOf(id)]);
const namesOf = (test) => entries.filter(test).map(({ text }) => text);

it.each([
  ['f', 'male'],
  ['human', 'animal'],
  ['kid', 'adult'],
  ['big', 'small'],
  ['pre', 'new'],
  ['us', 'jp'],
  ['marvel', 'dc'],
])('has nobody who is firmly both %s and %s', (first, second) => {
  expect(ids).toEqual(expect.arrayContaining([first, second]));
  expect(namesOf((entry) => levelOf(entry, first) >= 7 && levelOf(entry, second) >= 7)).toEqual([]);
});

it.each([
  ['xix', 'mid'],
  ['mid', 'pre'],
  ['pixar', 'disney'],
  ['gotham', 'dc'],
  ['avenger', 'marvel'],
])('has nobody who is firmly %s without being %s', (narrow, wide) => {
  expect(ids).toEqual(expect.arrayContaining([narrow, wide]));
  expect(namesOf((entry) => levelOf(entry, narrow) >= 7 && levelOf(entry, wide) < 5)).toEqual([]);
});

it.each([
  ['Pateta', ['Goofy']],
  ['Dingo', ['Goofy']],
  ['bob esponja', ['SpongeBob SquarePants']],
  ['is it spiderman?', ['Spider-Man']],
  ['Dagobert Duck', ['Scrooge McDuck']],
  ['o Chaves', ['El Chavo']],
  ['Tim', ['Tintin']],
  ['Bruce Wayne', ['Batman']],
  ['Hermoine', ['Hermione Granger']],
  ['Thor', ['Thor (Marvel)', 'Thor (Norse god)']],
])('knows %s as %s', (typed, names) => {
  expect(findEntry(entries, typed).entries.map((entry) => entries[entry].text)).toEqual(names);
});
