// Turns what a thing and its kinds say into one digit for each question.
import type { Facts, Question } from './source.js';

const FIRM = 9;
/** A weaker answer than this implies nothing. */
const LEANS_YES = 5;
/** How sharply an answer turns with size: at twice the turning length the cell is 8, or 1. */
const STEEPNESS = 3.5;

/** People misjudge a birth by a share of the time since, counted up to this year. */
const LATE_YEAR = 2050;
const MISJUDGED = 1 / 40;

function scaleCell({ of, at, yesAbove }: NonNullable<Question['scale']>, levels: readonly Facts[]): number {
  const value = levels.findLast((facts) => facts[of] !== undefined)?.[of];
  if (!value) return 0;
  const oddsOfBelow =
    of === 'size' ? (at / value) ** STEEPNESS : Math.exp((at - value - 0.5) / ((LATE_YEAR - at) * MISJUDGED));
  const above = 1 / (1 + oddsOfBelow);
  return Math.round(FIRM * (yesAbove ? above : 1 - above));
}

interface Said {
  readonly digit: number;
  /** The level that said it: 0 for the widest kind. */
  readonly level: number;
}

/**
 * `levels` runs from the widest kind to the thing itself, and a later level overrules an earlier one. An
 * implied answer overrules what an earlier level stated, but never what its own or a later level states.
 */
export function cellsOf(questions: readonly Question[], levels: readonly Facts[]): string {
  const stated = new Map<string, Said>();
  for (const [level, { answers }] of levels.entries())
    for (const [id, digit] of answers) stated.set(id, { digit, level });

  const cells = new Map([...stated].map(([id, { digit }]) => [id, digit]));
  function imply(from: string, { digit, level }: Said): void {
    if (digit < LEANS_YES) return;
    for (const [id, full] of questions.find((question) => question.id === from)?.implies ?? []) {
      const earlier = stated.get(id);
      if (earlier && earlier.level >= level) continue;
      const implied = Math.round((full * digit) / FIRM);
      // Only a low implied answer, such as `wild3` for a pet, lowers a cell.
      const lowers = full < LEANS_YES - 1 && earlier !== undefined && digit > LEANS_YES + 1;
      if (!lowers && implied <= (cells.get(id) ?? 0)) continue;
      cells.set(id, implied);
      imply(id, { digit: implied, level });
    }
  }
  for (const [id, said] of [...stated].sort(([, a], [, b]) => a.level - b.level)) imply(id, said);

  return questions
    .map(({ id, scale, unsaid }) => cells.get(id) ?? (scale ? scaleCell(scale, levels) : unsaid))
    .join('');
}

/** Cells this far apart tell two things apart. */
const APART = 5;

function areTwins(first: Uint8Array, second: Uint8Array): boolean {
  for (let at = 0; at < first.length; at++) {
    if (Math.abs((first[at] ?? 0) - (second[at] ?? 0)) >= APART) return false;
  }
  return true;
}

/** The pairs of rows that no question tells apart. */
export function twinsOf(rows: readonly string[]): (readonly [number, number])[] {
  const digits = rows.map((row) => Buffer.from(row));
  const twins: (readonly [number, number])[] = [];
  digits.forEach((first, a) => {
    for (let b = a + 1; b < digits.length; b++) if (areTwins(first, digits[b] ?? first)) twins.push([a, b]);
  });
  return twins;
}
