import { describe, expect, test } from 'vitest';
import { pick } from '../../../src/core/rng.js';
import { indexPack } from '../../../src/games/guess/engine/columns.js';
import { FINE_YES, predictionsFor } from '../../../src/games/guess/engine/predict.js';
import { withChanges } from '../../../src/games/guess/learning/lessons.js';
import { atOnce, FIRM_YES } from '../../../src/games/guess/packs/pack.js';
import { honest, playOut, seededRng, sloppy } from './members.js';

const packOf = (rows, rest = {}) => ({
  ...rest,
  questions: [...rows[0]].map((_, at) => ({ text: `Q${at}` })),
  entries: rows.map((cells, at) => ({ text: `E${at}`, cells })),
});

/** Two kinds that five questions tell apart, and a sixth question that has nothing to do with them. */
const KINDS = Array.from({ length: 200 }, (_, at) => (at % 2 ? 'yyyyy' : 'nnnnn') + (at % 4 < 2 ? 'y' : 'n'));

test('a prediction is that of the ridge regression on the other questions', () => {
  // Each column's squared deviations sum to 20, so with a penalty of 20 its copy predicts half of each.
  const column = Uint8Array.from({ length: 80 }, (_, at) => FIRM_YES * (at % 2));
  const unrelated = Uint8Array.from({ length: 80 }, (_, at) => FIRM_YES * Number(at < 40));
  const [copied, , alone] = atOnce(predictionsFor([column, column, unrelated], 80));
  expect([...copied.levels.slice(0, 2)]).toEqual([0.25 * FINE_YES, 0.75 * FINE_YES]);
  expect(new Set(alone.levels)).toEqual(new Set([0.5 * FINE_YES]));
  expect(alone.error).toBeCloseTo(0.5);
  expect(copied.error).toBeCloseTo(Math.sqrt(10 / 80));
});

describe('smoothing', () => {
  test('doubts a cell that the entry’s others speak against', () => {
    const { smoothed } = indexPack(packOf([...KINDS, 'nyyyyy'])).columns[0];
    const [plainNo, plainYes, oddNo] = [smoothed[0], smoothed[1], smoothed[200]];
    expect(oddNo).toBeGreaterThan(plainNo + FINE_YES / 10);
    expect(oddNo).toBeLessThan(plainYes - FINE_YES / 10);
  });

  test('leans less on a question that the others do not explain', () => {
    const spans = indexPack(packOf(KINDS)).columns.map(
      ({ smoothed }) => Math.max(...smoothed) - Math.min(...smoothed),
    );
    expect(spans[5]).toBeLessThan(spans[0] / 2);
  });

  test.each([{ smoothing: 0 }, { slips: { denied: 0.1, affirmed: 0.1 } }])('is off for %j', (stated) => {
    const { smoothed } = indexPack(packOf(KINDS, stated)).columns[5];
    expect(new Set(smoothed)).toEqual(new Set([0, FINE_YES]));
  });

  test('follows a learned cell, and leaves the rest as they were', () => {
    const base = indexPack(packOf(KINDS));
    const taught = withChanges(base, { cells: [[0, 0, '4']], slips: [] });
    const [before, after] = [base.columns[0].smoothed, taught.columns[0].smoothed];
    expect(after[0]).toBeGreaterThan(before[0]);
    expect(after.slice(1)).toEqual(before.slice(1));
    expect(taught.columns[1].smoothed).toBe(base.columns[1].smoothed);
  });

  test('does not spoil a pack whose questions have nothing to do with each other', () => {
    const rng = seededRng(4);
    const row = () => Array.from({ length: 30 }, () => pick(rng, [...'ynn'])).join('');
    const asset = indexPack(packOf(Array.from({ length: 150 }, row)));
    const games = (member) => asset.pack.entries.map((_, entry) => playOut(asset, entry, member, rng));
    expect(games(honest).filter(({ now, rejected }) => now.kind !== 'found' || rejected.length > 0)).toEqual(
      [],
    );
    expect(games(sloppy).filter(({ now }) => now.kind === 'found').length).toBeGreaterThan(0.95 * 150);
  });
});
