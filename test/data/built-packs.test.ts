import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { cellsOf, twinsOf } from '../../scripts/packs/cells.js';
import { buildPack } from '../../scripts/packs/pack.js';
import { parseFacts, readQuestions, SOURCES } from '../../scripts/packs/source.js';
import { plainName } from '../../src/games/guess/packs/names.js';
import { LIMITS } from '../../src/games/guess/packs/pack.js';

const FOLDER = new URL('../../data/packs/', import.meta.url);
const FEWEST = { anything: 2000, people: 1500, characters: 1000 };
const packs = Object.fromEntries(
  SOURCES.map((name) => [name, JSON.parse(readFileSync(new URL(`${name}.json`, FOLDER), 'utf8'))]),
);

const textsOf = ({ text, into }) => [text, into.es, into['pt-BR'], into.de, into.fr];
const repeats = (values) => values.filter((value, at) => values.indexOf(value) !== at);

describe.each(SOURCES)('%s', (name) => {
  const pack = packs[name];
  const { entries, questions } = pack;
  const ids = readQuestions(name).map(({ id }) => id);

  it('is what its source builds', () => {
    const built = buildPack(name);
    const stale = built.entries.filter((entry, at) => JSON.stringify(entry) !== JSON.stringify(entries[at]));
    expect(stale.map(({ text }) => text)).toEqual([]);
    expect({ ...built, entries: built.entries.length }).toEqual({ ...pack, entries: entries.length });
  });

  it('holds enough entries, once each, and no twins', () => {
    expect(entries.length).toBeGreaterThanOrEqual(FEWEST[name]);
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
});

it.each(['people', 'characters'])('%s gives no name to two entries', (pack) => {
  const seen = new Set();
  const names = packs[pack].entries.flatMap(({ text, into, aliases = [] }) => [
    ...new Set([text, ...Object.values(into), ...aliases].map(plainName)),
  ]);
  expect(names.filter((name) => seen.has(name) || !seen.add(name))).toEqual([]);
});

it('has the art of every card, and no other', () => {
  const cards = Object.values(packs).flatMap(({ entries }) => entries.map(({ card }) => `${card.art}.svg`));
  expect(readdirSync(new URL('pictures/anything/', FOLDER)).sort()).toEqual([...new Set(cards)].sort());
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
    question('big', '', { scale: { of: 'size', at: 100, yesAbove: true } }),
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

  it.each([
    ['@-69', '9'],
    ['@1970', '9'],
    ['@1979', '5'],
    ['@1980', '4'],
    ['@1990', '0'],
  ])('turn with a birth in %s', (year, cell) => {
    const before = question('old', '', { scale: { of: 'year', at: 1980, yesAbove: false } });
    expect(cellsOf([before], [parseFacts(year, known)])).toBe(cell);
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
