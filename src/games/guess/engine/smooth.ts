// Turns a cell into the chance that a member agrees with it. A member who disagrees with a cell mostly answers as the
// entry's other cells predict, and people differ most on the questions that the other questions explain least.
import { FIRM_YES, itemAt, type Pack, type Steps } from '../packs/pack.js';
import { FINE_YES, predictionsFor } from './predict.js';

/** A smoothed cell's log odds are the sum of these weights, each times the log odds of what it names, and `bias`. */
interface Weights {
  readonly cell: number;
  readonly predicted: number;
  /** The column's mean. It is negative: an author's yes says more where they seldom gave one. */
  readonly mean: number;
  readonly bias: number;
  /** How fast the first two fall as a question's error passes that of the pack's median question. */
  readonly distrust: number;
}

const USUAL: Weights = { cell: 0.5, predicted: 0.75, mean: -0.66, bias: -0.85, distrust: 7.5 };
/** A pack that states its own rates has cells that already allow for disagreement. */
const WITH_OWN_RATES: Weights = { cell: 1.2, predicted: 0.5, mean: 0, bias: 0.45, distrust: 0 };

/** A plain fact may follow from no other question either, so trust is bounded. */
const TRUST = { least: 0.7, most: 1.8 } as const;

/** The `smoothing` at which nothing is left of the cell as it was written. */
const FULL_SMOOTHING = 0.5;
/** Fewer people disagree with plain facts that were checked. */
const CHECKED_SMOOTHING = 0.2;
/** With fewer entries than this, there is little to predict from. */
const FULLY_SMOOTHED = 100;
/** Members' votes that move a cell also move its prediction, by this share. */
const VOTED_SHARE = 0.5;

/** `margin` keeps a chance of 0 or 1 from meaning certainty. */
const logOdds = (chance: number, margin: number): number =>
  Math.log((chance + margin) / (1 - chance + margin));

const CELL_MARGIN = 0.1;
const PREDICTED_MARGIN = 0.02;
const CELL_ODDS = new Float64Array(FIRM_YES + 1).map((_, level) => logOdds(level / FIRM_YES, CELL_MARGIN));
const PREDICTED_ODDS = new Float64Array(FINE_YES + 1).map((_, level) =>
  logOdds(level / FINE_YES, PREDICTED_MARGIN),
);

/** How to smooth one question's cells. */
export interface Smoother {
  /** From 0 to 1. */
  readonly strength: number;
  /** The cells that the predictions were made from. */
  readonly written: Uint8Array;
  readonly predicted: Uint8Array;
  readonly cellWeight: number;
  readonly predictedWeight: number;
  readonly bias: number;
}

function smoothingFor({ smoothing, slips, checked, entries }: Pack): number {
  if (smoothing !== undefined || slips) return smoothing ?? 0;
  return (checked ? CHECKED_SMOOTHING : FULL_SMOOTHING) * Math.min(1, entries.length / FULLY_SMOOTHED) ** 2;
}

/** One for each question of `table`, or none if the pack is not smoothed. */
export function* smoothersFor(pack: Pack, table: readonly Uint8Array[]): Steps<Smoother[]> {
  const strength = smoothingFor(pack) / FULL_SMOOTHING;
  if (strength === 0) return [];
  const { cell, predicted, mean, bias, distrust } = pack.slips ? WITH_OWN_RATES : USUAL;
  const predictions = yield* predictionsFor(table, pack.entries.length);
  const errors = Float64Array.from(predictions, ({ error }) => error).sort();
  const usualError = errors[Math.floor(errors.length / 2)] ?? 0;
  const smoothers: Smoother[] = [];
  for (const [question, { levels, error }] of predictions.entries()) {
    const written = itemAt(table, question);
    const share = written.reduce((sum, level) => sum + level, 0) / (FIRM_YES * written.length);
    const trust = Math.min(Math.max(Math.exp(distrust * (usualError - error)), TRUST.least), TRUST.most);
    smoothers.push({
      strength,
      written,
      predicted: levels,
      cellWeight: trust * cell,
      predictedWeight: trust * predicted,
      bias: bias + mean * logOdds(share, PREDICTED_MARGIN),
    });
    yield;
  }
  return smoothers;
}

/** The chance for a cell, which members' votes may have moved from the level that was written. */
function chanceAt(smoother: Smoother, entry: number, level: number): number {
  const { strength, written, predicted, cellWeight, predictedWeight, bias } = smoother;
  const voted = Math.round((VOTED_SHARE * (level - (written[entry] ?? 0)) * FINE_YES) / FIRM_YES);
  const expected = Math.min(Math.max((predicted[entry] ?? 0) + voted, 0), FINE_YES);
  const sum = bias + cellWeight * (CELL_ODDS[level] ?? 0) + predictedWeight * (PREDICTED_ODDS[expected] ?? 0);
  return strength / (1 + Math.exp(-sum)) + ((1 - strength) * level) / FIRM_YES;
}

/** One question's cells, from 0 to `FINE_YES`. */
export function smooth(levels: Uint8Array, smoother: Smoother | undefined): Uint8Array {
  const smoothed = new Uint8Array(levels.length);
  for (let entry = 0; entry < levels.length; entry++) {
    const level = levels[entry] ?? 0;
    smoothed[entry] = Math.round(FINE_YES * (smoother ? chanceAt(smoother, entry, level) : level / FIRM_YES));
  }
  return smoothed;
}
