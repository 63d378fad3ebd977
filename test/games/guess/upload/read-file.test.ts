import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { parsePack } from '../../../../src/games/guess/packs/pack.js';
import { readPackFile } from '../../../../src/games/guess/upload/read-file.js';
import { makeXlsx } from '../../../files/documents.js';
import { markdown } from '../../../support/render.js';

const CLEAN = readFileSync('test/fixtures/guess/five-characters.csv', 'utf8');

const OFF = { on: false, blocked: [], allowed: [] };
const fixture = (name) => readFileSync(`test/fixtures/guess/${name}`);
const read = (content, name = 'pack.csv', filter = OFF, reading = undefined) =>
  readPackFile({ name, bytes: Buffer.from(content), filter, reading });
const choicesFor = async (...given) =>
  (await read(...given)).value.choices.map(({ label }) => markdown(label));
const leftOutOf = async (...given) =>
  (await read(...given)).value.file.leftOut.flatMap(({ reason, lines }) =>
    lines.map((line) => `${markdown(reason)}: ${line}`),
  );
const packIn = async (...given) => parsePack((await read(...given)).value.file.content);
const notesOn = async (...given) => (await read(...given)).value.file.notes.map((note) => markdown(note));
const reasonFor = async (...given) => markdown((await read(...given)).reason);
const rowsIn = async (...given) =>
  Object.fromEntries((await packIn(...given)).entries.map(({ text, cells }) => [text, cells]));
const questionsIn = async (...given) => (await packIn(...given)).questions.map(({ text }) => text);
const eachLine = (change) => CLEAN.trim().split('\n').map(change).join('\n');
const worded = (yes, no) => CLEAN.replaceAll(',yes', `,${yes}`).replaceAll(',no', `,${no}`);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('a pack file', () => {
  test('is read as written', async () => {
    const { entries, questions } = await packIn(CLEAN);
    expect(questions[2]).toEqual({ text: 'Are they a heavy drinker?' });
    expect(entries[3]).toEqual({ text: 'Haymitch', emoji: '🥃', cells: 'nyy' });
    expect(await notesOn(CLEAN)).toEqual([]);
  });

  test.each([
    ['semicolons', CLEAN.replaceAll(',', ';')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['bars', CLEAN.replaceAll(',', '|')],
    ['a sep= line', `sep=~\r\n${CLEAN.replaceAll(',', '~')}`],
    ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['CR alone', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', iconv.encode(CLEAN.replaceAll(',', '\t'), 'utf16le', { addBOM: true })],
    ['quotes and spaces', eachLine((line) => `"${line.replaceAll(',', '", "')}"`)],
    ['Y and N', worded('Y', 'N')],
    ['TRUE and FALSE', worded('TRUE', 'FALSE')],
    ['1 and 0', worded('1', '0')],
    ['German', worded('WAHR', 'FALSCH')],
    ['French', worded('Oui', 'FAUX')],
    ['Spanish and Portuguese', worded('Sí', 'NÃO')],
    ['a title', `Name,My pack\nMade in May; draft,,\n\n${CLEAN}`],
    [
      'empty rows and columns',
      `${eachLine((line) => `,${line.replace(',', ',,')},,\n,,,`)}${',,,\n'.repeat(50_000)}`,
    ],
    ['row numbers', eachLine((line, index) => `${index || ''},${line}`)],
    ['headings in capitals', CLEAN.replace('name,emoji', ' NAME ,Emoji')],
    ['another heading over the names', CLEAN.replace('name,', 'Character,')],
    ['no heading over the names, under a title', `Panem,,\n${CLEAN.replace('name,', ',')}`],
    ['ticks', worded('x', '')],
    ['ticks and dashes', worded('✓', '-')],
    ['ticks and crosses', worded('✓', 'x')],
    ['percentages', worded('100%', '0 %')],
    ['a row of totals', `${CLEAN}Total,,2,2,1`],
    ['a repeated header', `${CLEAN}\n${CLEAN.split('\n')[0]}`],
  ])('is the same with %s', async (_how, content) => {
    expect(await packIn(content)).toEqual(await packIn(CLEAN));
    expect(await notesOn(content)).toEqual([]);
    expect(await choicesFor(content)).toHaveLength(1);
  });

  test('may have a column of notes, which is left out with a warning', async () => {
    const content = eachLine(
      (line, index) => `${line},${['Notes', 'see book 2', 'no', 'a baker'][index] ?? ''}`,
    );
    expect(await packIn(content)).toEqual(await packIn(CLEAN));
    expect(await notesOn(content)).toEqual([expect.stringContaining('column F, `Notes`')]);
  });

  test('may be Windows-1252, with separators and line breaks in quotes, and blanks', async () => {
    const content = iconv.encode(
      'name;"Süß, oder\nsalzig?";Rund?\n"Käse; alt";;maybe\nBrötchen;ja;nein',
      'win1252',
    );
    expect(await packIn(content)).toEqual({
      questions: [{ text: 'Süß, oder salzig?' }, { text: 'Rund?' }],
      entries: [
        { text: 'Käse; alt', cells: '??' },
        { text: 'Brötchen', cells: 'yn' },
      ],
    });
  });

  test('may hold 1,000 entries and 200 questions', async () => {
    const rows = many(1000, (entry) => [entry, ...many(200, (question) => (entry >> (question % 10)) & 1)]);
    const content = [['name', ...many(200, (question) => `Q${question}`)], ...rows].join('\n');
    expect((await read(content)).value.file).toMatchObject({ entries: 1000, notes: [] });
  });

  test.each([
    ['owl,yes,no\ncat,no,yes', 'needs a header'],
    ['owl|45|36\ncat|15|90\nbat|3|4', 'needs a header'],
    ['Id,Flies?\n1,yes\n2,no', 'no column of names'],
    ['name,Q\na,yes\nb,yes', 'the same answers'],
    [`name,Q\na${'\u0301\u0316'.repeat(200_000)},yes\nb,no`, 'accents'],
    ['name,emoji\na,🐐', 'row 1 has no questions'],
    ['name,Q\na,yes', 'at least two entries'],
    ['sep=,\nTitle\n\nname,"Two\nlines",R?\n,,\na,yes,perhaps', 'Row 5, column C has `perhaps`'],
    ['name,Q\na,yes\n,no', 'Row 3, column A needs a name'],
    ['name,Q,q\na,yes,no', 'Row 1, column C repeats `q` from column B'],
    ['name,Q\na,yes,no', 'Row 2, column C has `no`, but'],
    ['name,Q?\n\na,"yes\nb,no', 'Row 3, column B opens a quotation mark'],
    [`name,Q\n${'a'.repeat(61)},yes`, 'row 2, column A is over the limit of 60'],
    [`name,${'q'.repeat(151)}\na,yes`, 'row 1, column B is over the limit of 150'],
    [`name,${many(201, (index) => `Q${index}`)}`, 'column GT is past the limit of 200 questions'],
    [`name,Q\n${many(1001, (index) => `${index},y`).join('\n')}`, 'limit of 1,000 entries'],
    [`name,Q\n${'a,y\n'.repeat(250_000)}`, 'limit of 1,000 entries'],
    [`name,${'q,'.repeat(50_000)}\n${'a,y\n'.repeat(1000)}`, 'past the limit of 200 questions'],
    [' \n', 'is empty'],
  ])('is refused with its cause (%#)', async (content, reason) => {
    expect(await reasonFor(content)).toContain(reason);
  });

  test.each([
    'http://example.com/a.png',
    'data/packs/farm.csv',
    'https://localhost/a.png',
    'https://a_b.example.com/a.png',
    'https://me:secret@example.com/a.png',
    'https://',
    `https://example.com/${'é'.repeat(400)}`,
  ])('may not have the picture %s', async (address) => {
    const { reason } = await read(`name,picture,Q\na,${address},yes\nb,,no`);
    expect(markdown(reason)).toMatch(/Row 2, column B .* starts with `https/);
  });

  test('has its addresses made well-formed', async () => {
    const [entry] = (await packIn('name,picture,Q\na,HTTPS://Example.com/a b.png,yes\nb,,no')).entries;
    expect(entry.picture).toBe('https://example.com/a%20b.png');
  });

  test('brings warnings for twins and for broken emoji', async () => {
    expect(await notesOn('name,emoji,Q,R\na,??,y,n\nb,🇫🇷,y,\nc,1️⃣,y,n\nd,🛡,n,n\nTotal: 4')).toEqual([
      '⚠️ No question tells a from b or c.',
      expect.stringContaining('`??` in row 2, column B'),
    ]);
  });

  test.each([1, 60])('has warnings that fit a message, with names of %i characters', async (length) => {
    const rows = many(998, (index) => `${String(index).padEnd(length, '*')},${'`'.repeat(50)},${index % 2}`);
    const notes = (await notesOn(['name,emoji,Q', ...rows, '`'.repeat(50)].join('\n'))).join('\n');
    expect(notes).toMatch(/\d+ more entries can't be told/);
    expect(notes.length).toBeLessThan(2000);
  });

  test('of any content gives a playable pack or a readable refusal', async () => {
    const piece = fc.oneof(
      fc.constantFrom(...',,;\t""\n\r', 'name', 'yes', 'no', 'sep=', 'picture'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(6), piece), { maxLength: 5 });
    const damaged = edits.map((all) =>
      all.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN),
    );
    const content = fc.oneof(
      damaged,
      fc.array(piece).map((pieces) => pieces.join('')),
      fc.uint8Array(),
    );
    const property = fc.asyncProperty(content, async (bytes) => {
      const result = await read(bytes);
      if (!result.ok) return markdown(result.reason).length < 2000;
      const { entries, questions } = parsePack(result.value.file.content);
      return (
        entries.length > 1 && entries.every(({ text, cells }) => text && cells.length === questions.length)
      );
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe('a spreadsheet that was not made for Parlor', () => {
  test.each([
    ['ticks-y.csv', { 'a cart': 'yn', 'a raft': 'ny', 'a sled': 'nn' }],
    ['head-other.csv', { saw: 'yn', drill: 'ny' }],
    ['category-1.csv', { 'a lime': 'ynyn', 'a pea pod': 'ynny', 'a tomato': 'nyyn' }],
    ['chart-sheet.xlsx', { duck: 'yy', trout: 'ny', moth: 'yn' }],
    ['repeat-1.csv', { wasp: 'yy', ant: 'ny', moth: 'yn' }],
  ])('%s', async (name, rows) => {
    expect(await rowsIn(fixture(name))).toEqual(rows);
  });

  test('is told what was left out', async () => {
    expect(await questionsIn(fixture('count-1.csv'))).toEqual(['Can it swim?']);
    expect(await notesOn(fixture('count-1.csv'))).toEqual([
      expect.stringContaining('`Series`, which is the same'),
    ]);
    expect(await leftOutOf(`Insects\n${fixture('repeat-1.csv')}\nflea,,`)).toEqual([
      'A title, header or total: Insects',
      'No answers: flea',
      'Repeats a name: ant, 0, 0',
    ]);
  });

  test('takes a blank among categories for none of them, and offers to take it for unknown', async () => {
    const buns = fixture('blank-category.csv');
    expect(await rowsIn(buns)).toEqual({
      'cherry bun': 'yyn',
      'iced bun': 'yny',
      'plain bun': 'ynn',
      'iced finger': 'nny',
    });
    expect(await rowsIn(buns, 'a.csv', OFF, '1')).toMatchObject({ 'plain bun': 'y??' });
    expect(await rowsIn('name,Topping\na,cherry\nb,')).toEqual({ a: 'y', b: 'n' });
  });

  test('is asked about its distinct numbers, unless the member says otherwise', async () => {
    const shapes = fixture('distinct-numbers.csv');
    expect(new Set(Object.values(await rowsIn(shapes))).size).toBe(7);
    expect(await questionsIn(shapes, 'a.csv', OFF, '1')).toEqual(['Has equal sides?']);
    expect(await questionsIn('name,Sides\na,3\nb,4\nc,5')).toEqual(['Sides: 3?', 'Sides: 4?', 'Sides: 5?']);
    const weights = `name,kg\n${many(50, (at) => `thing ${at},${at * 2.5 + 2}`).join('\n')}`;
    expect((await questionsIn(weights))[0]).toBe('kg: ≥ 14.5?');
    expect(await rowsIn(weights)).toMatchObject({ 'thing 4': 'nnnnnnnnn', 'thing 10': 'yynnnnnnn' });
  });

  test.each([': ', ' - ', ',', '\t', ':\t'])('may be names with their traits after %j', async (mark) => {
    const content = `Farm\n\n${fixture('traits.txt').toString().replaceAll(': ', mark)}`;
    expect(await rowsIn(content)).toEqual({ Fox: 'yynn', Hen: 'nnyy', Cat: 'ynny', Crow: 'nyyn' });
    expect(await questionsIn(content)).toEqual(['furry', 'wild', 'feathered', 'tame']);
  });

  test('of traits is asked about when its first line may be a title', async () => {
    const content = `Author: Ann\n${fixture('traits.txt')}`;
    expect(await leftOutOf(content)).toEqual(['A title, header or total: Author: Ann']);
    expect(await rowsIn(content, 'a.txt', OFF, '1')).toHaveProperty('Author');
  });

  test.each([
    [',owl,cat\nflies,yes,no\npurrs,no,yes', ['Names in column A', 'Names along the top']],
    ['Latin,English,Flies?\nStrix,an owl,yes\nFelis,a cat,no', ['Names in column A', 'Names in column B']],
    [
      makeXlsx({
        One: [
          ['name', 'Q'],
          ['a', 1],
          ['b', 0],
        ],
        Two: [
          ['name', 'Q'],
          ['c', 1],
          ['d', 0],
        ],
      }),
      ['One · Names in column A', 'Two · Names in column A'],
    ],
  ])('that reads in several ways offers each (%#)', async (content, labels) => {
    expect(await choicesFor(content)).toEqual(labels);
  });

  test('has a question for each category or number, and none for its ids', async () => {
    const csv =
      'id,class,animal,legs,Sex,Which colour?\n1,bird,hen,2,F,"Red, white"\n2,fish,cod,0,F,white\n3,Fish.,eel,0.0,M,#DIV/0!\n4,fish,ray,0,F,red\n5,bird,owl,2,F,red';
    expect(await questionsIn(csv)).toEqual([
      ...['class: bird?', 'class: fish?', 'legs: 2?', 'legs: 0?'],
      ...['Sex: F?', 'Sex: M?', 'Which colour: Red?', 'Which colour: white?'],
    ]);
    expect(await rowsIn(csv)).toMatchObject({ hen: 'ynynynyy', eel: 'nynyny??' });
  });

  test('may have its questions down the side', async () => {
    expect(await rowsIn(',owl,cat\nFlies?,yes,no\nPurrs?,no,yes')).toEqual({ owl: 'yn', cat: 'ny' });
    expect(await reasonFor(',owl,cat\nFlies?,yes,nope\nPurrs?,no,yes')).toContain(
      'Row 2, column C has `nope`',
    );
  });

  test('may give chances and other names', async () => {
    const { entries } = await packIn(
      'name;other names;Q;R\na hen;chicken, chook;70%;0,1\na cat;;50%;usually',
    );
    expect(entries).toEqual([
      { text: 'a hen', aliases: ['chicken', 'chook'], cells: '61' },
      { text: 'a cat', cells: '?7' },
    ]);
  });

  test('may be a workbook, whose first sheet need not be the pack', async () => {
    const workbook = makeXlsx({
      About: [['My pack']],
      Animals: [
        ['Animal', 'flies', 'loud'],
        ['owl', 1, 0.7],
        ['cat', 0, 0],
      ],
    });
    expect(await rowsIn(workbook, 'pack.xlsx')).toEqual({ owl: 'y6', cat: 'nn' });
  });

  test('loses the names and questions that the filter blocks', async () => {
    const given = [
      'name,Is it Brexit?,Q\nfuck,y,y\nScunthorpe,n,y\nYork,y,n',
      'pack.csv',
      { ...OFF, on: true, blocked: ['brexit'] },
    ];
    expect(await rowsIn(...given)).toEqual({ Scunthorpe: 'y', York: 'n' });
    expect(await notesOn(...given)).toEqual([
      expect.stringMatching(/2 names or questions.*`Brexit` and `fuck`/),
    ]);
  });
});
