// How people answer, and Bayes' rule over a pack's entries. No answer rules an entry out; only a rejected guess does.
import { type Column, FIRM_YES, type IndexedPack, itemAt, type Slips, signOf } from '../packs/pack.js';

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

/** The chance that a member says yes, for a cell's level. */
const saysYes = ({ denied, affirmed }: Slips, level: number): number =>
  affirmed + ((1 - denied - affirmed) * level) / FIRM_YES;

/** How likely an answer is for a cell, against a coin toss. */
const likelihoodOf = (slips: Slips, answer: Answer, level: number): number =>
  1 + LEAN[answer] * (2 * saysYes(slips, level) - 1);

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
}

/** A smaller pack is taken for one of this size, so that it does not give up at the first odd answer. */
const SMALL_PACK = 24;

function totalOf(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at] ?? 0;
  return total;
}

/** Something outside the pack starts as likely as one entry, and answers as the pack's entries do on average. */
export function beliefOf({ pack, columns }: IndexedPack, { answers, rejected }: Evidence): Belief {
  const { entries } = pack;
  const weights = new Float64Array(entries.length);
  for (let entry = 0; entry < entries.length; entry++) weights[entry] = entries[entry]?.prior ?? 1;
  let outside = totalOf(weights) / Math.max(entries.length, SMALL_PACK);
  for (const { question, answer } of answers) {
    const { levels, holders, slips } = itemAt(columns, question);
    // Every weight is divided by the likelihood for a firm no, so that only the few other cells need work.
    const firmNo = likelihoodOf(slips, answer, 0);
    const perLevel = (likelihoodOf(slips, answer, 1) - firmNo) / firmNo;
    let sum = 0;
    for (let at = 0; at < holders.length; at++) {
      const entry = holders[at] ?? 0;
      const level = levels[entry] ?? 0;
      weights[entry] = (weights[entry] ?? 0) * (1 + perLevel * level);
      sum += level;
    }
    outside *= 1 + (perLevel * sum) / entries.length;
  }
  for (const entry of rejected) weights[entry] = 0;
  const total = totalOf(weights);
  return { chances: weights.map((weight) => weight / total), oddsOfOutside: outside / total };
}

const surprise = (chance: number): number => (chance > 0 ? -chance * Math.log2(chance) : 0);

const coinEntropy = (chance: number): number => surprise(chance) + surprise(1 - chance);

const noisesBySlips = new WeakMap<Slips, Float64Array>();

/** For each level of a cell, the bits of an answer that are chance and tell nothing. */
function noisesFor(slips: Slips): Float64Array {
  const known = noisesBySlips.get(slips);
  if (known) return known;
  const noises = new Float64Array(FIRM_YES + 1).map((_, level) => coinEntropy(saysYes(slips, level)));
  noisesBySlips.set(slips, noises);
  return noises;
}

/** The bits that the answer to a question is expected to tell. */
export function gainOf({ levels, holders, slips }: Column, { chances }: Belief): number {
  const noises = noisesFor(slips);
  const firmNo = noises[0] ?? 0;
  let meanLevel = 0;
  let noise = firmNo;
  for (let at = 0; at < holders.length; at++) {
    const entry = holders[at] ?? 0;
    const level = levels[entry] ?? 0;
    const chance = chances[entry] ?? 0;
    meanLevel += chance * level;
    noise += chance * ((noises[level] ?? 0) - firmNo);
  }
  return coinEntropy(saysYes(slips, meanLevel)) - noise;
}

/** From 0, when every entry is as likely as the next, to 1, when only one is left. */
export function closenessOf({ chances }: Belief): number {
  const entropy = chances.reduce((sum, chance) => sum + surprise(chance), 0);
  return Math.max(0, 1 - entropy / Math.log2(chances.length));
}
