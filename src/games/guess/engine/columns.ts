// Lays a pack's cells out for the engine, a question at a time, both as they are written and smoothed.
import { atOnce, levelAt, type Pack, type Slips, type Steps } from '../packs/pack.js';
import { type Smoother, smooth, smoothersFor } from './smooth.js';

/** One question across all entries. */
export interface Column {
  /** The level of each entry's cell. */
  readonly levels: Uint8Array;
  readonly smoothed: Uint8Array;
  readonly smoother: Smoother | undefined;
  readonly slips: Slips;
}

export interface IndexedPack {
  readonly pack: Pack;
  readonly columns: readonly Column[];
}

/** For a pack that states no rates of its own. */
const USUAL_SLIPS: Slips = { denied: 0.18, affirmed: 0.05 };

export const columnOf = (levels: Uint8Array, slips: Slips, smoother: Smoother | undefined): Column => ({
  levels,
  smoothed: smooth(levels, smoother),
  smoother,
  slips,
});

function levelsOf({ entries }: Pack, question: number): Uint8Array {
  const levels = new Uint8Array(entries.length);
  for (let entry = 0; entry < entries.length; entry++)
    levels[entry] = levelAt(entries[entry]?.cells ?? '', question);
  return levels;
}

export function* indexInSteps(pack: Pack): Steps<IndexedPack> {
  const { questions, slips = USUAL_SLIPS } = pack;
  const table: Uint8Array[] = [];
  for (const question of questions.keys()) {
    table.push(levelsOf(pack, question));
    yield;
  }
  const smoothers = yield* smoothersFor(pack, table);
  const columns: Column[] = [];
  for (const [question, levels] of table.entries()) {
    columns.push(columnOf(levels, questions[question]?.slips ?? slips, smoothers[question]));
    yield;
  }
  return { pack, columns };
}

export const indexPack = (pack: Pack): IndexedPack => atOnce(indexInSteps(pack));
