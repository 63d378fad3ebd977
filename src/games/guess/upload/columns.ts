// Turns a sheet's columns into questions. A column holds answers, a few categories or numbers, or remarks.
import { ok, type Result, refuse } from '../../../core/result.js';
import { fold } from '../packs/names.js';
import { LIMITS } from '../packs/pack.js';
import { isCross, isNumber, parseCell } from './cells.js';
import { about, cellAt, columnLetters, isLonger, type Sheet } from './sheet.js';

/** Columns past this are not looked into, so that a huge header is refused at once. */
const MOST_INSPECTED = 2 * LIMITS.questions;
const MOST_CATEGORIES = 20;
/** Up to this many one-word values are categories even if none repeats. */
const FEW_CATEGORIES = 6;
const CATEGORY_CHARACTERS = 30;
const STEPS = 10;

const REMARKS_HEADING =
  /^(#|id|.+[ _]id|no\.?|nr\.?|index|notes?|notas?|comments?|remarks?|description|source)$/i;
/** These are yes or no in some language, but as often stand for a size or a sex. */
const INITIAL = /^[tfsvj]$/i;

/** One column of the sheet, with a cell for each of its rows. */
interface SheetColumn {
  readonly at: number;
  readonly heading: string;
  readonly cells: readonly string[];
  readonly kind: 'answers' | 'categories' | 'numbers' | 'remarks';
}

/** What a table cannot say of itself. */
export interface Meanings {
  /** Whether a blank among categories is none of them, or unknown. */
  readonly blank: 'n' | '?';
  /** Whether a column of numbers that never repeat is asked about. It may as well hold ids. */
  readonly numbers: boolean;
}

export interface Question {
  readonly at: number;
  readonly text: string;
  /** A pack's cell for each row. */
  readonly cells: readonly string[];
}

const isBlank = (cell: string): boolean => /^[-–—]?$/.test(cell);

/** `red, green` is both. A blank, or a word for "unknown", is none. */
function categoriesIn(cell: string): string[] {
  if (parseCell(cell) === '?') return [];
  const text = cell.normalize('NFKC').replace(/\.$/, '');
  return isNumber(text) ? [text.replace(/[.,]0{1,2}$/, '')] : text.split(/ ?[,;/] ?/).filter(Boolean);
}

/** Each category under its first spelling. */
const categoriesOf = (cells: readonly string[]): string[] => {
  const spellings = new Map<string, string>();
  for (const value of cells.flatMap(categoriesIn))
    spellings.set(fold(value), spellings.get(fold(value)) ?? value);
  return [...spellings.values()];
};

function holdsCategories(cells: readonly string[]): boolean {
  const filled = cells.filter(Boolean);
  const values = categoriesOf(filled);
  if (values.length < (filled.length < cells.length ? 1 : 2) || values.length > MOST_CATEGORIES) return false;
  if (values.some((value) => isLonger(value, CATEGORY_CHARACTERS))) return false;
  return (
    values.length <= 0.75 * filled.length ||
    (values.length <= FEW_CATEGORIES && !values.join('').includes(' '))
  );
}

function kindOf(heading: string, cells: readonly string[], isBeforeNames: boolean): SheetColumn['kind'] {
  const filled = cells.filter(Boolean);
  if (filled.every((cell) => parseCell(cell) !== undefined)) return 'answers';
  const words = filled.filter((cell) => parseCell(cell) !== '?');
  const answers = words.filter((cell) => parseCell(cell) !== undefined && !INITIAL.test(cell));
  // Mostly answers: the rest are mistakes, which are reported.
  if (answers.length >= words.length / 2 && !words.every(isNumber)) return 'answers';
  const { length: different } = categoriesOf(filled);
  if (/[?？]/.test(heading) && different < 2 && filled.length === cells.length) return 'answers';
  const countsRows = filled.every((cell, row) => Number(cell) - row === Number(filled[0]));
  if (REMARKS_HEADING.test(heading) || (isBeforeNames && countsRows)) return 'remarks';
  if (words.every(isNumber)) return different > 2 && different === words.length ? 'numbers' : 'categories';
  return holdsCategories(cells) ? 'categories' : 'remarks';
}

/** How a table's marks are meant, which only the whole of it shows. */
interface Marks {
  /** Nothing in it says no, so what is not ticked is no. */
  readonly ticks: boolean;
  /** An `x` is a tick, unless it stands in a column with other ticks. */
  readonly cross: 'y' | 'n';
}

function marksOf(columns: readonly SheetColumn[]): Marks {
  const answers = columns.filter(({ kind }) => kind === 'answers').map(({ cells }) => [...new Set(cells)]);
  const isYes = (cell: string): boolean => !isCross(cell) && parseCell(cell) === 'y';
  const hasNo = answers.flat().some((cell) => /[n\d]/.test(parseCell(cell) ?? ''));
  const crossIsNo = answers.some((cells) => cells.some(isCross) && cells.some(isYes));
  return { ticks: !hasNo && !crossIsNo, cross: crossIsNo ? 'n' : 'y' };
}

function answersOf(
  { at, heading, cells }: SheetColumn,
  { ticks, cross }: Marks,
  sheet: Sheet,
): Result<Question> {
  const ticked =
    ticks || (cross === 'y' && cells.some(isCross) && cells.every((cell) => isCross(cell) || isBlank(cell)));
  const blank = ticked ? 'n' : '?';
  const read = cells.map((cell) => (isBlank(cell) ? blank : isCross(cell) ? cross : (parseCell(cell) ?? '')));
  const unread = sheet.rows[read.indexOf('')];
  return unread ? refuse(about('badCell', unread, at)) : ok({ at, text: heading, cells: read });
}

/** A question for each category. Of many numbers, a question for each of a few even steps through them. */
function questionsFor({ at, heading, cells }: SheetColumn, { blank }: Meanings): Question[] {
  const topic = heading
    .replace(/[¿?？:]/g, '')
    .replaceAll('_', ' ')
    .trim();
  const values = categoriesOf(cells);
  if (values.length > MOST_CATEGORIES) {
    const amountOf = (cell: string): number => (isNumber(cell) ? Number(cell.replace(',', '.')) : Number.NaN);
    const sorted = values.toSorted((one, other) => amountOf(one) - amountOf(other));
    return Array.from({ length: STEPS - 1 }, (_, step) => {
      const least = sorted[Math.floor(((step + 1) * sorted.length) / STEPS)] ?? '';
      const answers = cells.map((cell) =>
        isNumber(cell) ? (amountOf(cell) >= amountOf(least) ? 'y' : 'n') : '?',
      );
      return { at, text: `${topic}: ≥ ${least}?`, cells: answers };
    });
  }
  const own = cells.map((cell) => categoriesIn(cell).map(fold));
  const lacking = cells.map((cell) => (isBlank(cell) && !values.every(isNumber) ? blank : '?'));
  return values.map((value) => ({
    at,
    text: `${topic}: ${value}?`,
    cells: own.map((has, row) =>
      has.length === 0 ? (lacking[row] ?? '?') : has.includes(fold(value)) ? 'y' : 'n',
    ),
  }));
}

function checkHeadings(columns: readonly SheetColumn[], { header }: Sheet): Result<undefined> {
  const extra = columns.filter(({ kind }) => kind === 'answers')[LIMITS.questions];
  if (extra) return refuse(about('tooManyQuestions', header, extra.at, { limit: LIMITS.questions }));
  for (const { at, heading } of columns) {
    if (isLonger(heading, LIMITS.question))
      return refuse(about('longQuestion', header, at, { limit: LIMITS.question }));
    const first = columns.find((other) => other.heading.toLowerCase() === heading.toLowerCase())?.at ?? at;
    if (first !== at) return refuse(about('sameHeading', header, at, { first: columnLetters(first) }));
  }
  return ok(undefined);
}

export interface Questions {
  readonly questions: readonly Question[];
  /** The columns that hold neither answers nor categories for which there is room. */
  readonly remarks: readonly number[];
  /** Whether a row with nothing but a name says no to everything. */
  readonly ticks: boolean;
  /** The `Meanings` that make a difference to this table. */
  readonly doubts: readonly (keyof Meanings)[];
}

export function readQuestions(sheet: Sheet, meanings: Meanings): Result<Questions> {
  const { header, rows, roles } = sheet;
  const headed = [...header.cells.entries()].filter(
    ([at, heading]) => heading && !Object.values(roles).includes(at),
  );
  const columns = headed.slice(0, MOST_INSPECTED).map(([at, heading]) => {
    const cells = rows.map((row) => cellAt(row, at));
    return { at, heading, cells, kind: kindOf(heading, cells, at < roles.name) };
  });
  const used = columns.filter(({ kind }) => kind !== 'remarks' && (kind !== 'numbers' || meanings.numbers));
  const checked = checkHeadings(used, sheet);
  if (!checked.ok) return checked;
  const [beyond] = headed[MOST_INSPECTED] ?? [];
  if (beyond !== undefined)
    return refuse(about('tooManyQuestions', header, beyond, { limit: LIMITS.questions }));

  const marks = marksOf(used);
  const questions: Question[] = [];
  let room = LIMITS.questions - used.filter(({ kind }) => kind === 'answers').length;
  for (const column of used) {
    if (column.kind === 'answers') {
      const question = answersOf(column, marks, sheet);
      if (!question.ok) return question;
      questions.push(question.value);
      continue;
    }
    const asked = questionsFor(column, meanings);
    if (asked.length > room) continue;
    room -= asked.length;
    questions.push(...asked);
  }
  const remarks = columns
    .map(({ at }) => at)
    .filter((at) => !questions.some((question) => question.at === at));
  const doubts = [
    ...(used.some(({ kind, cells }) => kind === 'categories' && cells.some(isBlank))
      ? (['blank'] as const)
      : []),
    ...(used.some(({ kind }) => kind === 'numbers') ? (['numbers'] as const) : []),
  ];
  return ok({
    questions,
    remarks,
    doubts,
    ticks:
      marks.ticks &&
      used.every(({ kind }) => kind === 'answers' || (used.length === 1 && meanings.blank === 'n')),
  });
}
