import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { HEADINGS } from '../../bench/guess/ratings-questions.js';
import { readQuestions } from '../../scripts/packs/source.js';
import { findEntry } from '../../src/games/guess/packs/find-entry.js';

const FOLDER = new URL('../../data/packs/', import.meta.url);
const { entries } = JSON.parse(readFileSync(new URL('anything.json', FOLDER), 'utf8'));
const ids = readQuestions('anything').map(({ id }) => id);

describe('the built pack', () => {
  it('has each question that the ratings benchmark matches', () => {
    expect(Object.keys(HEADINGS).filter((id) => !ids.includes(id))).toEqual([]);
  });

  it.each([
    ['chicken', 'a hen'],
    ['refrigerator', 'a fridge'],
    ['table', 'a table'],
    ['tenedor', 'a fork'],
    ['xícara', 'a cup'],
    ['Baum', 'a tree'],
    ['frigo', 'a fridge'],
    ['bat', 'a bat'],
  ])('knows %s as %s', (typed, name) => {
    expect(entries[findEntry(entries, typed).entries[0]].text).toBe(name);
  });
});

it('gives other names only to entries of the small packs', () => {
  const tables = readdirSync(FOLDER).filter((file) => file.endsWith('.csv'));
  const rows = tables.flatMap((file) => readFileSync(new URL(file, FOLDER), 'utf8').split('\n'));
  const names = new Set(rows.map((row) => row.split(',')[0]));
  const others = JSON.parse(readFileSync(new URL('other-names.json', FOLDER), 'utf8'));
  expect(Object.keys(others).filter((name) => !names.has(name))).toEqual([]);
});
