import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { HEADINGS } from '../../bench/guess/ratings-questions.js';
import { cellsOf, twinsOf } from '../../scripts/anything/cells.js';
import { buildPack } from '../../scripts/anything/pack.js';
import { parseFacts, readQuestions } from '../../scripts/anything/source.js';
import { findEntry } from '../../src/games/guess/packs/find-entry.js';
import { LIMITS } from '../../src/games/guess/packs/pack.js';

const FOLDER = new URL('../../data/packs/', import.meta.url);
const pack = JSON.parse(readFileSync(new URL('anything.json', FOLDER), 'utf8'));
const { entries, questions } = pack;
const ids = readQuestions().map(({ id }) => id);

const textsOf = ({ text, into }) => [text, into.es, into['pt-BR'], into.de, into.fr];
const repeats = (values) => values.filter((value, at) => values.indexOf(value) !== at);

describe('the built pack', () => {
  it('is what its source builds', () => {
    const built = buildPack();
    const stale = built.entries.filter((entry, at) => JSON.stringify(entry) !== JSON.stringify(entries[at]));
    expect(stale.map(({ text }) => text)).toEqual([]);
    expect({ ...built, entries: built.entries.length }).toEqual({ ...pack, entries: entries.length });
  });

  it('holds 2,000 things or more, once each, and no twins', () => {
    expect(entries.length).toBeGreaterThanOrEqual(2000);
    expect(repeats(entries.map(({ text }) => text))).toEqual([]);
    expect(twinsOf(entries.map(({ cells }) => cells))).toEqual([]);
  });

  it('has every name and question in five languages, within the limits', () => {
    expect(entries.flatMap(textsOf).filter((name) => !name || name.length > LIMITS.name)).toEqual([]);
    const asked = questions.flatMap(textsOf);
    expect(asked.filter((text) => !text?.includes('?') || text.length > LIMITS.question)).toEqual([]);
  });

  it('has a firm yes and a firm no for every question', () => {
    const has = (at, digits) => entries.some(({ cells }) => digits.includes(cells[at]));
    expect(ids.filter((_, at) => !has(at, '89') || !has(at, '012'))).toEqual([]);
  });

  it('has the art of every card, and no other', () => {
    const files = new Set(entries.map(({ card }) => `${card.art}.svg`));
    expect(readdirSync(new URL('pictures/anything/', FOLDER)).sort()).toEqual([...files].sort());
  });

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

describe('cells', () => {
  const known = new Set(['pet', 'wild', 'home', 'big']);
  const question = (id, implies = '', more = {}) => ({
    id,
    unsaid: 0,
    implies: parseFacts(implies, known).answers,
    ...more,
  });
  const asked = [
    question('pet', 'home7 wild3'),
    question('wild'),
    question('home', '', { unsaid: 2 }),
    question('big', '', { scale: { at: 100, yesAbove: true } }),
  ];

  it.each([
    ['come down from a kind', ['wild', ''], '0920'],
    ["give way to the thing's own", ['wild', 'wild4 -home'], '0400'],
    ['follow from another answer', ['wild', 'pet'], '9370'],
    ['follow weakly from a weak answer', ['wild', 'pet5'], '5940'],
    ['stay as stated beside an answer that implies otherwise', ['', 'pet wild -home'], '9900'],
    ["follow the thing's size before its kind's", ['5', '20m'], '0029'],
    ['stay as stated whatever the size', ['20m', '-big'], '0020'],
  ])('%s', (_, levels, cells) => {
    expect(
      cellsOf(
        asked,
        levels.map((level) => parseFacts(level, known)),
      ),
    ).toBe(cells);
  });

  it('refuse a word that means nothing', () => {
    expect(() => parseFacts('pet wlid', known)).toThrow('"wlid"');
  });

  it('are twins when no question sets them five apart', () => {
    expect(twinsOf(['900', '540', '950'])).toEqual([
      [0, 1],
      [1, 2],
    ]);
  });
});

it('gives other names only to entries of the small packs', () => {
  const tables = readdirSync(FOLDER).filter((file) => file.endsWith('.csv'));
  const rows = tables.flatMap((file) => readFileSync(new URL(file, FOLDER), 'utf8').split('\n'));
  const names = new Set(rows.map((row) => row.split(',')[0]));
  const others = JSON.parse(readFileSync(new URL('other-names.json', FOLDER), 'utf8'));
  expect(Object.keys(others).filter((name) => !names.has(name))).toEqual([]);
});
