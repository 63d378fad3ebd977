import { phrases } from '../../../core/phrases.js';
import { percent, type Text, table } from '../../../core/text.js';
import type { Entry } from '../count/frequencies.js';
import { logLikelihood, SIDES, type Sizes } from '../count/frequencies.js';
import { clip } from '../count/words.js';
import { type Report, sizesOf } from '../report.js';

const say = phrases('wordfreq');

/** What is left of a description's 4,096 characters after the totals and notes. */
export const ROOM = 3100;
/** A phone wraps a longer line of a code block. */
const LINE = 30;
const COLUMN_GAP = 2;
/** The longest heading of a count or a share in any language, and `100.0%`. */
const HEADING = 6;
const FEWEST_LETTERS = 8;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Without the mark, the figures after an Arabic or Hebrew word would show to its left. */
export const leftToRight = (word: string): string => (RIGHT_TO_LEFT.test(word) ? `${word}\u200e` : word);

/** An East Asian letter is two columns wide, and a mark has no width. */
const widthOf = (cell: string): number =>
  [...cell.replace(/[\p{Mn}\u200e]/gu, '').replace(/[\u1100-\u11ff\u2e80-\ud7ff\uf900-\uffff]/g, '..')]
    .length;

/** No less than the characters that the cells take once they are padded to one width. */
const columnLength = (cells: readonly string[]): number =>
  Math.max(...cells.map(widthOf)) * cells.length +
  (cells.join('').match(/[\p{Mn}\u200e\u{10000}-\u{10ffff}]/gu)?.length ?? 0);

function fit(text: string, width: number): string {
  let cell = text;
  for (let most = 2 * width; widthOf(cell) > width && most > 0; most--) cell = clip(text, most);
  return leftToRight(cell);
}

/** A phrase's lines: it breaks between words, and the later lines are indented. */
function wrap(term: string, width: number): string[] {
  const [first = '', ...others] = term.split(' ');
  const lines = [first];
  for (const word of others) {
    const longer = `${lines.at(-1)} ${word}`;
    if (widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(` ${word}`);
  }
  return lines.map((line) => fit(line, width));
}

/** Each term's lines, cut short only as far as it takes to fit a phone and the message. */
function termCells(terms: readonly string[], figuresWidth: number, room: number): string[][] {
  const fits = (cells: readonly string[]): boolean =>
    columnLength(cells) + cells.length * (figuresWidth + 1) <= room;
  const widest = Math.max(FEWEST_LETTERS, LINE - figuresWidth);
  const wrapped = terms.map((term) => wrap(term, widest));
  if (fits(wrapped.flat())) return wrapped;
  for (let width = widest; ; width--) {
    const cells = terms.map((term) => fit(term, width));
    if (width === 2 || fits(cells)) return cells.map((cell) => [cell]);
  }
}

interface Column {
  readonly heading: Text;
  readonly cells: readonly Text[];
  readonly width: number;
}

const numbers = (heading: Text, headingWidth: number, cells: readonly number[]): Column => ({
  heading,
  cells,
  width: Math.max(headingWidth, ...cells.map((cell) => cell.toLocaleString('en').length)),
});

/** G² as it is shown: whole, or with one decimal when it is small. */
export function shownScore(entry: Entry, sizes: Sizes): number {
  const score = logLikelihood(entry, sizes);
  return Number(score.toFixed(score < 10 ? 1 : 0));
}

function columnsOf(entries: readonly Entry[], report: Report): Column[] {
  const sizes = sizesOf(report);
  const counts = entries.map(([, count]) => count);
  if (sizes) {
    const secondCounts = entries.map(([, , count = 0]) => count);
    const scores = entries.map((entry) => shownScore(entry, sizes));
    return [numbers(SIDES[0], 1, counts), numbers(SIDES[1], 1, secondCounts), numbers('G²', 2, scores)];
  }
  const count = numbers(say('column.count'), HEADING, counts);
  const shares = counts.map((it) => percent(it / report.totals.total));
  return report.phrases ? [count] : [count, { heading: say('column.share'), cells: shares, width: HEADING }];
}

/** The entries as a table of at most `room` characters. */
export function countTable(entries: readonly Entry[], report: Report, room = ROOM): Text {
  const columns = columnsOf(entries, report);
  const figuresWidth = columns.reduce((sum, { width }) => sum + COLUMN_GAP + width, 0);
  const terms = entries.map(([term]) => term);
  const rows = termCells(terms, figuresWidth, room).flatMap(([first = '', ...others], row) => [
    [first, ...columns.map(({ cells }) => cells[row] ?? '')],
    ...others.map((line) => [line]),
  ]);
  return table(
    ['left', ...columns.map(() => 'right' as const)],
    [
      [say(report.phrases ? 'column.phrase' : 'column.word'), ...columns.map(({ heading }) => heading)],
      ...rows,
    ],
  );
}
