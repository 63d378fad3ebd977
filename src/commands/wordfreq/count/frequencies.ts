import type { Counter } from './counter.js';

/** A term is a word or a phrase. In a comparison it has a count in the second text too. */
export type Entry = readonly [term: string, count: number, secondCount?: number];

/**
 * Entries as they are stored, a `term count` or `term count/secondCount` line each. One string crosses to a worker
 * at almost no cost.
 */
export type Frequencies = string;

export function makeFrequencies(entries: readonly Entry[]): Frequencies {
  const pieces: string[] = [];
  let last: Entry | undefined;
  let counts = '';
  for (const entry of entries) {
    // Neighbours mostly tie, and then share one string.
    if (entry[1] !== last?.[1] || entry[2] !== last[2]) counts = ` ${entry.slice(1).join('/')}\n`;
    pieces.push(entry[0], counts);
    last = entry;
  }
  return pieces.join('').trimEnd();
}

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

/** Seven letters of five bits and a place among this many fit a number exactly. */
const PLACES = 2 ** 18;

/** A number in the order of a term's first seven letters, or 0 unless they are all of a to z. */
function keyOf(term: string): number {
  let key = 0;
  for (let at = 0; at < 7; at++) {
    const letter = at < term.length ? term.charCodeAt(at) - 0x60 : 0;
    if (at < term.length && (letter < 1 || letter > 26)) return 0;
    key = 32 * key + letter;
  }
  return key;
}

/** `localeCompare` is slow, so entries are first sorted natively by their keys, and it is asked where those tie. */
function inAlphabeticalOrder(entries: Entry[]): Entry[] {
  if (entries.length > PLACES) return entries.sort(alphabetically);
  const keys = new Float64Array(entries.length);
  entries.forEach((entry, place) => {
    keys[place] = keyOf(entry[0]) * PLACES + place;
  });
  keys.sort();
  const keyed: Entry[] = [];
  let others: Entry[] = [];
  for (let at = 0; at < keys.length; ) {
    const end = (Math.floor((keys[at] ?? 0) / PLACES) + 1) * PLACES;
    const tied: Entry[] = [];
    for (; (keys[at] ?? end) < end; at++) tied.push(entries[(keys[at] ?? 0) - end + PLACES] as Entry);
    if (tied.length > 1) tied.sort(alphabetically);
    if (end === PLACES) others = tied;
    else for (const entry of tied) keyed.push(entry);
  }
  return merged(keyed, others);
}

/** Two ordered lists as one. Each of `few` finds its place by halving. */
function merged(many: readonly Entry[], few: readonly Entry[]): Entry[] {
  const all: Entry[] = [];
  let taken = 0;
  for (const entry of few) {
    let low = taken;
    for (let high = many.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (alphabetically(many[middle] as Entry, entry) < 0) low = middle + 1;
      else high = middle;
    }
    while (taken < low) all.push(many[taken++] as Entry);
    all.push(entry);
  }
  return all.concat(many.slice(taken));
}

function ranked(entries: readonly Entry[], scoreOf: Score): Entry[] {
  const ties = new Map<number, Entry[]>();
  for (const entry of entries) {
    const score = scoreOf(entry);
    const tied = ties.get(score);
    if (tied) tied.push(entry);
    else ties.set(score, [entry]);
  }
  const all: Entry[] = [];
  for (const [, tied] of [...ties].sort(([a], [b]) => b - a))
    for (const entry of inAlphabeticalOrder(tied)) all.push(entry);
  return all;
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
