import { expect, test } from 'vitest';
import { MIB } from '../../src/core/options.js';
import { openTableFile, parseCsv } from '../../src/files/table.js';
import { markdown } from '../support/render.js';
import { makeXlsx } from './documents.js';

const cellsOf = ({ rows }) => rows.map(({ cells }) => cells);
const refusalOf = async (bytes) => markdown((await openTableFile({ name: 'a.xlsx', bytes })).reason);

test.each([
  'ant,"small, busy"\nbee,stings\n',
  'ant;small, busy\r\nbee;stings\r\n;\r\n;\r\n',
  'ant\tsmall, busy\rbee\tstings',
  'ant | small, busy\n\nbee | stings',
  'sep=:\nant:small, busy\nbee:stings',
  'ant, "small,\nbusy"\nbee, stings',
])('%j has the same cells as a clean file', (text) => {
  expect(cellsOf(parseCsv(text))).toEqual([
    ['ant', 'small, busy'],
    ['bee', 'stings'],
  ]);
});

test('rows keep the numbers that a spreadsheet gives them, up to a quote that never closes', () => {
  expect(parseCsv('Title\n\na;b\n;\nc;"d\ne')).toEqual({
    rows: [
      { number: 1, cells: ['Title'] },
      { number: 3, cells: ['a', 'b'] },
    ],
    unclosedQuote: { row: 5, column: 1 },
  });
});

test('only rows that are not empty count towards the most asked for', () => {
  expect(cellsOf(parseCsv('a,\n,\n,\nb,\nc,', ',', 2)).map(([cell]) => cell)).toEqual(['a', 'b']);
});

test('a workbook gives the rows of each sheet that has any, whatever the file is called', async () => {
  const bytes = makeXlsx({ Blank: [], Animals: [['name', 'legs', 'flies'], [], [' ant ', 6, false]] });
  const rows = [
    { number: 1, cells: ['name', 'legs', 'flies'] },
    { number: 3, cells: ['ant', '6', 'false'] },
  ];
  expect((await openTableFile({ name: 'a.csv', bytes })).value).toEqual({
    kind: 'workbook',
    sheets: [{ name: 'Animals', rows }],
  });
});

test('a workbook past the cap is refused, even when it declares small sizes', async () => {
  const bytes = Buffer.from(makeXlsx({ Big: [['a'.repeat(9 * MIB)]] }));
  const path = 'xl/worksheets/sheet1.xml';
  expect(await refusalOf(bytes)).toContain('unpacks to more than the limit of 8 MiB');
  bytes.writeUInt32LE(100, bytes.indexOf(path) - 8);
  bytes.writeUInt32LE(100, bytes.lastIndexOf(path) - 22);
  expect(await refusalOf(bytes)).toContain('is damaged');
});

const STACKED = `a${'\u0301\u0316'.repeat(5000)}`;

test.each([
  ['accents stacked', Buffer.from(`name\n${STACKED}`)],
  ['accents stacked', makeXlsx({ Sheet: [[STACKED]] })],
  ['is empty', makeXlsx({ Sheet: [] })],
  ['damaged', makeXlsx({ Sheet: [['ant']] }).subarray(0, 400)],
  [
    'password',
    Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from('EncryptedPackage', 'utf16le')]),
  ],
])('a refusal says "%s" (%#)', async (cause, bytes) => {
  expect(await refusalOf(bytes)).toContain(cause);
});
