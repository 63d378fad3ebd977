// The reasonable readings of a file's rows, the likeliest first. They go by shape alone: by how many cells and words
// a row has, and by what repeats.
import { joined, type Text } from '../../../core/text.js';
import type { WordEntry } from '../../../core/word-list.js';
import { say } from '../phrases.js';
import { EXPORTED_HEADER } from '../words/stored.js';
import { isPlayable } from './entries.js';
import {
  filled,
  hasLetters,
  type Layout,
  lineOf,
  mean,
  most,
  type Row,
  SAMPLE,
  sizeOf,
  widthOf,
} from './rows.js';

export interface Reading {
  readonly label: Text;
  readonly entries: readonly WordEntry[];
  /** These two are the lines that give no entry. */
  readonly heading: readonly string[];
  readonly noWord: readonly string[];
}

type Way = readonly [label: Text, read: (row: Row) => WordEntry[]];
/** `cells` are its first that are not empty, and `size` is their mean number of words. */
type Column = Readonly<{ at: number; cells: string[]; size: number; repeats: boolean; isText: boolean }>;

/** The one heading that is known, in each of Parlor's languages. It says which column holds the words. */
export const WORD_HEADING = /^["\s]*(?:word|term|palabra|palavra|wort|mot)s?[\s",;]*$/i;
/** An address, a file name, a code or a pronunciation. */
const NOT_TEXT = /^(?:https?:|[^\s[]+\.\w{3,4}$|(?=[^\s[]*\d)\S*$|[/[].*[/\]]$)/i;
const MOST = { columns: 50, offered: 4, titles: 3 } as const;

const firstOf = (row: Row): string => row.cells.find(Boolean) ?? '';
const isWide = (row: Row | undefined): boolean => widthOf(row) > 1;
/** As `Week 3` has. */
const hasNumber = (row: Row): boolean => /\p{L} #?\d/u.test(firstOf(row));

function columnsOf(all: readonly Row[]): Column[] {
  const rows = all.slice(0, SAMPLE);
  const columns = Array.from({ length: MOST.columns }, (_, at) => {
    const cells = filled(rows.map((row) => row.cells[at] ?? ''));
    const repeats = new Set(cells.map((cell) => cell.toLowerCase())).size <= 0.6 * cells.length;
    const isText = most(cells, (cell) => hasLetters(cell) && !NOT_TEXT.test(cell));
    return { at, cells, size: mean(cells, sizeOf), repeats, isText };
  });
  return columns.filter(({ cells }) => cells.length > 0);
}

/** Whether the first row may name the columns below it, and whether it looks unlike them. */
function headerIn([first, ...rows]: readonly Row[], isTable: boolean): 'likely' | 'possible' | undefined {
  if (!first || !isWide(first) || rows.length === 0 || first.cells.some((name) => sizeOf(name) > 3)) return;
  const columns = columnsOf(rows).map((column) => ({ ...column, name: first.cells[column.at] ?? '' }));
  const standsApart = columns.some(({ name, cells, repeats }) => {
    const isShort = sizeOf(name) < 3 && most(cells, (cell) => sizeOf(cell) > sizeOf(name) + 1);
    return hasLetters(name) && (isShort || !cells.some(hasLetters) || (repeats && !cells.includes(name)));
  });
  if (standsApart || rows.some((row) => lineOf(row) === lineOf(first))) return 'likely';
  const areNames = columns.every(
    ({ name, size }) => !name || (hasLetters(name) && Math.min(size, sizeOf(name)) < 3),
  );
  return isTable && areNames && most(rows, (row) => widthOf(row) <= widthOf(first)) ? 'possible' : undefined;
}

/** How many of the first rows may be titles, the likeliest number first. */
function titlesIn(rows: readonly Row[]): number[] {
  const [first, ...rest] = rows;
  if (!first || rest.length < 2) return [0];
  const narrow = rows.slice(0, MOST.titles + 1).findIndex(isWide);
  if (narrow > 0 && mean(rows.slice(narrow), isWide) >= 0.9) return [narrow, 0];
  const [size = 0, ...sizes] = rows.map((row) => sizeOf(firstOf(row)));
  const setOff = rows.slice(0, Math.min(MOST.titles, rest.length / 2)).findIndex(({ gap }) => gap) + 1;
  const isSetOff = setOff > 0 && rows[setOff]?.gap === false;
  if (isSetOff && [size, ...sizes].slice(0, setOff).every((own) => own > 1)) return [setOff, 0];
  const longest = Math.max(...sizes);
  const isLonger = size > longest + 1 || (size > 1 && longest === 1 && rest.length > 4);
  if (isLonger || (hasNumber(first) && !rest.some(hasNumber))) return [1, 0];
  return isSetOff && setOff === 1 ? [0, 1] : [0];
}

/** How many of the first rows may hold no entry, the likeliest number first, and the header among them. */
function topOf({ kind, rows: all, header }: Layout): { tops: number[]; header?: readonly string[] } {
  if (header) return { tops: [0], header };
  const rows = all.slice(0, SAMPLE);
  const at = rows
    .slice(0, MOST.titles + 1)
    .findIndex(({ cells }) => cells.some((cell) => WORD_HEADING.test(cell)));
  const [names, below] = [rows[at], columnsOf(rows.slice(at + 1))];
  const isTitle = (row: Row): boolean =>
    widthOf(row) < widthOf(names) || sizeOf(firstOf(row)) > widthOf(names);
  if (names && kind !== 'words' && rows.slice(0, at).every(isTitle)) {
    const isTable =
      isWide(names) && below.some(({ repeats, size, isText }) => repeats || size >= 2 || !isText);
    const isAlone = below.length === 0 && widthOf(names) < 3;
    return isTable || isAlone ? { tops: [at + 1], header: names.cells } : { tops: [at + 1, 0] };
  }
  const [top = 0, ...others] = titlesIn(rows);
  const verdict = ['table', 'clues'].includes(kind) && headerIn(rows.slice(top), kind === 'table');
  if (verdict === 'likely') return { tops: [top + 1, top, ...others], header: rows[top]?.cells };
  return { tops: [top, ...(verdict ? [top + 1] : []), ...others] };
}

function labelOf(kind: Layout['kind'], at: number, width: number, name = ''): Text {
  if (kind === 'above') return say(at === 0 ? 'file.reading.above' : 'file.reading.below');
  if (kind === 'wrapped' && at === 0) return say('file.reading.wrapped');
  if (width === 2 && !name) return say(at === 0 ? 'file.reading.clues' : 'file.reading.swapped');
  return say('file.reading.column', { column: [...name].slice(0, 20).join('') || at + 1 });
}

const everyCell = ({ cells }: Row): WordEntry[] => filled(cells).map((word) => ({ word }));

/** The ways to take entries from the rows: a column of words with a column of clues, or every cell. */
function waysFor({ kind }: Layout, rows: readonly Row[], header: readonly string[] = []): Way[] {
  if (kind === 'lines' || kind === 'words' || kind === 'groups')
    return [[say(`file.reading.${kind}`), everyCell]];
  const columns = columnsOf(rows);
  const texts = columns.filter(({ isText }) => isText);
  const distinct = texts.filter(({ repeats }) => !repeats);
  const fullest = Math.max(0, ...distinct.map(({ cells }) => cells.length));
  const full = distinct.filter(({ cells }) => cells.length >= fullest / 2);
  const playable = full.filter(({ cells }) => most(cells, isPlayable));
  const short = playable.filter(
    ({ size }) => size < 2.25 || playable.every((other) => size < other.size + 1),
  );
  const named = columns.filter(({ at }) => WORD_HEADING.test(header[at] ?? ''));
  // A colon or a dash says which side is the word, unless that side is the longer or repeats itself.
  const sure = named.length === 1 ? named : short.filter(({ at }) => at === 0 && /clues|wrapped/.test(kind));
  const leftmost = kind === 'table' ? (playable[0] ?? texts[0] ?? columns[0]) : columns[0];
  const candidates = sure.length > 0 ? sure : [...new Set(short.concat(leftmost ?? []))];
  const last = (header.length || Math.min(...rows.filter(isWide).map(({ cells }) => cells.length))) - 1;
  const ways = candidates.slice(0, MOST.offered).map(({ at }): Way => {
    // A sentence that holds its word is an example, and a poor clue.
    const explains = (own: Column): boolean =>
      own.size >= 2.5 && !most(rows, ({ cells }) => !!cells[own.at]?.includes(`${cells[at]}`.slice(-4)));
    const rank = (own: Column): number => (own.repeats ? 3 : explains(own) ? 0 : own.at > at ? 1 : 2);
    const [clues] = texts.filter((own) => own.at !== at).sort((one, other) => rank(one) - rank(other));
    // A comma that nobody quoted breaks the last column up.
    const [from, to] = clues ? [clues.at, clues.at === last && at < last ? undefined : clues.at + 1] : [0, 0];
    const read = ({ cells }: Row): WordEntry[] =>
      cells[at] ? [{ word: cells[at], clue: filled(cells.slice(from, to)).join(', ') }] : [];
    return [labelOf(kind, at, columns.length, header[at]), read];
  });
  const areWords = distinct.length > 1 && full.every((column) => short.includes(column));
  if (kind !== 'table' || sure.length > 0 || !areWords) return ways;
  const cells: Way = [say('file.reading.cells'), everyCell];
  const isEven = rows.length > 1 && mean(rows, (row) => widthOf(row) === widthOf(rows[0])) >= 0.6;
  if (isEven && (columns.length === 2 || distinct.length < columns.length)) return [...ways, cells];
  return columns.length === 2 || (isEven && columns.length <= 2 * MOST.offered) ? [cells, ...ways] : [cells];
}

function readingsOfLayout(layout: Layout): Reading[] {
  const { rows, headings = [] } = layout;
  const { tops, header } = topOf(layout);
  const [likeliest = 0] = tops;
  const [hasClues, headerLine] = [most(rows, isWide), header && !layout.header && filled(header).join(', ')];
  const isOdd = (row: Row): boolean => row.odd || (hasClues && !isWide(row) && hasNumber(row));
  const isHeading = (row: Row): boolean => isOdd(row) || (!!headerLine && lineOf(row) === headerLine);
  const omissions = tops.map((top) => rows.map((row, at) => at < top || (at >= likeliest && isHeading(row))));
  if (rows.slice(likeliest).some(isOdd)) omissions.push(rows.map((_, at) => at < likeliest));
  const sample = rows.slice(likeliest, SAMPLE).filter((row) => !isHeading(row));
  return waysFor(layout, sample.length > 0 ? sample : rows.slice(0, SAMPLE), header).flatMap(([name, read]) =>
    omissions.map((omitted) => {
      const [kept, heading] = [rows.filter((_, at) => !omitted[at]), rows.filter((_, at) => omitted[at])];
      const without = heading.length > 0 ? [say('file.reading.without', { count: heading.length })] : [];
      const noWord = filled(kept.filter((row) => read(row).length === 0).map(lineOf));
      const label = joined([name, ...without], ', ');
      return { label, entries: kept.flatMap(read), heading: headings.concat(heading.map(lineOf)), noWord };
    }),
  );
}

/** `sofa/couch` may be two words, and `AC/DC` one. In an export it is as it was saved. */
export function readingsOf(layouts: readonly Layout[]): Reading[] {
  const readings = layouts.flatMap(readingsOfLayout);
  const [first] = readings;
  const slashed = first?.entries.filter(
    ({ word }) => /\p{L}{2} ?\/ ?\p{L}{2}/u.test(word) && isPlayable(word),
  );
  if (!first || !slashed?.length || layouts[0]?.header === EXPORTED_HEADER) return readings;
  const entries = first.entries.flatMap((own) => own.word.split('/').map((word) => ({ ...own, word })));
  const areWords = most(slashed, ({ word }) => word.split('/').every((part) => sizeOf(part) === 1));
  return readings.toSpliced(areWords ? 0 : 1, 0, { ...first, label: say('file.reading.slashes'), entries });
}
