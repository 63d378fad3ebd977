import type { KeyUnder } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { Text } from '../../../core/text.js';
import { parseCsv, type Row, separatorOf, type Table } from '../../../kit/files.js';
import { type Entry, LIMITS, type Pack } from '../packs/pack.js';
import { say } from '../phrases.js';
import { isEmoji, parseCell, parsePicture } from './cells.js';
import { type Question, readQuestions } from './columns.js';
import { about, cellAt, isLonger, MOST_ROWS, type Sheet, sheetOf } from './sheet.js';

const MOST_ALIASES = 10;

export interface ReadPack {
  readonly pack: Pack;
  /** What was left out. */
  readonly notes: readonly Text[];
}

/** A column of file names is of no use here, but is no mistake either. */
function withoutLocalPictures(sheet: Sheet): Sheet {
  const filled = sheet.rows.map((row) => cellAt(row, sheet.roles.picture)).filter(Boolean);
  const local = filled.length > 1 && !filled.some((cell) => cell.includes('://'));
  return local ? { ...sheet, roles: { ...sheet.roles, picture: -1 } } : sheet;
}

function readEntry(row: Row, { header, roles }: Sheet): Result<Omit<Entry, 'cells'>> {
  const text = cellAt(row, roles.name);
  if (text === '') return refuse(about('noName', row, roles.name));
  if (isLonger(text, LIMITS.name)) return refuse(about('longName', row, roles.name, { limit: LIMITS.name }));
  // An answer under no heading means that the row has slipped. To the left of the names it is a row number.
  const stray = row.cells.findIndex(
    (cell, column) => column > roles.name && cell && !cellAt(header, column) && parseCell(cell),
  );
  if (stray >= 0) return refuse(about('noHeading', row, stray));
  const address = cellAt(row, roles.picture);
  const picture = parsePicture(address);
  if (address && !picture) return refuse(about('badPicture', row, roles.picture));
  const emoji = cellAt(row, roles.emoji);
  const aliases = cellAt(row, roles.aliases)
    .split(/ ?[,;/|] ?/, MOST_ALIASES)
    .filter((alias) => alias && !isLonger(alias, LIMITS.name));
  return ok({
    text,
    aliases: aliases.length > 0 ? aliases : undefined,
    emoji: isEmoji(emoji) ? emoji : undefined,
    picture,
  });
}

/** The rows whose name an earlier one has. */
function repeatsIn(rows: readonly Row[], column: number): Row[] {
  const seen = new Set<string>();
  return rows.filter((row) => seen.size === seen.add(cellAt(row, column).toLowerCase()).size);
}

function noteOnRows(
  key: KeyUnder<Parameters<typeof say>[0], 'csv'>,
  rows: readonly Row[],
  column: number,
): Text[] {
  const [first] = rows;
  return first ? [about(key, first, column, { count: rows.length })] : [];
}

const noteOnColumns = (
  key: KeyUnder<Parameters<typeof say>[0], 'csv'>,
  header: Row,
  columns: readonly number[],
): Text[] => columns.slice(0, 1).map((column) => about(key, header, column, { count: columns.length }));

function packOf(sheet: Sheet): Result<ReadPack> {
  const { header, roles } = sheet;
  const read = readQuestions(sheet);
  if (!read.ok) return read;
  const { questions: all, remarks, ticks } = read.value;
  if (all.length === 0) return refuse(about('noQuestions', header, roles.name));
  const isNamed = (row: Row): boolean => cellAt(row, roles.name) !== '';
  // Outside a table of ticks, a row with no answers is a heading, a footnote or an entry that nobody has got to yet.
  const isAnswered = (row: Row): boolean =>
    (ticks && isNamed(row)) || all.some(({ at }) => cellAt(row, at) !== '');
  const answered = sheet.rows.filter(isAnswered);
  if (answered.length > LIMITS.entries) return refuse(say('csv.tooManyEntries', { limit: LIMITS.entries }));
  const repeats = repeatsIn(answered, roles.name);
  const rows = answered.filter((row) => !repeats.includes(row));
  const places = rows.map((row) => sheet.rows.indexOf(row));
  const tellsApart = ({ cells }: Question): boolean => new Set(places.map((place) => cells[place])).size > 1;
  const questions = all.filter(tellsApart);

  const entries: Entry[] = [];
  for (const [index, row] of rows.entries()) {
    const entry = readEntry(row, sheet);
    if (!entry.ok) return entry;
    entries.push({ ...entry.value, cells: questions.map(({ cells }) => cells[places[index] ?? 0]).join('') });
  }
  if (rows.length < 2) return refuse(about('tooFewEntries', header, roles.name));
  if (questions.length === 0) return refuse(say('csv.allAlike'));
  const idle = [...new Set(all.map(({ at }) => at))].filter(
    (at) => !questions.some((question) => question.at === at),
  );
  const badEmoji = rows.filter(
    (row) => cellAt(row, roles.emoji) !== '' && !isEmoji(cellAt(row, roles.emoji)),
  );
  return ok({
    pack: { questions: questions.map(({ text }) => ({ text })), entries },
    notes: [
      ...noteOnColumns('remarks', header, remarks),
      ...noteOnColumns('idle', header, idle),
      ...noteOnRows(
        'unanswered',
        sheet.rows.filter((row) => isNamed(row) && !isAnswered(row)),
        roles.name,
      ),
      ...noteOnRows('sameName', repeats, roles.name),
      ...noteOnRows('badEmoji', badEmoji, roles.emoji),
    ],
  });
}

/** A pack from a table, or a refusal that names a cell as a spreadsheet would. */
export function readPack(table: Table): Result<ReadPack> {
  const sheet = sheetOf(table);
  return sheet.ok ? packOf(withoutLocalPictures(sheet.value)) : sheet;
}

export const readCsv = (text: string): Result<ReadPack> =>
  readPack(parseCsv(text, separatorOf(text), MOST_ROWS));
