// The reasonable readings of a layout, the likeliest first. They go by shape alone: by how many cells and words a
// row has, and by what repeats.
import { joined, type Text } from '../../../core/text.js';
import type { WordEntry } from '../../../core/word-list.js';
import { say } from '../phrases.js';
import { isPlayable } from './entries.js';
import { filled, hasLetters, type Layout, lineOf, mean, most, type Row, SAMPLE, sizeOf } from './rows.js';

export interface Reading {
  readonly label: Text;
  readonly entries: readonly WordEntry[];
  /** The lines that give no entry. */
  readonly skipped: { readonly heading: readonly string[]; readonly noWord: readonly string[] };
}

interface Way {
  readonly label: Text;
  read(row: Row): WordEntry[];
}

interface Column {
  readonly at: number;
  /** Its first cells that are not empty. */
  readonly cells: readonly string[];
  readonly size: number;
  readonly repeats: boolean;
}

/** The heading that says which column holds the words, as `/parlor words export` writes it. No other is known. */
export const WORD_HEADING = /^["\s]*(?:word|term|palabra|palavra|wort|mot)s?[\s",;]*$/i;
/** An address, a file name, a code or a pronunciation. */
const NOT_TEXT = /^(?:https?:|\S+\.\w{3,4}$|(?=\S*\d)\S*$|[/[].*[/\]]$)/i;
const MOST_COLUMNS = 50;
const MOST_OFFERED_COLUMNS = 4;
const MOST_TITLES = 3;

const widthOf = (row: Row | undefined): number => filled(row?.cells ?? []).length;
const firstOf = (row: Row | undefined): string => row?.cells.find(Boolean) ?? '';
/** As `Week 3` has. */
const hasNumber = (row: Row): boolean => /\p{L} #?\d/u.test(firstOf(row));
const isText = ({ cells }: Column): boolean =>
  most(cells, (cell) => hasLetters(cell) && !NOT_TEXT.test(cell.slice(0, 200).replace(/(?<=.)\[.*/, '')));

function columnsOf(all: readonly Row[]): Column[] {
  const rows = all.slice(0, SAMPLE);
  const width = Math.min(MOST_COLUMNS, Math.max(0, ...rows.map(({ cells }) => cells.length)));
  return Array.from({ length: width }, (_, at) => {
    const cells = filled(rows.map((row) => row.cells[at] ?? ''));
    const repeats =
      cells.length > 1 && new Set(cells.map((cell) => cell.toLowerCase())).size <= 0.6 * cells.length;
    return { at, cells, size: mean(cells, sizeOf), repeats };
  }).filter(({ cells }) => cells.length > 0);
}

/** Whether the first row may name the columns below it, and whether it looks unlike them. */
function headerIn([first, ...rows]: readonly Row[], kind: Layout['kind']): 'likely' | 'possible' | undefined {
  if (!first || widthOf(first) < 2 || rows.length === 0 || first.cells.some((name) => sizeOf(name) > 3))
    return undefined;
  const columns = columnsOf(rows);
  const standsApart = columns.some(({ at, cells, size, repeats }) => {
    const name = first.cells[at] ?? '';
    const isShort = sizeOf(name) < 3 && size >= 3 && most(cells, (cell) => sizeOf(cell) > sizeOf(name) + 1);
    return (
      hasLetters(name) &&
      (isShort || !cells.some(hasLetters) || (kind === 'table' && repeats && !cells.includes(name)))
    );
  });
  if (standsApart || rows.some((row) => lineOf(row) === lineOf(first))) return 'likely';
  const isUnlikeClues = columns.every(({ at, size }) => size < 3 || sizeOf(first.cells[at] ?? '') < 3);
  const isWidest = most(rows, (row) => widthOf(row) <= widthOf(first));
  return kind === 'table' &&
    isWidest &&
    isUnlikeClues &&
    first.cells.every((name) => !name || hasLetters(name))
    ? 'possible'
    : undefined;
}

/** How many of the first rows may be titles, the likeliest number first. */
function titlesIn(rows: readonly Row[]): number[] {
  const [first, ...rest] = rows.slice(0, SAMPLE);
  if (!first || rest.length < 2) return [0];
  const narrow = rows.findIndex((row) => widthOf(row) > 1);
  if (
    narrow > 0 &&
    narrow <= MOST_TITLES &&
    mean(rows.slice(narrow, SAMPLE), (row) => widthOf(row) > 1) >= 0.9
  )
    return [narrow, 0];
  const setOff = rows.findIndex(({ gap }) => gap) + 1;
  const isSetOff = setOff > 0 && setOff <= MOST_TITLES && rows[setOff]?.gap === false;
  if (isSetOff && rows.slice(0, setOff).every((row) => sizeOf(firstOf(row)) > 1) && setOff < rows.length / 2)
    return [setOff, 0];
  const longest = Math.max(...rest.map((row) => sizeOf(firstOf(row))));
  const size = sizeOf(firstOf(first));

  const isLonger =
    size > longest + 1 ||
    (size > longest && mean(rest, (row) => sizeOf(firstOf(row))) === 1 && rest.length > 4);
  if (isLonger || (hasNumber(first) && !rest.some(hasNumber))) return [1, 0];
  return isSetOff && setOff === 1 ? [0, 1] : [0];
}

/** How many of the first rows may hold no entry, the likeliest number first, and the header among them. */
function topOf({ kind, rows, header }: Layout): {
  readonly tops: number[];
  readonly header?: readonly string[];
} {
  if (header) return { tops: [0], header };
  const named = rows
    .slice(0, MOST_TITLES + 1)
    .findIndex(({ cells }) => cells.some((cell) => WORD_HEADING.test(cell)));
  const [above, names, below] = [rows.slice(0, named), rows[named], rows.slice(named + 1)];
  const isWide = widthOf(names) > 1;
  if (
    names &&
    kind !== 'words' &&
    above.every((row) => (isWide ? widthOf(row) < widthOf(names) : sizeOf(firstOf(row)) > 1))
  ) {
    const isSure =
      below.length === 0
        ? widthOf(names) < 3
        : isWide && columnsOf(below).some((column) => column.repeats || column.size >= 2 || !isText(column));
    return {
      tops: isSure ? [named + 1] : [named + 1, 0],
      header: isWide && isSure ? names.cells : undefined,
    };
  }
  const titles = titlesIn(rows);
  const [top = 0] = titles;
  const verdict = ['table', 'clues'].includes(kind) ? headerIn(rows.slice(top, SAMPLE), kind) : undefined;
  if (verdict === 'likely') return { tops: [top + 1, ...titles], header: rows[top]?.cells };
  return { tops: verdict ? [top, top + 1, ...titles.slice(1)] : titles };
}

const everyCell = (label: Text): Way => ({
  label,
  read: ({ cells }) => filled(cells).map((word) => ({ word })),
});

function labelOf({ kind }: Layout, at: number, width: number, name = ''): Text {
  if (kind === 'above') return say(at === 0 ? 'file.reading.above' : 'file.reading.below');
  if (kind === 'wrapped' && at === 0) return say('file.reading.wrapped');
  if (width === 2 && !name) return say(at === 0 ? 'file.reading.clues' : 'file.reading.swapped');
  return say('file.reading.column', { column: [...name].slice(0, 20).join('') || at + 1 });
}

/** The ways to take entries from the rows: a column of words with a column of clues, or every cell. */
function waysFor(layout: Layout, rows: readonly Row[], header: readonly string[] = []): Way[] {
  const { kind } = layout;
  if (kind === 'lines' || kind === 'words' || kind === 'groups')
    return [everyCell(say(`file.reading.${kind}`))];
  const columns = columnsOf(rows);
  const texts = columns.filter(isText);
  const distinct = texts.filter(({ repeats }) => !repeats);
  const fullest = Math.max(0, ...distinct.map(({ cells }) => cells.length));
  const playable = distinct.filter(({ cells }) => cells.length >= fullest / 2 && most(cells, isPlayable));
  const shortest = Math.min(...playable.map(({ size }) => size));
  const explains = (column: Column): boolean =>
    !playable.includes(column) || column.size >= Math.max(2.25, shortest + 1);
  const named = columns.filter(({ at }) => WORD_HEADING.test(header[at] ?? ''));
  const short = playable.filter((column) => !explains(column));
  // A colon or a dash says which side is the word, unless that side is the longer or repeats itself.
  const isLeft = kind !== 'table' && kind !== 'above' && short[0]?.at === 0;
  const sides = new Set([...short, ...(kind === 'table' ? playable : columns).slice(0, 1)]);
  const candidates = named.length === 1 ? named : isLeft ? short.slice(0, 1) : [...sides];
  const width =
    header.length ||
    Math.min(
      ...rows
        .slice(0, SAMPLE)
        .map(({ cells }) => cells.length)
        .filter((length) => length > 1),
    );

  const ways = (candidates.length > 0 ? candidates : [...texts, ...columns].slice(0, 2))
    .slice(0, MOST_OFFERED_COLUMNS)
    .map((words): Way => {
      const others = texts.filter((column) => column !== words);
      const clues =
        others.find((column) => !column.repeats && column.size >= 2.5) ??
        others.find(({ at, repeats }) => !repeats && at > words.at) ??
        others.find(({ repeats }) => !repeats) ??
        others[0] ??
        (kind === 'table'
          ? undefined
          : columns.find(({ at, cells }) => at !== words.at && most(cells, hasLetters)));
      // A comma that nobody quoted breaks the last column up.
      const clueIn = (cells: readonly string[]): string | undefined =>
        clues &&
        (clues.at === width - 1 && words.at < clues.at
          ? filled(cells.slice(clues.at)).join(', ')
          : cells[clues.at]);
      return {
        label: labelOf(layout, words.at, columns.length, header[words.at]),
        read: ({ cells }) => (cells[words.at] ? [{ word: cells[words.at] ?? '', clue: clueIn(cells) }] : []),
      };
    });
  const areWords = distinct.every(
    (column) => !explains(column) || (column.cells.length < fullest / 2 && column.size < 2.5),
  );
  if (kind !== 'table' || named.length === 1 || !areWords || distinct.length < 2) return ways;
  const cells = everyCell(say('file.reading.cells'));
  if (
    columns.length === 2
      ? rows.length > 1 && most(rows, (row) => widthOf(row) > 1)
      : (distinct.length < columns.length && rows.length > 1) || layout.header
  )
    return [...ways, cells];
  const isEven =
    rows.length > 1 &&
    columns.length <= 2 * MOST_OFFERED_COLUMNS &&
    most(rows, (row) => widthOf(row) === widthOf(rows[0]));
  return isEven || columns.length === 2 ? [cells, ...ways] : [cells];
}

export function readingsOf(layout: Layout): Reading[] {
  const { tops, header } = topOf(layout);
  const [likeliest = 0] = tops;
  const isWide = most(layout.rows, (row) => widthOf(row) > 1);
  const isOdd = (row: Row): boolean =>
    row.odd === true ||
    (isWide && widthOf(row) === 1 && hasNumber(row)) ||
    (!!header && !layout.header && header.every((name, at) => row.cells[at] === name));
  const ways = waysFor(
    layout,
    layout.rows.slice(likeliest).filter((row) => !isOdd(row)),
    header,
  );
  const omissions = tops.map((top) => (row: Row, at: number) => at < top || (at >= likeliest && isOdd(row)));
  if (layout.rows.slice(likeliest).some((row) => isOdd(row) && row.cells[0] !== header?.[0]))
    omissions.push((_, at) => at < likeliest);
  return ways.flatMap((way) =>
    omissions.map((omits) => {
      const heading = layout.rows.filter(omits).map(lineOf);
      const noWord: string[] = [];
      const entries = layout.rows.flatMap((row, at) => {
        const found = omits(row, at) ? undefined : way.read(row);
        if (found?.length === 0 && widthOf(row) > 0) noWord.push(lineOf(row));
        return found ?? [];
      });
      const label =
        heading.length > 0
          ? joined([way.label, say('file.reading.without', { count: heading.length })], ', ')
          : way.label;
      return { label, entries, skipped: { heading: [...(layout.headings ?? []), ...heading], noWord } };
    }),
  );
}

/** `sofa/couch` may be two words, and `AC/DC` one. */
export function withSlashesParted(readings: readonly Reading[]): readonly Reading[] {
  const [first] = readings;
  const slashed =
    first?.entries.filter(({ word }) => /\p{L}{2} ?\/ ?\p{L}{2}/u.test(word) && isPlayable(word)) ?? [];
  if (!first || slashed.length === 0) return readings;
  const entries = first.entries.flatMap(({ word, clue }) =>
    word.split('/').map((part) => ({ word: part.trim(), clue })),
  );
  const areWords = most(slashed, ({ word }) => word.split('/').every((part) => sizeOf(part) === 1));
  return readings.toSpliced(areWords ? 0 : 1, 0, { ...first, label: say('file.reading.slashes'), entries });
}
