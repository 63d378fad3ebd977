import type { Counter } from './counter.js';

/** A term is a word or a phrase. In a comparison it has a count in the second text too. */
export type Entry = readonly [term: string, count: number, secondCount?: number];

/**
 * Entries as they are stored, a `term count` or `term count/secondCount` line each. One string crosses to a worker
 * at almost no cost.
 */
export type Frequencies = string;

export const makeFrequencies = (entries: readonly Entry[]): Frequencies =>
  entries.map(([term, a, b]) => (b === undefined ? `${term} ${a}` : `${term} ${a}/${b}`)).join('\n');

export const parseFrequencies = (frequencies: Frequencies): Entry[] =>
  (frequencies ? frequencies.split('\n') : []).map((line) => {
    const gap = line.lastIndexOf(' ');
    const slash = line.indexOf('/', gap);
    const term = line.slice(0, gap);
    return slash < 0
      ? [term, Number(line.slice(gap + 1))]
      : [term, Number(line.slice(gap + 1, slash)), Number(line.slice(slash + 1))];
  });

type Score = (entry: Entry) => number;

const alphabetically = (one: Entry, other: Entry): number => one[0].localeCompare(other[0], 'en');

function ranked(entries: readonly Entry[], scoreOf: Score): Entry[] {
  const ties = new Map<number, Entry[]>();
  for (const entry of entries) {
    const score = scoreOf(entry);
    const tied = ties.get(score);
    if (tied) tied.push(entry);
    else ties.set(score, [entry]);
  }
  return [...ties].sort(([a], [b]) => b - a).flatMap(([, tied]) => tied.sort(alphabetically));
}

/** The `most` entries with the highest scores, ties alphabetically, without holding or sorting all the others. */
export function topEntries(entries: Iterable<Entry>, most: number, scoreOf: Score = (it) => it[1]): Entry[] {
  const isBelow = (entry: Entry, last: Entry): boolean =>
    (scoreOf(last) - scoreOf(entry) || alphabetically(entry, last)) > 0;
  let kept: Entry[] = [];
  let last: Entry | undefined;
  for (const entry of entries) {
    if (last && isBelow(entry, last)) continue;
    if (kept.push(entry) < 2 * most) continue;
    kept = ranked(kept, scoreOf).slice(0, most);
    last = kept.at(-1);
  }
  return ranked(kept, scoreOf).slice(0, most);
}

/** How many words each of two compared texts has. */
export type Sizes = readonly [a: number, b: number];

export const SIDES = ['A', 'B'] as const;

export type Side = (typeof SIDES)[number];

const deviance = (seen: number, expected: number): number =>
  seen > 0 ? seen * Math.log(seen / expected) : 0;

/** Rayson and Garside's G²: how far the two counts are from what equal shares of both texts would give. */
export function logLikelihood([, a, b = 0]: Entry, [sizeA, sizeB]: Sizes): number {
  const share = (a + b) / (sizeA + sizeB);
  return Math.max(0, 2 * (deviance(a, share * sizeA) + deviance(b, share * sizeB)));
}

/** The text of which the term makes up the larger share. Undefined when the shares are equal. */
export function sideOf([, a, b = 0]: Entry, [sizeA, sizeB]: Sizes): Side | undefined {
  if (a * sizeB === b * sizeA) return undefined;
  return a * sizeB > b * sizeA ? 'A' : 'B';
}

/** Every word of either text, with its count in each. */
export function* pairCounts(a: Counter, b: Counter): Generator<Entry> {
  for (const [word, count] of a) yield [word, count, b.countOf(word)];
  for (const [word, count] of b) if (a.countOf(word) === 0) yield [word, 0, count];
}
