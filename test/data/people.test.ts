import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readQuestions, readThings } from '../../scripts/packs/source.js';
import { findEntry } from '../../src/games/guess/packs/find-entry.js';

const { entries } = JSON.parse(
  readFileSync(new URL('../../data/packs/people.json', import.meta.url), 'utf8'),
);
const questions = readQuestions('people');
const ids = questions.map(({ id }) => id);
const says = ({ cells }, id) => Number(cells[ids.indexOf(id)]) >= 5;
const namesOf = (test) => entries.filter(test).map(({ text }) => text);

it('has a year of birth for everyone, and no child of today', () => {
  const unfit = readThings('people', questions).filter(({ own }) => !(own.year <= 2007));
  expect(unfit.map(({ names }) => names[0][0])).toEqual([]);
});

it('gives everyone a part of the world', () => {
  const parts = ['usa', 'canada', 'latam', 'carib', 'europe', 'africa', 'asia', 'oceania'];
  expect(namesOf((entry) => !parts.some((id) => says(entry, id)))).toEqual([]);
});

it('has nobody born before 1900 who outlived 2000', () => {
  expect(namesOf((entry) => says(entry, 'victorian') && !says(entry, 'gone'))).toEqual([]);
});

it('has the four Beatles, and no fifth', () => {
  expect(namesOf((entry) => says(entry, 'beatles'))).toEqual([
    'John Lennon',
    'Paul McCartney',
    'George Harrison',
    'Ringo Starr',
  ]);
});

it.each([
  ['messi', 'Lionel Messi'],
  ['is it the rock?', 'Dwayne Johnson'],
  ['beyonce', 'Beyoncé'],
  ['Cristóbal Colón', 'Christopher Columbus'],
  ['Joana d’Arc', 'Joan of Arc'],
  ['Karl der Große', 'Charlemagne'],
  ['Léonard de Vinci', 'Leonardo da Vinci'],
  ['Arnold Schwarzeneger', 'Arnold Schwarzenegger'],
])('knows %s as %s', (typed, name) => {
  expect(findEntry(entries, typed).entries.map((entry) => entries[entry].text)).toEqual([name]);
});
