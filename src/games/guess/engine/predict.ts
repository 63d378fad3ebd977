// Predicts each cell from the entry's other cells, by a ridge regression of each question on all the others. One
// matrix inverse gives every regression at once.
import { FIRM_YES, itemAt, type Steps } from '../packs/pack.js';

/** The level of a chance of 1, where a chance is kept more finely than a pack's cells are. */
export const FINE_YES = 180;

/** What the other questions say about one. */
export interface Prediction {
  /** For each entry, from 0 to `FINE_YES`. */
  readonly levels: Uint8Array;
  /** The root mean square of what they leave unexplained, as a chance. */
  readonly error: number;
}

/** The penalty on a regression's squared weights. */
const RIDGE = 20;

type Matrix = readonly Float64Array[];

/** Adds `factor` times one row to another. */
function addTo(sum: Float64Array, row: Float64Array, factor: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + factor * (row[at] ?? 0);
}

/** Fills `cells` with an entry's chances of yes. */
function readEntry(cells: Float64Array, table: readonly Uint8Array[], entry: number): void {
  for (let question = 0; question < cells.length; question++)
    cells[question] = (table[question]?.[entry] ?? 0) / FIRM_YES;
}

/** Each question's mean, and the sums of products of their deviations with the penalty on the diagonal. */
function* scatterOf(
  table: readonly Uint8Array[],
  count: number,
): Steps<{ means: Float64Array; scatter: Matrix }> {
  const scatter = table.map(() => new Float64Array(table.length));
  const means = new Float64Array(table.length);
  const cells = new Float64Array(table.length);
  for (let entry = 0; entry < count; entry++) {
    readEntry(cells, table, entry);
    addTo(means, cells, 1 / count);
    for (let question = 0; question < cells.length; question++)
      if (cells[question]) addTo(itemAt(scatter, question), cells, cells[question] ?? 0);
    yield;
  }
  for (const [question, row] of scatter.entries()) {
    addTo(row, means, -count * (means[question] ?? 0));
    row[question] = (row[question] ?? 0) + RIDGE;
  }
  return { means, scatter };
}

/** Gauss-Jordan elimination in place. The matrix is positive definite, so no rows need swapping. */
function* invert(matrix: Matrix): Steps<Matrix> {
  for (const [at, pivot] of matrix.entries()) {
    const scale = 1 / (pivot[at] ?? 1);
    pivot[at] = 1;
    for (let column = 0; column < pivot.length; column++) pivot[column] = scale * (pivot[column] ?? 0);
    for (const row of matrix) {
      if (row === pivot) continue;
      const factor = row[at] ?? 0;
      row[at] = 0;
      addTo(row, pivot, -factor);
    }
    yield;
  }
  return matrix;
}

/** `table` has the levels of `count` entries for each question. */
export function* predictionsFor(table: readonly Uint8Array[], count: number): Steps<Prediction[]> {
  const { means, scatter } = yield* scatterOf(table, count);
  const inverse = yield* invert(scatter);
  const diagonal = Float64Array.from(inverse, (row, question) => row[question] ?? 1);
  const ofAllNo = new Float64Array(table.length);
  for (const [question, row] of inverse.entries()) addTo(ofAllNo, row, -(means[question] ?? 0));
  const predicted = table.map(() => new Uint8Array(count));
  const cells = new Float64Array(table.length);
  const sums = new Float64Array(table.length);
  for (let entry = 0; entry < count; entry++) {
    readEntry(cells, table, entry);
    sums.set(ofAllNo);
    for (let question = 0; question < cells.length; question++)
      if (cells[question]) addTo(sums, itemAt(inverse, question), cells[question] ?? 0);
    for (let question = 0; question < cells.length; question++) {
      const chance = (cells[question] ?? 0) - (sums[question] ?? 0) / (diagonal[question] ?? 1);
      itemAt(predicted, question)[entry] = Math.round(FINE_YES * Math.min(Math.max(chance, 0), 1));
    }
    yield;
  }
  return predicted.map((levels, question) => ({
    levels,
    error: Math.sqrt(Math.max(0, 1 / (diagonal[question] ?? 1) - RIDGE) / count),
  }));
}
