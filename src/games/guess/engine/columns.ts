// Lays a pack's cells out for the engine. Each cell is also smoothed towards those of the entries most like its own,
// since a member who disagrees with a cell mostly answers as its neighbours do.
import { atOnce, FIRM_YES, levelAt, type Pack, type Slips, type Steps } from '../packs/pack.js';

/** The smoothed level of a firm yes whose neighbours all agree. */
export const SMOOTH_YES = 180;

/** One question across all entries. */
export interface Column {
  /** The level of each entry's cell. */
  readonly levels: Uint8Array;
  readonly smoothed: Uint8Array;
  readonly slips: Slips;
}

export interface IndexedPack {
  readonly pack: Pack;
  readonly columns: readonly Column[];
  /** For each entry, the entries most like it. */
  readonly neighbours: readonly Uint16Array[];
  readonly smoothing: number;
}

/** For a pack that states no rates of its own. */
const USUAL_SLIPS: Slips = { denied: 0.18, affirmed: 0.05 };
const NEIGHBOURS = 8;
/** In a pack with fewer entries than this, even the nearest are not much alike. */
const FULLY_SMOOTHED = 100;
const SMOOTHING = { graded: 0.2, oneAuthor: 0.35 } as const;
/** A cell is drawn towards its whole column too, by this share of the smoothing. */
const COLUMN_SHARE = 0.25;
/** A pack is graded if this share of its cells, leaving out every firm no, states a chance. */
const GRADED_SHARE = 0.2;

/** A pack that states its own rates has cells that already allow for disagreement, and smoothing only blurs them. */
function smoothingFor({ smoothing, slips, checked, entries }: Pack): number {
  if (smoothing !== undefined || slips) return smoothing ?? 0;
  const cells = entries.map((entry) => entry.cells).join('');
  const count = (kind: RegExp): number => cells.length - cells.replace(kind, '').length;
  const kind = checked || count(/\d+/g) > GRADED_SHARE * count(/[^n]+/g) ? 'graded' : 'oneAuthor';
  return SMOOTHING[kind] * Math.min(1, entries.length / FULLY_SMOOTHED) ** 2;
}

/** The places of the highest scores, highest first. */
export function highest(scores: Float64Array, count: number): number[] {
  const best: number[] = [];
  let least = -Infinity;
  for (let at = 0; at < scores.length; at++) {
    const score = scores[at] ?? 0;
    if (score <= least) continue;
    const place = best.findIndex((other) => score > (scores[other] ?? 0));
    best.splice(place < 0 ? best.length : place, 0, at);
    if (best.length > count) best.pop();
    if (best.length === count) least = scores[best[count - 1] ?? 0] ?? 0;
  }
  return best;
}

/** Adds one question's part of an entry's dot product with every other. */
function addProducts(scores: Float64Array, levels: Uint8Array, holders: Uint16Array, own: number): void {
  for (let at = 0; at < holders.length; at++) {
    const other = holders[at] ?? 0;
    scores[other] = (scores[other] ?? 0) + own * (levels[other] ?? 0);
  }
}

/** The nearest by Euclidean distance, for each entry past those `known`. */
function* neighboursIn(
  table: readonly Uint8Array[],
  count: number,
  known: readonly Uint16Array[],
): Steps<Uint16Array[]> {
  const neighbours = [...known];
  if (known.length === count) return neighbours;
  const halfSquares = new Float64Array(count);
  const holders: Uint16Array[] = [];
  for (const levels of table) {
    const held: number[] = [];
    for (let entry = 0; entry < count; entry++) {
      const level = levels[entry] ?? 0;
      if (level > 0) held.push(entry);
      halfSquares[entry] = (halfSquares[entry] ?? 0) - (level * level) / 2;
    }
    holders.push(new Uint16Array(held));
    yield;
  }
  const scores = new Float64Array(count);
  for (let entry = known.length; entry < count; entry++) {
    scores.set(halfSquares);
    for (const [question, held] of holders.entries()) {
      const levels = table[question];
      if (levels?.[entry]) addProducts(scores, levels, held, levels[entry] ?? 0);
    }
    scores[entry] = -Infinity;
    neighbours.push(new Uint16Array(highest(scores, NEIGHBOURS)));
    yield;
  }
  return neighbours;
}

export function columnOf(
  levels: Uint8Array,
  slips: Slips,
  { neighbours, smoothing }: Pick<IndexedPack, 'neighbours' | 'smoothing'>,
): Column {
  let total = 0;
  for (let entry = 0; entry < levels.length; entry++) total += levels[entry] ?? 0;
  const fromColumn = (COLUMN_SHARE * smoothing * total) / levels.length;
  const ownShare = 1 - (1 + COLUMN_SHARE) * smoothing;
  const smoothed = new Uint8Array(levels.length);
  for (let entry = 0; entry < levels.length; entry++) {
    const near = neighbours[entry];
    let around = 0;
    for (let at = 0; near && at < near.length; at++) around += (levels[near[at] ?? 0] ?? 0) / near.length;
    const level = ownShare * (levels[entry] ?? 0) + smoothing * around + fromColumn;
    smoothed[entry] = Math.round((SMOOTH_YES / FIRM_YES) * level);
  }
  return { levels, smoothed, slips };
}

function levelsOf({ entries }: Pack, question: number): Uint8Array {
  const levels = new Uint8Array(entries.length);
  for (let entry = 0; entry < entries.length; entry++)
    levels[entry] = levelAt(entries[entry]?.cells ?? '', question);
  return levels;
}

/** `base` is a pack that this one adds entries or questions to. */
export function* indexInSteps(pack: Pack, base?: IndexedPack): Steps<IndexedPack> {
  const { questions, entries, slips = USUAL_SLIPS } = pack;
  const table: Uint8Array[] = [];
  for (const question of questions.keys()) {
    table.push(levelsOf(pack, question));
    yield;
  }
  const smoothing = base?.smoothing ?? smoothingFor(pack);
  const neighbours = smoothing > 0 ? yield* neighboursIn(table, entries.length, base?.neighbours ?? []) : [];
  const columns: Column[] = [];
  for (const [question, levels] of table.entries()) {
    columns.push(columnOf(levels, questions[question]?.slips ?? slips, { neighbours, smoothing }));
    yield;
  }
  return { pack, columns, neighbours, smoothing };
}

export const indexPack = (pack: Pack): IndexedPack => atOnce(indexInSteps(pack));
