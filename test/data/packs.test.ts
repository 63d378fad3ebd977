import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { buildTable, TABLES } from '../../scripts/packs/tables.js';
import { readBuiltIn } from '../../src/games/guess/packs/built-in.js';
import { slugOf } from '../../src/games/guess/packs/names.js';

const FOLDER = new URL('../../data/packs/', import.meta.url);
const LANGUAGES = ['es', 'pt-BR', 'de', 'fr'];
const PACKS = [
  { id: 'animals', least: 100, most: 1000, required: [] },
  { id: 'farm', least: 20, most: 25, required: ['a pot-bellied pig'] },
  {
    id: 'hunger-games',
    least: 16,
    most: 1000,
    required: ['Katniss', 'Prim', 'Peeta', 'Haymitch', 'President Snow'],
  },
  { id: 'marvel', least: 30, most: 1000, required: [] },
  { id: 'things', least: 100, most: 1000, required: [] },
];

const read = (path: string) => readFileSync(new URL(path, FOLDER));

function readPack(id: string) {
  const [header = [], ...rows] = parse(read(`${id}.csv`));
  const entries = rows.map(([name = '', emoji = '', ...cells]) => ({ name, emoji, cells }));
  return { header, questions: header.slice(2), entries, names: entries.map(({ name }) => name) };
}

function firmDifferences(one: string[], other: string[]) {
  return one.filter((cell, at) => cell !== other[at] && cell !== 'maybe' && other[at] !== 'maybe').length;
}

const repeats = (values: string[]) => values.filter((value, at) => values.indexOf(value) !== at);

it('checks every pack in the folder', () => {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.csv'));
  expect(files.sort()).toEqual(PACKS.map(({ id }) => `${id}.csv`));
});

it.each([
  ['a pot-bellied pig', 'pot-bellied-pig'],
  ['an owl', 'owl'],
  ['the Hulk', 'hulk'],
  ['Annie', 'annie'],
  ['Crème brûlée!', 'creme-brulee'],
])('names the picture of %s %s', (name, slug) => {
  expect(slugOf(name)).toBe(slug);
});

describe.each(PACKS)('the $id pack', ({ id, least, most, required }) => {
  const { header, questions, entries, names } = readPack(id);

  it('has its promised entries, once each', () => {
    expect(names.length).toBeGreaterThanOrEqual(least);
    expect(names.length).toBeLessThanOrEqual(most);
    expect(names).toEqual(expect.arrayContaining(required));
    expect(repeats(names)).toEqual([]);
  });

  it('has a name, an emoji and short questions answered yes, no or maybe', () => {
    expect(header.slice(0, 2)).toEqual(['name', 'emoji']);
    expect(entries.filter(({ emoji }) => !/^\p{Extended_Pictographic}/u.test(emoji))).toEqual([]);
    expect(questions.length).toBeLessThanOrEqual(200);
    expect(questions.filter((question) => !/^[A-Z].{5,70}\?$/.test(question))).toEqual([]);
    expect(new Set(entries.flatMap(({ cells }) => cells))).toEqual(new Set(['yes', 'no', 'maybe']));
  });

  it('has no question that splits nothing, or that copies or negates another', () => {
    const columns = questions.map((_, at) => entries.map(({ cells }) => cells[at]?.[0]).join(''));
    const negated = columns.map((column) => column.replace(/[yn]/g, (cell) => (cell === 'y' ? 'n' : 'y')));
    const idle = questions.filter((_, at) => !columns[at]?.includes('y') || !columns[at].includes('n'));
    const echoes = questions.filter(
      (_, at) => columns.indexOf(columns[at] ?? '') !== at || columns.includes(negated[at] ?? ''),
    );
    expect({ idle, echoes, repeated: repeats(questions) }).toEqual({ idle: [], echoes: [], repeated: [] });
  });

  it('keeps any two entries three firm answers apart', () => {
    const close = entries.flatMap((one, at) =>
      entries
        .slice(at + 1)
        .filter((other) => firmDifferences(one.cells, other.cells) < 3)
        .map((other) => `${one.name} and ${other.name}`),
    );
    expect(close).toEqual([]);
  });

  it('has one small picture of its own for each entry, and no others', () => {
    const files = names.map((name) => `${slugOf(name)}.webp`);
    expect(readdirSync(new URL(`pictures/${id}`, FOLDER)).sort()).toEqual(files.toSorted());

    const pictures = files.map((file) => read(`pictures/${id}/${file}`));
    expect(new Set(pictures.map((picture) => picture.toString('base64'))).size).toBe(names.length);
    expect(new Set(pictures.map((picture) => picture.toString('latin1', 8, 12)))).toEqual(new Set(['WEBP']));
    expect(Math.max(...pictures.map(({ length }) => length))).toBeLessThan(15 * 1024);
  });
});

describe.each(['farm', 'animals'])('the translations of %s', (id) => {
  const { questions, names } = readPack(id);

  it.each(LANGUAGES)('give every name and question its own words in %s', (language) => {
    const words: Record<string, string> = JSON.parse(read(`${id}.${language}.json`).toString());
    expect(Object.keys(words).sort()).toEqual([...names, ...questions].sort());
    expect(repeats(Object.values(words))).toEqual([]);
    expect(names.filter((name) => !/^(un[ae]?|uma?|eine?) \S/.test(words[name] ?? ''))).toEqual([]);
    expect(
      questions.filter((question) => words[question] === question || !words[question]?.endsWith('?')),
    ).toEqual([]);
  });
});

it.each(TABLES)('%s is built from its table as that is now', (id) => {
  expect(readBuiltIn(id)).toEqual(buildTable(id));
});
