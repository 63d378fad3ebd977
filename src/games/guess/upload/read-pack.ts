import type { KeyUnder } from '../../../core/phrases.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import { joined, type Text } from '../../../core/text.js';
import { parseCsv, type Row, type Table } from '../../../kit/files.js';
import type { LeftOut } from '../../../kit/index.js';
import { type Entry, LIMITS, type Pack } from '../packs/pack.js';
import { say } from '../phrases.js';
import { isEmoji, parseCell, parsePicture } from './cells.js';
import { type Meanings, type Question, readQuestions } from './columns.js';
import { about, cellAt, isLonger, type Sheet, sheetsOf } from './sheet.js';

const MOST_ALIASES = 10;

export interface ReadPack {
  readonly pack: Pack;
  readonly label: Text;
  readonly leftOut: readonly LeftOut[];
  /** The columns and cells that were left out. */
  readonly notes: readonly Text[];
  readonly doubts: readonly (keyof Meanings)[];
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

const leftOutAs = (reason: 'title' | 'unanswered' | 'sameName', rows: readonly Row[]): LeftOut => ({
  reason: say(`csv.leftOut.${reason}`),
  lines: rows.map(({ cells }) => cells.filter(Boolean).join(', ')),
});

const noteOnColumns = (
  key: KeyUnder<Parameters<typeof say>[0], 'csv'>,
  header: Row,
  columns: readonly number[],
): Text[] => columns.slice(0, 1).map((column) => about(key, header, column, { count: columns.length }));

function packOf(sheet: Sheet, meanings: Meanings): Result<ReadPack> {
  const { header, roles } = sheet;
  const read = readQuestions(sheet, meanings);
  if (!read.ok) return read;
  const { questions: all, remarks, ticks, doubts } = read.value;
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
    label: sheet.label,
    doubts,
    leftOut: [
      leftOutAs('title', sheet.others),
      leftOutAs(
        'unanswered',
        sheet.rows.filter((row) => !isAnswered(row)),
      ),
      leftOutAs('sameName', repeats),
    ],
    notes: [
      ...noteOnColumns('remarks', header, remarks),
      ...noteOnColumns('idle', header, idle),
      ...badEmoji.slice(0, 1).map((row) => about('badEmoji', row, roles.emoji, { count: badEmoji.length })),
    ],
  });
}

const USUAL: Meanings = { blank: 'n', numbers: true };
const OTHERWISE = [
  { doubts: ['blank'], meanings: { ...USUAL, blank: '?' } },
  { doubts: ['numbers'], meanings: { ...USUAL, numbers: false } },
  { doubts: ['blank', 'numbers'], meanings: { blank: '?', numbers: false } },
] as const;

/** Each reading of a table, the likeliest first: a pack, or a refusal that names a cell as a spreadsheet would. */
export function readPacks(table: Table): Result<ReadPack>[] {
  const sheets = sheetsOf(table);
  if (!sheets.ok) return [sheets];
  return sheets.value.map(withoutLocalPictures).flatMap((sheet) => {
    const usual = packOf(sheet, USUAL);
    const others = OTHERWISE.filter(
      ({ doubts }) => usual.ok && doubts.every((doubt) => usual.value.doubts.includes(doubt)),
    );
    return [
      usual,
      ...others.map(({ doubts, meanings }) => {
        const how = doubts.map((doubt) =>
          say(doubt === 'blank' ? 'csv.reading.unknown' : 'csv.reading.noNumbers'),
        );
        return packOf({ ...sheet, label: joined([sheet.label, ...how], ', ') }, meanings);
      }),
    ];
  });
}

/** The likeliest reading of CSV, for a pack that ships with Parlor. */
export const readCsv = (text: string): Result<ReadPack> =>
  readPacks(parseCsv(text))[0] ?? refuse(say('csv.noHeader'));
