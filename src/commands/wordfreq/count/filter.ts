import { makeCsv } from '../screen/csv.js';
import { isCommon, type List } from './common.js';
import { type Entry, type Frequencies, parseFrequencies, SIDES, type Sizes, sideOf } from './frequencies.js';

/** Stored counts, and the words that the buttons have hidden from them. */
export interface Filtering {
  readonly frequencies: Frequencies;
  readonly ignored: readonly string[];
  readonly common: List | undefined;
  readonly phrases: boolean;
  /** Set for a comparison. */
  readonly sizes: Sizes | undefined;
}

export interface PageOrder extends Filtering {
  /** A comparison gives each text half of it. */
  readonly size: number;
  readonly page: number;
}

/** The figures are of different terms. `page` counts from 0, and is the last if a later one was asked for. */
export interface Page {
  readonly entries: readonly Entry[];
  readonly page: number;
  readonly pages: number;
  readonly listed: number;
  readonly ignored: number;
  readonly common: number;
}

/** "said the" tells nothing, but "queen of hearts" does. */
const hasCommonEnd = (term: string, list: List): boolean =>
  isCommon(term.split(' ', 1)[0] ?? '', list) || isCommon(term.slice(term.lastIndexOf(' ') + 1), list);

/** A phrase is stored with a space after an elided word, and shown without. */
const asWritten = ([term, ...counts]: Entry): Entry => [term.replaceAll("' ", "'"), ...counts];

function filter({ frequencies, ignored, common }: Filtering): Pick<Page, 'entries' | 'ignored' | 'common'> {
  const unwanted = new Set(ignored);
  const isIgnored = (word: string): boolean => unwanted.has(word) || unwanted.has(word.replace(/'$/, ''));
  const all = parseFrequencies(frequencies);
  const wanted = unwanted.size > 0 ? all.filter(([term]) => !term.split(' ').some(isIgnored)) : all;
  const entries = common ? wanted.filter(([term]) => !hasCommonEnd(term, common)) : wanted;
  return { entries, ignored: all.length - wanted.length, common: wanted.length - entries.length };
}

export function filteredPage(order: PageOrder): Page {
  const { entries, ...hidden } = filter(order);
  const { sizes } = order;
  const lists = sizes ? SIDES.map((side) => entries.filter((it) => sideOf(it, sizes) === side)) : [entries];
  const size = Math.ceil(order.size / lists.length);
  const pages = Math.max(1, ...lists.map(({ length }) => Math.ceil(length / size)));
  const page = Math.min(order.page, pages - 1);
  const shown = lists.flatMap((list) => list.slice(page * size, (page + 1) * size));
  return { ...hidden, entries: shown.map(asWritten), page, pages, listed: entries.length };
}

export const filteredCsv = (filtering: Filtering): Uint8Array =>
  makeCsv(filter(filtering).entries.map(asWritten), filtering.phrases ? 'phrase' : 'word', filtering.sizes);
