// Cuts text into rows, in each way that its marks allow. The likeliest comes first.
import { parseCsv } from '../../../kit/files.js';
import { MOST_CHARACTERS } from '../words/letters.js';
import { filled, type Layout, mean, most, REMARK, type Row, SAMPLE, sizeOf } from './rows.js';

interface Line extends Omit<Row, 'cells'> {
  readonly text: string;
}

/** Also a spreadsheet's empty row, a code fence, and a rule or a table's underline. */
const EMPTY = /^(?:```\w*|"?sep=.*|[\s\-=*_~|:+,;"#]*)$/i;
const COMMENT = /^"?(?:#+ |#{2,}|#[a-z ]+:|\/\/|\[[^[\]]+\][\s,;]*$|[-=*]{2,} .* [-=*]{2,}$)/i;
const MARK =
  /^\s*(?:[-*+–—>] +(?:\[[ x]\] )?|[•·▪◦●○■□☐✓→]\s*|\(?\d{1,6}(?:[.)、](?!\d)|:? ?[-–:]? )\s*|\(?[a-z][.)] +)(?=[^\s,;|])/iu;
const NUMBER = /(?:^|\s)(\d{1,3})[.)]\s*(?=\p{L})/gu;
const COMMA = /[,，、；،]/g;
/** Between a word and its clue, on however few lines. */
const CLUE = /(?<=\S)(?: {0,2}(?::{1,2} |：|[-=]{1,2}>|=|→)| {1,2}[-–—]{1,2} ) {0,2}(?=[^\s,;|])/;
/** Words and phrases hold these too, so most lines must. */
const TIGHT_CLUE =
  /(?<=[^\s,]) {0,2}(?::+(?!\/\/|\d)|[–—]|--|- | -|([#~@$%^>*\\/])\1+|[#~*\\]| \/ | {2}| [a-z]{1,4}\. | \([^()]{0,12}\) ) {0,2}(?=[^\s,;|])/;
/** A space before a number, a pronunciation or another script: `the 5000`, `apple 苹果`. */
const SPACE = /(?<=\S) +(?=[\d.,]+$|[[/])|(?<=^[a-z' -]{1,60}) (?=(?:[a-z]+\. ?)*[^\P{L}\p{Script=Latin}])/iu;
const SEPARATORS = ['\t', CLUE, '|', ';', ',', TIGHT_CLUE] as const;

type Separator = string | RegExp;

function linesOf(text: string): { lines: Line[]; headings: string[]; isMarked: boolean } {
  // A tab at the start of a line may be an empty cell, and two spaces may be a gap between columns.
  const texts = text.split(/\r\n|[\r\n\u2028]/).map((line) =>
    line
      .replace(/[^\S\t]+/g, (gap) => (gap.length > 1 ? '  ' : ' '))
      .replaceAll('**', '')
      .trimEnd(),
  );
  const all = texts.flatMap((line, at) =>
    EMPTY.test(line) ? [] : { text: line, gap: EMPTY.test(texts[at + 1] ?? '') },
  );
  const areTags = most(all, (line) => line.text.startsWith('#'));
  const isComment = (line: Line): boolean =>
    COMMENT.test(line.text) || (!areTags && /^#\p{L}[^,;\t|]*$/u.test(line.text));
  const headings = all.filter(isComment).map((line) => line.text);
  const body = all
    .filter((line) => !isComment(line))
    .map((line) => ({ ...line, odd: /^[^:,;|\t]+[:：][\s*_,;"]*$/.test(line.text) }));
  const hasMark = (line: Line): boolean => MARK.test(line.text);
  // `12 Angry Men` has no mark: a bare number is one only in a list that starts from 0 or 1.
  const top = body.findIndex((line) => hasMark(line) && !/^\s*(?![01]\b)\d+ +[^-–:\s]/.test(line.text));
  if (top < 0 || mean(body, hasMark) < 0.5) return { lines: body, headings, isMarked: false };
  const listed = body.slice(top);
  // A worksheet numbers its words in columns. Its numbers then run from 1 with none missing, which no years do.
  const numbers = listed.flatMap((line) =>
    [...line.text.matchAll(NUMBER)].map(([, number]) => Number(number)),
  );
  const hasColumns =
    numbers.length > listed.length && numbers.sort((a, b) => a - b).every((number, at) => number === at + 1);
  const lines = listed.flatMap((line) =>
    (hasColumns
      ? filled(
          line.text
            .replace(NUMBER, '\n')
            .split('\n')
            .map((part) => part.trim()),
        )
      : [line.text.replace(MARK, '')]
    ).map((part) => ({ ...line, text: part, odd: !hasMark(line) })),
  );
  return { lines, headings: [...headings, ...body.slice(0, top).map((line) => line.text)], isMarked: true };
}

/** Where a separator first stands between two texts, outside quotes and brackets, or -1. */
function placeIn(line: string, separator: Separator): number {
  if (typeof separator === 'string' && separator !== ',' && !line.includes(separator)) return -1;
  const bare = line
    .slice(0, 2000)
    .replace(/"[^"]*"/g, 'q')
    .replace(REMARK, '()')
    .trim();
  if (typeof separator !== 'string') return bare.search(separator);
  return bare
    .replace(COMMA, ',')
    .replace(/^[,;|]+|[\s,;|]{1,200}$/g, '')
    .indexOf(separator);
}

/** The separator of most lines, and of two the one that comes first on them. A tab is no part of a clue. */
function separatorIn(lines: readonly Line[]): Separator | undefined {
  const marked = lines.filter(({ text }) => /[^\p{L} ]| {2}/u.test(text)).slice(0, SAMPLE);
  const places = marked.map(({ text }) => SEPARATORS.map((separator) => placeIn(text, separator)));
  const found = SEPARATORS.map((separator, at) => ({
    separator,
    at,
    count: places.filter((own) => (own[at] ?? -1) >= 0).length,
  })).filter(
    ({ separator, count }) =>
      count > 0 && (separator !== TIGHT_CLUE || most(lines, ({ text }) => placeIn(text, separator) >= 0)),
  );
  const common = found
    .filter(({ count }) => found.every((other) => count >= 0.6 * other.count))
    .filter(
      ({ separator }, _, all) => separator !== TIGHT_CLUE || all.every((other) => other.separator !== CLUE),
    );
  if (common[0]?.separator === '\t') return '\t';
  const firsts = common.map(({ at }) =>
    mean(
      places,
      (own) =>
        (own[at] ?? -1) >= 0 &&
        common.every((other) => (own[other.at] ?? -1) < 0 || (own[other.at] ?? 0) >= (own[at] ?? 0) - 1),
    ),
  );
  return common[firsts.indexOf(Math.max(...firsts))]?.separator;
}

function splitOnce(text: string, separator: RegExp): string[] {
  const match = separator.exec(text);
  return match
    ? [text.slice(0, match.index).trim(), text.slice(match.index + match[0].length)]
    : [text.trim()];
}

const rowsOf = (lines: readonly Line[], cut: (text: string) => string[]): Row[] =>
  lines.map(({ text, gap, odd }) => ({ cells: cut(text), gap, odd }));

function tableOf(lines: readonly Line[], separator: string): Row[] {
  const written = lines.map((line) => line.text).join('\n');
  const text = separator === ',' ? written.replace(COMMA, ',') : written;
  const table = parseCsv(text, separator);
  const { rows } = table.unclosedQuote ? parseCsv(text.replaceAll('"', ''), separator) : table;
  // In a file typed by hand, the odd line has another mark in the place of the separator.
  return rows.map(({ cells }, at) => ({
    ...(rows.length === lines.length && lines[at]),
    cells: cells.length === 1 ? splitOnce(cells.join(), CLUE) : cells,
  }));
}

/** Each row that `begins`, with the lines up to the next as its clue or the rest of it. */
function gathered(lines: readonly Line[], rows: readonly Row[], begins: (at: number) => boolean): Row[] {
  const entries: { cells: string[] }[] = [];
  for (const [at, { cells }] of rows.entries()) {
    const last = entries.at(-1)?.cells;
    if (!last || begins(at)) entries.push({ cells: [...cells] });
    else last[1] = `${last[1] ?? ''} ${lines[at]?.text.trim()}`;
  }
  return entries;
}

/** Lines such as `Q: …` and `A: …`, whose few labels come again for each entry. */
function labelled(rows: readonly Row[]): Layout[] {
  const fields = rows
    .filter(({ cells }) => cells.length > 1)
    .map(({ cells: [label = '', value = ''] }) => ({ label: label.toLowerCase(), value }));
  const labels = fields.map(({ label }) => label).slice(0, SAMPLE);
  const header = [...new Set(labels.filter((label, at) => labels.indexOf(label) < at))].sort(
    (a, b) => labels.indexOf(a) - labels.indexOf(b),
  );
  const takesTurns =
    most(fields, ({ label }) => header.includes(label)) &&
    labels.every((label, at) => label !== labels[at + 1]);
  if (!takesTurns || header.length < 2 || header.length > 8) return [];
  const records: string[][] = [];
  for (const { label, value } of fields) {
    const at = header.indexOf(label);
    if (at >= 0 && records.at(-1)?.[at] !== '') records.push(header.map(() => ''));
    if (at >= 0) records.at(-1)?.splice(at, 1, value);
  }
  const others = rows.filter(
    ({ cells }) => cells.length < 2 || !header.includes(cells[0]?.toLowerCase() ?? ''),
  );
  return [
    {
      kind: 'table',
      header,
      rows: records.map((cells) => ({ cells })),
      headings: others.map(({ cells }) => cells.join(': ')),
    },
  ];
}

function withClues(lines: readonly Line[], separator: RegExp): Layout[] {
  const rows = rowsOf(lines, (text) => splitOnce(text, separator));
  const records = labelled(rows);
  if (records.length > 0) return records;
  const hasClue = (at: number): boolean => rows[at]?.cells.length === 2;
  const clued = rows.filter((_, at) => hasClue(at));
  const longest = Math.max(2, ...clued.slice(0, SAMPLE).map(({ cells }) => sizeOf(cells[0] ?? '')));
  const runsOn = lines.some(
    ({ text }, at) =>
      hasClue(at - 1) &&
      !hasClue(at) &&
      !lines[at - 1]?.gap &&
      (sizeOf(text) > longest ||
        /^ |\.$/.test(text) ||
        ((lines[at - 1]?.text.length ?? 0) > MOST_CHARACTERS && clued.length > rows.length / 2)),
  );
  const groups = rows.map((row) => ({
    ...row,
    cells: (row.cells.at(-1) ?? '').split(/[,;，、]/).map((item) => item.trim()),
  }));
  const areGroups = most(groups, ({ cells }) => cells.length > 1 && mean(cells, sizeOf) <= 1.5);
  const names = areGroups ? clued.map(({ cells }) => cells[0] ?? '') : [];
  const layouts: Layout[] = [
    ...(runsOn
      ? [
          {
            kind: 'wrapped',
            rows: gathered(lines, rows, (at) => hasClue(at) || !!lines[at - 1]?.gap),
          } as const,
        ]
      : []),
    { kind: 'clues', rows },
  ];
  return areGroups
    ? layouts.toSpliced(mean(groups, ({ cells }) => cells.length) > 2.4 ? 0 : 2, 0, {
        kind: 'groups',
        rows: groups,
        headings: names,
      })
    : layouts;
}

/** A word above its clue: in blocks of two lines, or as short and long lines by turns, maybe under a title. */
function inPairs(all: readonly Line[]): { layout: Layout; isLikely: boolean } | undefined {
  const lines = all.slice(all.length % 2);
  const pairs = lines
    .slice(0, SAMPLE)
    .flatMap((line, at) => (at % 2 === 0 ? [[line, lines[at + 1] ?? line] as const] : []));
  const steps = pairs.map(([one, other]) => sizeOf(other.text) - sizeOf(one.text));
  const isLikely = [1, -1].some(
    (side) => mean(steps, (step) => side * step > 0) >= 0.85 && side * mean(steps, Number) >= 1.5,
  );
  if (pairs.length < 2 || !(isLikely || pairs.every(([one, other]) => !one.gap && other.gap)))
    return undefined;
  const rows = gathered(
    lines,
    rowsOf(lines, (text) => [text]),
    (at) => at % 2 === 0,
  );
  return {
    isLikely,
    layout: { kind: 'above', rows, headings: all.slice(0, all.length % 2).map(({ text }) => text) },
  };
}

const WORD = /["“][^"“”]{1,60}["”](?![^\s,;])|[^\s,;|，、\u200b]+/g;

function withoutSeparator(lines: readonly Line[], isMarked: boolean): Layout[] {
  const whole: Layout = { kind: 'lines', rows: rowsOf(lines, (text) => [text.trim()]) };
  const cutAt = (separator: RegExp): Layout => ({
    kind: 'clues',
    rows: rowsOf(lines, (text) => splitOnce(text, separator)),
  });
  if (lines.length > 2 && mean(lines, ({ text }) => SPACE.test(text)) > 0.8) return [cutAt(SPACE), whole];
  const [first = 0, ...sizes] = lines.slice(0, SAMPLE).map(({ text }) => sizeOf(text));
  const areLong = mean(lines, ({ text }) => text.replace(REMARK, '').length > MOST_CHARACTERS) > 1 / 3;
  const isGrid =
    sizes.length > 1 && sizes.slice(0, -1).every((size) => size === (sizes[1] ?? first) && size > 2);
  const hasGaps = mean(lines, ({ text }) => /\S(?: {2}|\u200b|["”] )\S/.test(text)) >= 1 / 4;
  // Three or more blocks of lines may each have a name at the top.
  const tops = lines.flatMap((_, at) => (at === 0 || lines[at - 1]?.gap ? at : []));
  if (tops.length > 2 && tops.every((top, at) => (tops[at + 1] ?? lines.length) - top > 2) && !areLong)
    return [
      whole,
      {
        kind: 'lines',
        rows: whole.rows.map((row, at) => ({ ...row, odd: row.odd || at === 0 || lines[at - 1]?.gap })),
      },
    ];
  const words = (): Layout => ({ kind: 'words', rows: rowsOf(lines, (text) => text.match(WORD) ?? []) });
  if (areLong) return lines.length > 2 ? [words(), cutAt(/(?<=\S)[ -]/), whole] : [words()];
  if (lines.length === 1 && first > 4) return [words()];
  return !isMarked && (isGrid || hasGaps || (lines.length < 3 && first > lines.length))
    ? [words(), whole]
    : [whole];
}

function cut(lines: readonly Line[], isMarked: boolean): Layout[] {
  const separator = separatorIn(lines);
  if (separator === undefined) return withoutSeparator(lines, isMarked);
  if (typeof separator !== 'string')
    return [...withClues(lines, separator), ...(separator === CLUE ? [] : withoutSeparator(lines, isMarked))];
  const table: Layout = { kind: 'table', rows: tableOf(lines, separator) };
  // A comma with a space after it may be a part of a phrase.
  const cells = table.rows.slice(0, SAMPLE).flatMap((row) => row.cells);
  const isProse =
    separator === ',' &&
    most(table.rows, (row) => row.cells.length < 4) &&
    cells.some((cell) => sizeOf(cell) > 1) &&
    !most(lines, ({ text }) => /,\S/.test(text) || text.length > MOST_CHARACTERS);
  if (!isProse) return [table];
  const whole: Layout = { kind: 'lines', rows: rowsOf(lines, (text) => [text.trim()]) };
  const areClauses = most(table.rows, (row) => mean(row.cells, sizeOf) > 2);
  return areClauses || !most(table.rows, (row) => row.cells.length > 1) ? [whole, table] : [table, whole];
}

export function layoutsOfText(text: string): Layout[] {
  // Quizlet can export all its cards on one line, with semicolons between them.
  const cards = /[\r\n]/.test(text.trim()) ? [] : filled(text.trim().split(';'));
  const areCards = cards.length > 1 && cards.every((card) => /[,\t]/.test(card) || CLUE.test(card));
  const { lines, headings, isMarked } = linesOf(areCards ? cards.join('\n') : text);
  const pairs = most(lines, (line) => /[\t|;:]|,\S/.test(line.text)) ? undefined : inPairs(lines);
  const layouts = cut(lines, isMarked);
  return (pairs ? layouts.toSpliced(pairs.isLikely ? 0 : layouts.length, 0, pairs.layout) : layouts).map(
    (layout) => ({
      ...layout,
      headings: [...headings, ...(layout.headings ?? [])],
    }),
  );
}
