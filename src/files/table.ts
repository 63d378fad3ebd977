import { CsvError, parse } from 'csv-parse/sync';
import { unguarded } from '../core/csv.js';
import type { MemberFile } from '../core/options.js';
import { MIB } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import { checkText, identify } from './file-kind.js';
import type { Parts } from './zip.js';

const say = phrases('upload');

/** A row that is not empty, under the number that a spreadsheet gives it. Cells are trimmed, on one line and NFC. */
export interface Row {
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly rows: readonly Row[];
  /** Where a quote opens that is never closed. `rows` holds what came before it. The column counts from 0. */
  readonly unclosedQuote?: { readonly row: number; readonly column: number };
}

export interface Sheet extends Table {
  readonly name: string;
}

/** A list or pack. A document is text, a paragraph a line. A workbook's empty sheets are left out, and it has at least one other. */
export type TableFile =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'workbook'; readonly sheets: readonly [Sheet, ...Sheet[]] };

/** Of two that fit a file equally well, the earlier is chosen: it is less likely to be part of a cell. */
export const SEPARATORS = ['\t', ';', '|', ','] as const;

const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)/i;
const SAMPLE_ROWS = 50;
const SAMPLE_CHARACTERS = 100_000;

const tidy = (cell: string): string =>
  unguarded(cell)
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();

/** Spreadsheets can save thousands of empty rows after the last real one. */
function withoutEmptyTail(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s,;|]/.test(text.charAt(end - 1))) end--;
  const rest = text.slice(end).search(/[\r\n]/);
  return rest < 0 ? text : text.slice(0, end + rest);
}

/** Reads CSV. Rows may differ in length. It stops after `mostRows` rows that are not empty. */
export function parseCsv(text: string, separator = separatorOf(text), mostRows = Infinity): Table {
  const rows: Row[] = [];
  const enough = new Error('enough rows');
  let seen = 0;
  // csv-parse makes an Error for each row of another length than the first, and their stacks would take seconds.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    parse(withoutEmptyTail(text.replace(SEPARATOR_LINE, '')), {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      on_record(record, { empty_lines }) {
        const cells = record.map(tidy);
        seen++;
        if (cells.some(Boolean)) rows.push({ number: seen + empty_lines, cells });
        if (rows.length >= mostRows) throw enough;
        return null;
      },
    });
  } catch (error) {
    if (error === enough) return { rows };
    if (!(error instanceof CsvError)) throw error;
    return {
      rows,
      unclosedQuote: { row: seen + Number(error.empty_lines) + 1, column: Number(error.index) },
    };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
  return { rows };
}

/** How many of the first rows `separator` splits into one and the same number of cells, two or more. */
function evenRows(text: string, separator: string): number {
  const widths = parseCsv(text.slice(0, SAMPLE_CHARACTERS), separator, SAMPLE_ROWS)
    .rows.map(({ cells }) => cells.length)
    .filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** The separator that a `sep=` line declares, or else the one that splits the first rows most evenly. */
export function separatorOf(text: string): string {
  const declared = SEPARATOR_LINE.exec(text)?.[1];
  if (declared) return declared;
  const scores = SEPARATORS.map((separator) => evenRows(text, separator));
  const best = Math.max(...scores);
  return (best > 0 && SEPARATORS[scores.indexOf(best)]) || ',';
}

/** Less than a document may unpack to: read-excel-file takes over ten times as much memory. */
export const MOST_WORKBOOK_BYTES = 8 * MIB;

const cellText = (value: unknown): string =>
  value instanceof Date ? (value.toJSON()?.slice(0, 10) ?? '') : String(value ?? '');

const WORKBOOK = 'xl/workbook.xml';

/** The workbook's list of sheets, less those that are hidden and those without cells, such as a chart. */
async function withShownSheets(parts: Parts): Promise<Parts> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const parsed = (path: string): ReturnType<typeof parseDocument> =>
    parseDocument(parts.get(path)?.toString() ?? '', { xmlMode: true });
  const worksheets = DomUtils.findAll(
    ({ attribs }) => /\/worksheet$/.test(attribs.Type ?? ''),
    parsed('xl/_rels/workbook.xml.rels'),
  ).map(({ attribs }) => attribs.Id);
  const workbook = parsed(WORKBOOK);
  for (const sheet of DomUtils.findAll(({ name }) => /(^|:)sheet$/.test(name), workbook)) {
    const [, id] = Object.entries(sheet.attribs).find(([key]) => key.endsWith(':id')) ?? [];
    if (/hidden/i.test(sheet.attribs.state ?? '') || !worksheets.includes(id)) DomUtils.removeElement(sheet);
  }
  return new Map(parts).set(WORKBOOK, Buffer.from(DomUtils.getOuterHTML(workbook, { xmlMode: true })));
}

export async function readWorkbook(file: MemberFile): Promise<Result<[Sheet, ...Sheet[]]>> {
  const { name } = file;
  const { rezip, unzip } = await import('./zip.js');
  const parts = await unzip(file, /^xl\/(_rels\/|worksheets\/)?[^/]+\.(xml|rels)$/, MOST_WORKBOOK_BYTES);
  if (!parts.ok) return parts;
  const { default: readExcelFile } = await import('read-excel-file/universal');
  const read = await readExcelFile(rezip(await withShownSheets(parts.value))).catch(() => undefined);
  if (!read) return refuse(say('damaged', { name }));
  const sheets: Sheet[] = [];
  for (const { sheet, data } of read) {
    const rows: Row[] = [];
    for (const [index, values] of data.entries()) {
      const cells = values.map(cellText);
      if (!cells.some((cell) => /\S/.test(cell))) continue;
      const checked = checkText(name, cells.join(' '));
      if (!checked.ok) return checked;
      rows.push({ number: index + 1, cells: cells.map(tidy) });
    }
    if (rows.length > 0) sheets.push({ name: sheet, rows });
  }
  const [first, ...others] = sheets;
  return first ? ok([first, ...others]) : refuse(say('empty', { name }));
}

/** Opens a word list or a pack. Run it on a worker. */
export async function openTableFile(file: MemberFile): Promise<Result<TableFile>> {
  const identified = await identify(file);
  if (!identified.ok) return identified;
  const { value } = identified;
  if (value.kind === 'text') return ok(value);
  if (value.kind === 'zip') return refuse(say('format.archive', { name: file.name }));
  if (value.kind !== 'xlsx') {
    const text = await (await import('./documents.js')).textOfDocument(file, value.kind);
    return text.ok ? ok({ kind: 'text', text: text.value.replace(/\n+/g, '\n') }) : text;
  }
  const sheets = await readWorkbook(file);
  return sheets.ok ? ok({ kind: 'workbook', sheets: sheets.value }) : sheets;
}
