// Finds the ways in which a table may hold a header and names, and names its cells as a spreadsheet does.

import type { KeyUnder } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Text, Values } from '../../../core/text.js';
import type { Row, Table } from '../../../kit/files.js';
import { fold } from '../packs/names.js';
import { LIMITS } from '../packs/pack.js';
import { say } from '../phrases.js';
import { isNumber, parseCell } from './cells.js';

export type Role = 'name' | 'aliases' | 'emoji' | 'picture';

export interface Sheet {
  readonly header: Row;
  readonly rows: readonly Row[];
  /** The column of each role, or -1. */
  readonly roles: Readonly<Record<Role, number>>;
  /** Which reading of its table this is. */
  readonly label: Text;
  /** Titles, repeated headers and totals. */
  readonly others: readonly Row[];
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
const MOST_NAME_COLUMNS = 3;
const MOST_TITLES = 5;
const NAME_ALONE = { name: 0, aliases: -1, emoji: -1, picture: -1 } as const;
/** What parts a name from its traits. */
const BEFORE_TRAITS = /: ?(?!\/\/)| [-–—=] /;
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
  const isAnswer = (cell: string): boolean =>
    isNumber(cell) || (parseCell(cell) !== undefined && !/^[a-z]$/i.test(cell));
  return first && !isMostly(first.cells.filter(Boolean).slice(1), isAnswer) ? first : undefined;
}

/** Not a number, a code such as `A001`, an answer or an address. */
const looksLikeName = (cell: string): boolean =>
  cell.replace(/\P{L}/gu, '').length > cell.replace(/\D/g, '').length &&
  parseCell(cell) === undefined &&
  !cell.includes('://');

/** The columns that may hold the names. One of categories, whose words repeat, is passed over, and so is one of remarks. */
function namesColumns(header: Row, rows: readonly Row[]): number[] {
  const columns = header.cells.slice(0, NAMES_WITHIN).map((_, at) => rows.map((row) => cellAt(row, at)));
  const holdsNames = (cells: readonly string[]): boolean =>
    isMostly(cells, looksLikeName) && new Set(cells.filter(Boolean)).size >= 0.75 * cells.length;
  const first = columns.findIndex(holdsNames);
  const isAsGood = (cells: readonly string[], at: number): boolean =>
    holdsNames(cells) && new Set(cells).size === cells.length && !isQuestion(cellAt(header, at));
  return columns
    .flatMap((cells, at) => (at === first || isAsGood(cells, at) ? at : []))
    .slice(0, MOST_NAME_COLUMNS);
}

/** A last row that sums the columns up is no entry. */
const isTotal = ({ cells }: Row): boolean =>
  /^(grand )?(totals?|sum|summe|gesamt|count):?$/i.test(cells.find(Boolean) ?? '');

const isQuestion = (cell: string): boolean => /[?？]$/.test(cell);

/** For a table with its questions down the side and its names along the top. */
function turned({ header, rows, roles: { name: side }, others }: Sheet): Sheet {
  const saved = [header, ...rows];
  const savedRows = saved.map(({ number }) => number);
  const columnAt = (at: number): TurnedRow => ({
    number: at + 1,
    cells: saved.map((row) => cellAt(row, at)),
    savedRows,
  });
  const named = [...header.cells.keys()].filter((at) => at > side && cellAt(header, at) !== '');
  const entries = named.slice(0, LIMITS.entries + 1).map(columnAt);
  return {
    header: columnAt(side),
    rows: entries,
    roles: NAME_ALONE,
    label: say('csv.reading.turned'),
    others,
  };
}

/** Rows of a name and its traits, with no header, as a table with a column for each trait. */
function ofTraits(all: readonly Row[]): Sheet {
  const lists = all.map((row) => {
    const [first = '', ...rest] = row.cells.filter(Boolean);
    const [name = '', ...more] = first.split(BEFORE_TRAITS);
    const traits = [...more, ...rest]
      .flatMap((cell) => cell.replace(/\.$/, '').split(/ ?[,;|] ?/))
      .filter(Boolean);
    return { row, name: name.replace(/^(?:[-*•]|\d+[.)]) /, '').trim(), traits };
  });
  const listed = lists.filter(({ traits }) => traits.length > 0);
  const spellings = new Map(
    listed.flatMap(({ traits }) => traits.map((trait) => [fold(trait), trait] as const)),
  );
  const asked = [...spellings].slice(0, LIMITS.questions + 1);
  const rows = listed.map(({ row, name, traits }) => {
    const own = new Set(traits.map(fold));
    return { number: row.number, cells: [name, ...asked.map(([trait]) => (own.has(trait) ? 'y' : 'n'))] };
  });
  const header = { number: all[0]?.number ?? 1, cells: ['', ...asked.map(([, written]) => written)] };
  const others = lists.flatMap(({ row, traits }) => (traits.length > 0 ? [] : row));
  return { header, rows, roles: NAME_ALONE, label: say('csv.reading.traits'), others };
}

/** First lines that share no trait with the rest, such as `Author: Ann`, may be titles. */
function underAnyTitle(whole: Sheet, all: readonly Row[]): Sheet[] {
  const sharesTrait = (row: Row): boolean =>
    row.cells.some(
      (cell, at) => cell === 'y' && whole.rows.some((other) => other !== row && other.cells[at] === 'y'),
    );
  const count = whole.rows.slice(0, MOST_TITLES + 1).findIndex(sharesTrait);
  if (count < 1 || count > whole.rows.length / 2) return [whole];
  const top = all.findIndex(({ number }) => number === whole.rows[count]?.number);
  const rest = ofTraits(all.slice(top));
  return [{ ...rest, others: [...all.slice(0, top), ...rest.others] }, whole];
}

/** The ways to find names and questions in a table, the likeliest first. */
export function sheetsOf({ rows: all, unclosedQuote }: Table): Result<Sheet[]> {
  if (unclosedQuote) {
    return refuse(
      say('csv.quote', { row: String(unclosedQuote.row), column: columnLetters(unclosedQuote.column) }),
    );
  }
  if (all.length >= MOST_ROWS - HEADER_WITHIN)
    return refuse(say('csv.tooManyEntries', { limit: LIMITS.entries }));
  const header = headerIn(all);
  const headed = header ? columnFor(header, 'name') : -1;
  const isAnswer = (cell: string): boolean => cell !== '' && parseCell(cell) !== undefined;
  const unanswered = headed < 0 ? all.filter(({ cells }) => !cells.some(isAnswer)) : [];
  const listed = unanswered.filter(({ cells }) => BEFORE_TRAITS.test(cells.find(Boolean) ?? ''));
  if (listed.length > Math.max(1, all.length / 2)) return ok(underAnyTitle(ofTraits(all), all));
  if (!header) return refuse(say('csv.noHeader'));
  const heading = header.cells.join();
  const below = all.filter(({ number, cells }) => number > header.number && cells.join() !== heading);
  const rows = below.filter((row, at) => at < below.length - 1 || !isTotal(row));
  const others = all.filter((row) => row !== header && !rows.includes(row));
  const [aliases, emoji, picture] = [
    columnFor(header, 'aliases'),
    columnFor(header, 'emoji'),
    columnFor(header, 'picture'),
  ];
  const names =
    headed >= 0 ? [headed] : namesColumns(header, rows).filter((at) => ![aliases, picture].includes(at));
  const sheets = names.map((name) => {
    const label = say('csv.reading.names', { column: columnLetters(name) });
    return { header, rows, roles: { name, aliases, emoji, picture }, label, others };
  });
  const [first] = sheets;
  if (!first) return refuse(say('csv.noNames'));
  const side = rows.map((row) => cellAt(row, first.roles.name));
  if (isMostly(side, isQuestion) && !isMostly(header.cells, isQuestion)) return ok([turned(first)]);
  if (headed >= 0 || header.cells.some(isQuestion)) return ok(sheets);
  // With nothing in its corner and no question mark, a table reads as well from either side.
  if (cellAt(header, first.roles.name) === '') return ok([...sheets, turned(first)]);
  if (unanswered.length < all.length) return ok(sheets);
  // With no answer anywhere, the first row may be an entry too. It surely is if another has one of its words.
  const wordsIn = ({ cells }: Row): string[] =>
    cells
      .flatMap((cell) => cell.split(/ ?, ?/))
      .filter(Boolean)
      .map(fold);
  const words = new Set(wordsIn(header));
  const isEntry = rows.some((row) => wordsIn(row).some((word) => words.has(word)));
  return ok(isEntry ? [ofTraits(all), ...sheets] : [...sheets, ofTraits(all)]);
}
