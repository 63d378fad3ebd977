// How people answer, and Bayes' rule over a pack's entries. No answer rules an entry out; only a rejected guess does.
import { FIRM_YES, itemAt, type Pack, type Slips, signOf } from '../packs/pack.js';
import type { Column, IndexedPack } from './columns.js';
import { FINE_YES } from './predict.js';

export const ANSWERS = ['yes', 'probably', 'unknown', 'probablyNot', 'no'] as const;

export type Answer = (typeof ANSWERS)[number];

export interface Answered {
  readonly question: number;
  readonly answer: Answer;
}

/** Which way an answer leans, and how hard: 1 is a plain yes. */
export const LEAN: Readonly<Record<Answer, number>> = {
  yes: 1,
  probably: 0.6,
  unknown: 0,
  probablyNot: -0.6,
  no: -1,
};

const surprise = (chance: number): number => (chance > 0 ? -chance * Math.log2(chance) : 0);

const coinEntropy = (chance: number): number => surprise(chance) + surprise(1 - chance);

/**
 * A member leans to no, to neither or to yes, or answers just as the pack does. For each: how common it is, and what it
 * does to the odds of a yes.
 */
const LEANINGS = [
  { share: 0.25, odds: 1 / 2, exact: false },
  { share: 0.5, odds: 1, exact: false },
  { share: 0.25, odds: 2, exact: false },
  { share: 0.5, odds: 1, exact: true },
] as const;

/** Answering just as the pack does is this many times as common on a `checked` pack. */
const CHECKED_FACTOR = 2;

/** Nobody answers just as a pack does whose cells are chances with stated rates. */
const shareOf = ({ share, exact }: (typeof LEANINGS)[number], { checked, slips }: Pack): number =>
  exact ? share * (checked ? CHECKED_FACTOR : Number(!slips)) : share;

/** Even a member who agrees with the pack makes mistakes. */
const EXACT_SLIPS: Slips = { denied: 0.08, affirmed: 0.08 };

const cellsFor = (column: Column, leaning: number): Uint8Array =>
  LEANINGS[leaning]?.exact ? column.levels : column.smoothed;

/** How a member of one leaning answers, for each level of a cell. */
interface Habits {
  readonly saysYes: Float64Array;
  /** The bits of an answer that are chance and tell nothing. */
  readonly noise: Float64Array;
  /** How likely each answer is, up to a factor. */
  readonly likelihoods: Readonly<Record<Answer, Float64Array>>;
}

/** A **Probably** tells nearly as much of the side as a **Yes** does. */
const PROBABLY = 0.9;
/** People hedge where a cell is between yes and no: by this much more at a half than at a firm cell. */
const HEDGING = { probably: 1.5, unknown: 3 } as const;

function habitsOf({ denied, affirmed }: Slips, odds: number, firmYes: number): Habits {
  const cells = new Float64Array(firmYes + 1).map((_, level) => level / firmYes);
  const saysYes = cells.map((cell) => {
    const even = affirmed + (1 - denied - affirmed) * cell;
    return (even * odds) / (even * odds + 1 - even);
  });
  const likelihoodsOf = (side: number, hedging: number): Float64Array =>
    cells.map(
      (cell, level) => (1 + side * (2 * (saysYes[level] ?? 0) - 1)) * (1 + hedging * 4 * cell * (1 - cell)),
    );
  return {
    saysYes,
    noise: saysYes.map(coinEntropy),
    likelihoods: {
      yes: likelihoodsOf(1, 0),
      probably: likelihoodsOf(PROBABLY, HEDGING.probably),
      unknown: likelihoodsOf(0, HEDGING.unknown),
      probablyNot: likelihoodsOf(-PROBABLY, HEDGING.probably),
      no: likelihoodsOf(-1, 0),
    },
  };
}

/** Slips are whole percents, so there are few pairs of them. */
const habitsBySlips = new Map<number, readonly Habits[]>();

function habitsFor(slips: Slips, leaning: number): Habits {
  const key = 100 * Math.round(100 * slips.denied) + Math.round(100 * slips.affirmed);
  let habits = habitsBySlips.get(key);
  if (!habits) {
    habits = LEANINGS.map(({ odds, exact }) =>
      exact ? habitsOf(EXACT_SLIPS, odds, FIRM_YES) : habitsOf(slips, odds, FINE_YES),
    );
    habitsBySlips.set(key, habits);
  }
  return itemAt(habits, leaning);
}

/** Whether a plain yes or no goes against a cell, given by its level. */
export const contradicts = (answer: Answer, level: number): boolean => LEAN[answer] * signOf(level) === -1;

/** The same, but a Probably or Probably not counts too. */
export const leansAgainst = (answer: Answer, level: number): boolean => LEAN[answer] * signOf(level) < 0;

/** All that the member has said. */
export interface Evidence {
  readonly answers: readonly Answered[];
  /** The entries that were guessed in vain. */
  readonly rejected: readonly number[];
}

export interface Belief {
  /** Each entry's probability of being the member's choice, if that is in the pack. */
  readonly chances: Float64Array;
  /** The odds that it is not in the pack. */
  readonly oddsOfOutside: number;
  /** The member's likeliest leaning. */
  readonly leaning: number;
  /** The entries by which a question is judged, and how much each counts. */
  readonly contenders: Int32Array;
  readonly stakes: Float64Array;
}

/** A smaller pack is taken for one of this size, so that it does not give up at the first odd answer. */
const SMALL_PACK = 24;

function totalOf(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] ?? 0;
  return total;
}

/** A pack's priors are estimates, and are flattened by this power. */
const PRIOR_TRUST = 0.8;
const MOST_CONTENDERS = 400;

const priorsByPack = new WeakMap<object, Float64Array>();

function priorsOf({ entries }: Pack): Float64Array {
  const priors =
    priorsByPack.get(entries) ?? Float64Array.from(entries, ({ prior = 1 }) => prior ** PRIOR_TRUST);
  priorsByPack.set(entries, priors);
  return priors.slice();
}

/**
 * Telling the leaders apart wins more games than thinning out the rest, so a stake is a chance to the power 1.25.
 * Entries with small stakes are sampled: they pool them until there is enough for one to stand for all.
 */
function contendersFor(chances: Float64Array): Pick<Belief, 'contenders' | 'stakes'> {
  const stakes = new Float64Array(chances.length);
  for (let entry = 0; entry < chances.length; entry++)
    stakes[entry] = (chances[entry] ?? 0) * Math.sqrt(Math.sqrt(chances[entry] ?? 0));
  const least = totalOf(stakes) / MOST_CONTENDERS;
  const contenders = new Int32Array(MOST_CONTENDERS + 1);
  let count = 0;
  let pooled = 0;
  for (let entry = 0; entry < chances.length; entry++) {
    const stake = stakes[entry] ?? 0;
    if (stake < least) {
      pooled += stake;
      if (pooled < least) continue;
      pooled -= least;
    }
    contenders[count] = entry;
    stakes[count++] = Math.max(stake, least);
  }
  return { contenders: contenders.subarray(0, count), stakes };
}

/** Multiplies each weight by its cell's likelihood, and gives the mean of those. */
function weigh(weights: Float64Array, cells: Uint8Array, likelihoods: Float64Array): number {
  let sum = 0;
  for (let entry = 0; entry < weights.length; entry++) {
    const likelihood = likelihoods[cells[entry] ?? 0] ?? 0;
    weights[entry] = (weights[entry] ?? 0) * likelihood;
    sum += likelihood;
  }
  return sum / weights.length;
}

/** Something outside the pack starts as likely as one entry, and answers as the pack's entries do on average. */
export function beliefOf({ pack, columns }: IndexedPack, { answers, rejected }: Evidence): Belief {
  const { entries } = pack;
  const priors = priorsOf(pack);
  const outsidePrior = totalOf(priors) / Math.max(entries.length, SMALL_PACK);
  for (const entry of rejected) priors[entry] = 0;
  const chances = new Float64Array(entries.length);
  const weights = new Float64Array(entries.length);
  let outside = 0;
  const totals = LEANINGS.map((kind, leaning) => {
    const share = shareOf(kind, pack);
    if (share === 0) return 0;
    weights.set(priors);
    let outsideWeight = outsidePrior;
    for (const { question, answer } of answers) {
      const column = itemAt(columns, question);
      outsideWeight *= weigh(
        weights,
        cellsFor(column, leaning),
        habitsFor(column.slips, leaning).likelihoods[answer],
      );
    }
    outside += share * outsideWeight;
    for (let entry = 0; entry < entries.length; entry++)
      chances[entry] = (chances[entry] ?? 0) + share * (weights[entry] ?? 0);
    return share * totalOf(weights);
  });
  const total = totalOf(chances);
  for (let entry = 0; entry < entries.length; entry++) chances[entry] = (chances[entry] ?? 0) / total;
  const leaning = totals.indexOf(Math.max(...totals));
  return { chances, oddsOfOutside: outside / total, leaning, ...contendersFor(chances) };
}

/** The bits that the answer to a question is expected to tell. */
export function gainOf(column: Column, { leaning, contenders, stakes }: Belief): number {
  const { saysYes, noise } = habitsFor(column.slips, leaning);
  const cells = cellsFor(column, leaning);
  let total = 0;
  let yes = 0;
  let wasted = 0;
  for (let at = 0; at < contenders.length; at++) {
    const level = cells[contenders[at] ?? 0] ?? 0;
    const stake = stakes[at] ?? 0;
    total += stake;
    yes += stake * (saysYes[level] ?? 0);
    wasted += stake * (noise[level] ?? 0);
  }
  return coinEntropy(yes / total) - wasted / total;
}

/** From 0, when every entry is as likely as the next, to 1, when only one is left. */
export function closenessOf({ chances }: Belief): number {
  let entropy = 0;
  for (let entry = 0; entry < chances.length; entry++) entropy += surprise(chances[entry] ?? 0);
  return Math.max(0, 1 - entropy / Math.log2(chances.length));
}
