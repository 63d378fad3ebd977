// Finds the header and the names in a table, and names its cells as a spreadsheet does.

import type { KeyUnder } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Text, Values } from '../../../core/text.js';
import type { Row, Table } from '../../../kit/files.js';
import { LIMITS } from '../packs/pack.js';
import { say } from '../phrases.js';
import { parseCell } from './cells.js';

export type Role = 'name' | 'aliases' | 'emoji' | 'picture';

export interface Sheet {
  readonly header: Row;
  readonly rows: readonly Row[];
  /** The column of each role, or -1. */
  readonly roles: Readonly<Record<Role, number>>;
}

/** A row, or a column that is read as one: `savedRows` then has the row that each cell came from. */
type TurnedRow = Row & { readonly savedRows?: readonly number[] };

const HEADINGS: Readonly<Record<Role, RegExp>> = {
  name: /^(names?|nombre|nome|nom)$/i,
  aliases: /^(alias(es)?|other names|otros nombres|outros nomes|andere namen|autres noms)$/i,
  emoji: /^[eé]mojis?$/i,
  picture: /^(pictures?|image[mn]?|bild)$/i,
};

const HEADER_WITHIN = 50;
const NAMES_WITHIN = 20;
/** Room for titles and for rows without answers among the entries. */
export const MOST_ROWS = 2 * LIMITS.entries;
const QUOTED = 40;

export const cellAt = ({ cells }: Row, column: number): string => cells[column] ?? '';

export const isLonger = (text: string, limit: number): boolean =>
  text.length > limit && [...text].length > limit;

/** A, B, … Z, AA, AB, … */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** A phrase about one cell, with its row, column and value. */
export function about(
  key: KeyUnder<Parameters<typeof say>[0], 'csv'>,
  row: TurnedRow,
  column: number,
  values: Values = {},
): Text {
  const cell = cellAt(row, column);
  const value = isLonger(cell, QUOTED) ? `${[...cell].slice(0, QUOTED).join('')}…` : cell;
  const [down, across] = row.savedRows ? [row.savedRows[column], row.number - 1] : [row.number, column];
  return say(`csv.${key}`, { row: String(down), column: columnLetters(across), value, ...values });
}

const columnFor = ({ cells }: Row, role: Role): number =>
  cells.findIndex((cell) => HEADINGS[role].test(cell));

const widthOf = ({ cells }: Row): number => cells.filter(Boolean).length;

const isMostly = (cells: readonly string[], test: (cell: string) => boolean): boolean =>
  cells.filter(test).length > cells.length / 2;

/**
 * The widest row near the top with a `name` cell. Failing that, the first that is nearly as wide as any, which
 * passes over titles. A row of answers is no header.
 */
function headerIn(rows: readonly Row[]): Row | undefined {
  const top = rows.slice(0, HEADER_WITHIN);
  const widest = Math.max(...top.map(widthOf));
  const [named] = top.filter((row) => columnFor(row, 'name') >= 0).sort((a, b) => widthOf(b) - widthOf(a));
  if (named && widthOf(named) >= widest / 2) return named;
  const first = top.find(
    (row) => row.cells.length > 1 && widthOf(row) >= Math.max(2, Math.floor(0.75 * widest)),
  );
  const isAnswer = (cell: string): boolean => parseCell(cell) !== undefined && !/^[a-z]$/i.test(cell);
  return first && !isMostly(first.cells.filter(Boolean).slice(1), isAnswer) ? first : undefined;
}

/** Not a number, a code such as `A001`, an answer or an address. */
const looksLikeName = (cell: string): boolean =>
  cell.replace(/\P{L}/gu, '').length > cell.replace(/\D/g, '').length &&
  parseCell(cell) === undefined &&
  !cell.includes('://');

/** The first column of names. One of categories, whose words repeat, is passed over. */
function namesColumn(header: Row, rows: readonly Row[]): number {
  return header.cells.slice(0, NAMES_WITHIN).findIndex((_, column) => {
    const cells = rows.map((row) => cellAt(row, column));
    return isMostly(cells, looksLikeName) && new Set(cells.filter(Boolean)).size >= 0.75 * cells.length;
  });
}

/** A last row that sums the columns up is no entry. */
const isTotal = ({ cells }: Row): boolean =>
  /^(grand )?(totals?|sum|summe|gesamt|count):?$/i.test(cells.find(Boolean) ?? '');

const isQuestion = (cell: string): boolean => /[?？]$/.test(cell);

/** For a table with its questions down the side and its names along the top. */
function turned(header: Row, rows: readonly Row[], side: number): Result<Sheet> {
  if (header.cells.length > MOST_ROWS) return refuse(say('csv.tooManyEntries', { limit: LIMITS.entries }));
  const saved = [header, ...rows];
  const savedRows = saved.map(({ number }) => number);
  const columnAt = (at: number): TurnedRow => ({
    number: at + 1,
    cells: saved.map((row) => cellAt(row, at)),
    savedRows,
  });
  const entries = [...header.cells.keys()]
    .filter((at) => at > side && cellAt(header, at) !== '')
    .map(columnAt);
  return ok({
    header: columnAt(side),
    rows: entries,
    roles: { name: 0, aliases: -1, emoji: -1, picture: -1 },
  });
}

export function sheetOf({ rows: all, unclosedQuote }: Table): Result<Sheet> {
  if (unclosedQuote) {
    return refuse(
      say('csv.quote', { row: String(unclosedQuote.row), column: columnLetters(unclosedQuote.column) }),
    );
  }
  const header = headerIn(all);
  if (!header) return refuse(say('csv.noHeader'));
  const heading = header.cells.join();
  const below = all.filter(({ number, cells }) => number > header.number && cells.join() !== heading);
  if (below.length >= MOST_ROWS - HEADER_WITHIN)
    return refuse(say('csv.tooManyEntries', { limit: LIMITS.entries }));
  const rows = below.filter((row, at) => at < below.length - 1 || !isTotal(row));
  const headed = columnFor(header, 'name');
  const name = headed >= 0 ? headed : namesColumn(header, rows);
  if (name < 0) return refuse(say('csv.noNames'));
  const names = rows.map((row) => cellAt(row, name));
  if (isMostly(names, isQuestion) && !isMostly(header.cells, isQuestion)) return turned(header, rows, name);
  const other = (role: Role): number => columnFor(header, role);
  return ok({
    header,
    rows,
    roles: { name, aliases: other('aliases'), emoji: other('emoji'), picture: other('picture') },
  });
}
