// Cuts text into rows, in each way that its marks allow. The likeliest comes first.
import { parseCsv, type Sheet } from '../../../kit/files.js';
import { MOST_CHARACTERS } from '../words/letters.js';
import { filled, type Layout, mean, most, REMARK, type Row, SAMPLE, sizeOf, widthOf } from './rows.js';

type Line = Omit<Row, 'cells'> & { readonly text: string };

/** Also a spreadsheet's empty row, a code fence, and a rule or a table's underline. */
const EMPTY = /^(?:```\w*|"?sep=.*|[\s\-=*_~|:+,;"#]*)$/i;
const COMMENT = /^"?(?:#+ |#{2,}|#[a-z ]+:|\/\/|\[[^[\]]+\][\s,;]*$|[-=*]{2,} .* [-=*]{2,}$)/i;
const SECTION = /^(?:[^:,;|\t]+[:：][\s_,;"]*|#\p{L}[^,;\t|]*)$/u;
const MARK =
  /^\s*(?:[-*+–—>] +(?:\[[ x]\] )?|[•·▪◦●○■□☐✓→]\s*|\(?\d{1,6}(?:[.)、](?!\d)|:? ?[-–:]? )\s*|\(?[a-z][.)] +)(?=[^\s,;|])/iu;
/** `12 Angry Men` is not numbered: a list with bare numbers starts from 0 or 1. */
const BARE_NUMBER = /^\s*(?![01]\b)\d+ +[^-–:\s]/;
const NUMBER = /(?:^|\s)(\d{1,3})[.)]\s*(?=\p{L})/gu;
const COMMA = /[,，、；،]/g;
const WORD = /["“][^"“”]{1,60}["”](?![^\s,;])|[^\s,;|，、\u200b]+/g;
/** Between a word and its clue, on however few lines. */
const CLUE = /(?<=\S)(?: {0,2}(?::{1,2} |：|[-=]{1,2}>|=|→)| {1,2}[-–—]{1,2} ) {0,2}(?=[^\s,;|])/;
/** Words and phrases hold these too, so most lines must. */
const TIGHT =
  /(?<=[^\s,]) {0,2}(?::+(?!\/\/|\d)|[–—]|--|- | -|([#~@$%^>*\\/])\1+|[#~*\\]| \/ | {2}| [a-z]{1,4}\. | \([^()]{0,12}\) ) {0,2}(?=[^\s,;|])/i;
/** A space before a number, a pronunciation or another script: `the 5000`, `apple 苹果`. */
const SPACE = /(?<=\S) +(?=[\d.,]+$|[[/])|(?<=^[a-z' -]{1,60}) (?=[^\P{L}\p{Script=Latin}])/iu;

function linesOf(content: string): { lines: Line[]; headings: Line[] } {
  const spaced = content.replace(/[^\S\t\r\n]+/g, (gap) => (gap.length > 1 ? '  ' : ' '));
  const texts = spaced.split(/\r\n|[\r\n]/).map((text) => text.replaceAll('**', '').trimEnd());
  const written = texts.map((text, at) => ({
    text,
    gap: EMPTY.test(texts[at + 1] ?? ''),
    odd: SECTION.test(text),
  }));
  const all = written.filter(({ text }) => !EMPTY.test(text));
  const headings = all.filter(({ text }) => COMMENT.test(text));
  const body = all.filter(({ text }) => !COMMENT.test(text));
  const top = body.findIndex(({ text }) => MARK.test(text) && !BARE_NUMBER.test(text));
  if (top < 0 || mean(body, ({ text }) => MARK.test(text)) < 0.5) return { lines: body, headings };
  // A worksheet numbers its words in columns. Its numbers then run from 1 with none missing, which no years do.
  const numbers = body.slice(top).flatMap(({ text }) => [...text.matchAll(NUMBER)].map(([, n]) => Number(n)));
  const hasColumns =
    numbers.length > body.length - top && numbers.sort((a, b) => a - b).every((n, at) => n === at + 1);
  const lines = body.slice(top).flatMap(({ text, gap }) => {
    const items = hasColumns ? filled(text.replace(NUMBER, '\n').split('\n')) : [text.replace(MARK, '')];
    return items.map((item) => ({ text: item, gap, odd: !MARK.test(text) }));
  });
  return { lines, headings: [...headings, ...body.slice(0, top)] };
}

/** Where a separator first stands between two texts, outside quotes and brackets. */
function placeIn({ text }: Line, separator: string | RegExp): number {
  const bare = text.slice(0, 2000).replace(/"[^"]*"/g, 'q');
  const inner = bare.replace(REMARK, '()').replace(/^[\s,;|]+|[\s,;|]{1,200}$/g, '');
  const at =
    typeof separator === 'string' ? inner.replace(COMMA, ',').indexOf(separator) : inner.search(separator);
  return at < 0 ? Infinity : at;
}

/** The separator that comes first on most lines, and any that does on others if it is rare. No clue holds a tab. */
function separatorsIn(all: readonly Line[]): (string | RegExp)[] {
  const lines = all.filter(({ text }) => /[^\p{L} ]| {2}/u.test(text)).slice(0, SAMPLE);
  const shareOf = (mark: string | RegExp, among: readonly Line[] = lines): number =>
    mean(among, (line) => placeIn(line, mark) < Infinity);
  const marks = ['\t', shareOf(CLUE) < 0.6 && shareOf(TIGHT, all) >= 0.6 ? TIGHT : CLUE, '|', ';', ','];
  const [shares, places] = [
    marks.map((mark) => shareOf(mark)),
    lines.map((line) => marks.map((mark) => placeIn(line, mark))),
  ];
  const common = shares.map((share) => share > 0 && share >= 0.6 * Math.max(...shares));
  const isFirst = (own: number[], at: number): boolean =>
    own.every((place, other) => !common[other] || place >= Number(own[at]));
  const found = marks.map((mark, at) => ({
    mark,
    firsts: mean(places, (own) => own[at] !== Infinity && isFirst(own, at)),
  }));
  const ranked = found.filter(({ firsts }) => firsts > 0).sort((one, other) => other.firsts - one.firsts);
  const count = ranked.some(({ mark }) => shareOf(mark, all) >= 0.6) ? 1 : marks.length;
  return common[0] ? ['\t'] : ranked.slice(0, count).map(({ mark }) => mark);
}

function splitOnce(text: string, separator?: RegExp): string[] {
  const match = separator?.exec(text);
  if (!match) return [text.trim()];
  return [text.slice(0, match.index).trim(), text.slice(match.index + match[0].length)];
}

const rowsOf = (lines: readonly Line[], separator?: RegExp): Row[] =>
  lines.map(({ text, gap, odd }) => ({ cells: splitOnce(text, separator), gap, odd }));

/** Each row that `begins`, with the lines up to the next as its clue or the rest of it. */
function gathered(rows: readonly Row[], begins: (row: Row, at: number) => boolean): Row[] {
  const entries: string[][] = [];
  for (const [at, row] of rows.entries()) {
    const last = entries.at(-1);
    if (!last || begins(row, at)) entries.push([...row.cells]);
    else last[1] = `${last[1] ?? ''} ${row.cells[0]}`;
  }
  return entries.map((cells) => ({ cells }));
}

/** Lines such as `Q: …` and `A: …`, whose few labels come by turns. */
function labelled(rows: readonly Row[]): Layout | undefined {
  const labels = rows.map(({ cells }) => (cells.length > 1 ? `${cells[0]}`.toLowerCase() : ''));
  const first = filled(labels).slice(0, SAMPLE);
  const header = [...new Set(first.filter((label, at) => first.lastIndexOf(label) > at))];
  const takeTurns =
    most(first, (label) => header.includes(label)) && first.every((label, at) => label !== first[at + 1]);
  if (!takeTurns || header.length < 2 || header.length > 8) return undefined;
  const records: { cells: string[] }[] = [];
  const headings: string[] = [];
  for (const [row, { cells }] of rows.entries()) {
    const at = header.indexOf(labels[row] ?? '');
    if (at >= 0 && records.at(-1)?.cells[at] !== '') records.push({ cells: header.map(() => '') });
    if (at >= 0) records.at(-1)?.cells.splice(at, 1, cells[1] ?? '');
    else headings.push(cells.join(': '));
  }
  return { kind: 'table', header, rows: records, headings };
}

function withClues(lines: readonly Line[], separator: RegExp): Layout[] {
  const rows = rowsOf(lines, separator);
  const records = labelled(rows);
  if (records) return [records];
  const words = rows.flatMap(({ cells }) => cells.slice(0, -1));
  const longest = Math.max(2, ...words.slice(0, SAMPLE).map(sizeOf));
  const begins = (row: Row, at: number): boolean => widthOf(row) > 1 || rows[at - 1]?.gap !== false;
  const runsOn = lines.some(({ text }, at) => {
    if (widthOf(rows[at - 1]) < 2 || begins(rows[at] as Row, at)) return false;
    const isFull = (lines[at - 1]?.text.length ?? 0) > MOST_CHARACTERS && words.length > rows.length / 2;
    return isFull || sizeOf(text) > longest || /^ |\.$/.test(text);
  });
  const isWrapped = runsOn && words.length > rows.length / 6;
  const wrapped: Layout[] = isWrapped ? [{ kind: 'wrapped', rows: gathered(rows, begins) }] : [];
  const layouts: Layout[] = [...wrapped, { kind: 'clues', rows }];
  const lists = rows.map((row) => ({ ...row, cells: `${row.cells.at(-1)}`.split(/ ?[,;，、] ?/) }));
  if (!most(lists, ({ cells }) => cells.length > 1 && mean(cells, sizeOf) <= 1.5)) return layouts;
  const groups: Layout = { kind: 'groups', rows: lists, headings: words };
  return mean(lists, widthOf) > 2.4 ? [groups, ...layouts] : [...layouts, groups];
}

function withoutSeparator(lines: readonly Line[]): Layout[] {
  const whole: Layout = { kind: 'lines', rows: rowsOf(lines) };
  const cutAt = (separator: RegExp): Layout => ({ kind: 'clues', rows: rowsOf(lines, separator) });
  if (lines.length > 2 && mean(lines, ({ text }) => SPACE.test(text)) > 0.8) return [cutAt(SPACE), whole];
  const words: Layout = {
    kind: 'words',
    rows: lines.map((line) => ({ ...line, cells: line.text.match(WORD) ?? [] })),
  };
  const [first = 0, ...sizes] = lines.slice(0, SAMPLE).map(({ text }) => sizeOf(text));
  const tooLong = mean(lines, ({ text }) => text.replace(REMARK, '').length > MOST_CHARACTERS);
  if (tooLong > 1 / 3) return lines.length > 2 ? [words, cutAt(/(?<=\S)[ -]/), whole] : [words];
  if (lines.length < 3 && first > lines.length)
    return lines.length === 1 && first > 4 ? [words] : [words, whole];
  const isGrid = sizes.length > 1 && sizes.slice(0, -1).every((size) => size > 2 && size === sizes[0]);
  const hasGaps = mean(lines, ({ text }) => /\S(?: {2}|\u200b|["”] )\S/.test(text)) >= 1 / 4;
  if (hasGaps || (isGrid && (sizes.length > 2 || first === sizes[0]))) return [words, whole];
  if (tooLong > 0.1) return [whole, words];
  // Three or more blocks of lines may each have a name at the top.
  const named = whole.rows.map((row, at) => ({ ...row, odd: lines[at - 1]?.gap !== false }));
  const tops = named.flatMap(({ odd }, at) => (odd ? at : []));
  const areBlocks = tops.length > 2 && tops.every((top, at) => (tops[at + 1] ?? lines.length) - top > 2);
  return areBlocks ? [whole, { kind: 'lines', rows: named }] : [whole];
}

function cut(lines: readonly Line[], separator: string | RegExp): Layout[] {
  const isSure = separator === CLUE || most(lines, ({ text }) => text.includes(':'));
  if (typeof separator !== 'string')
    return [...withClues(lines, separator), ...(isSure ? [] : withoutSeparator(lines))];
  const text = lines
    .map((line) => (separator === ',' ? line.text.replace(COMMA, ',') : line.text))
    .join('\n');
  const parsed = parseCsv(text, separator);
  const read = (parsed.unclosedQuote ? parseCsv(text.replaceAll('"', ''), separator) : parsed).rows;
  // In a file typed by hand, the odd line has another mark in the place of the separator.
  const rows = read.map(({ cells }, at) => ({
    ...(read.length === lines.length && lines[at]),
    cells: cells.length === 1 ? splitOnce(cells.join(), CLUE) : cells,
  }));
  const table: Layout = { kind: 'table', rows };
  // A comma with a space after it may be a part of a phrase.
  const hasPhrases = mean(rows, ({ cells }) => mean(cells, sizeOf) > 1) > 0 && mean(rows, widthOf) < 4;
  if (separator !== ',' || !hasPhrases || most(lines, (line) => /,\S/.test(line.text))) return [table];
  const isLikely =
    most(rows, (row) => widthOf(row) > 1) && mean(rows, ({ cells }) => sizeOf(`${cells[0]}`)) <= 2.5;
  return isLikely ? [table, ...withoutSeparator(lines)] : [...withoutSeparator(lines), table];
}

/** Adds a word above its clue: in blocks of two lines, or as short and long lines by turns, maybe under a title. */
function withPairs(all: readonly Line[], layouts: Layout[]): Layout[] {
  if (all.length < 4 || most(all, ({ text }) => /[\t|;:]|,\S/.test(text))) return layouts;
  const [titles, lines] = [all.slice(0, all.length % 2), all.slice(all.length % 2)];
  const rows = gathered(rowsOf(lines), (_, at) => at % 2 === 0);
  const pairs: Layout = { kind: 'above', rows, headings: titles.map(({ text }) => text) };
  const steps = rows.slice(0, SAMPLE).map(({ cells: [word = '', clue = ''] }) => sizeOf(clue) - sizeOf(word));
  const step = mean(steps, Number);
  if (Math.abs(step) >= 1.5 && mean(steps, (own) => own * step > 0) >= 0.85) return [pairs, ...layouts];
  return lines.every(({ gap }, at) => gap === (at % 2 === 1)) ? [...layouts, pairs] : layouts;
}

export function layoutsOfText(text: string): Layout[] {
  // Quizlet can export all its cards on one line, with semicolons between them.
  const cards = /[\r\n]/.test(text.trim()) ? [] : filled(text.trim().split(';'));
  const areCards = cards.length > 1 && cards.every((card) => /[,\t]/.test(card) || CLUE.test(card));
  const { lines, headings } = linesOf(areCards ? cards.join('\n') : text);
  const above = headings.map((line) => line.text);
  const parted = separatorsIn(lines).flatMap((separator) => cut(lines, separator));
  const layouts = withPairs(lines, parted.length > 0 ? parted : withoutSeparator(lines));
  return layouts.map((own) => ({ ...own, headings: above.concat(own.headings ?? []) }));
}

/** A sheet of one column is read as its text would be. */
export function layoutsOfSheet({ rows: all, name: part }: Sheet): Layout[] {
  const rows = all.map(({ cells, number }, at) => ({ cells, gap: all[at + 1]?.number !== number + 1 }));
  if (mean(rows, (row) => widthOf(row) > 1) >= 1 / 4) return [{ kind: 'table', rows, part }];
  const text = rows.map(({ cells, gap }) => filled(cells).join('\t') + (gap ? '\n' : '')).join('\n');
  return layoutsOfText(text).map((layout) => ({ ...layout, part }));
}
