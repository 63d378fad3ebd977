// Looks words and phrases up in the built-in data, for files whose shape alone does not say how to read them.
import { readFileSync } from 'node:fs';
import { LANGUAGES } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';
import { SAMPLE, share, wordsOf } from './shapes.js';

/** Each look-up searches a whole file. */
const MOST_LOOK_UPS = 40;

const textOf = (file: string): string => readFileSync(packagePath(`data/${file}`), 'utf8').toLowerCase();

let loaded: readonly string[] | undefined;

/** Each language's words and definitions, with a space on both sides of every word. */
function wordLists(): readonly string[] {
  loaded ??= LANGUAGES.map((language) => textOf(`words/${language}.tsv`).replace(/\t.*\t|[\n,;.()]/g, ' . '));
  return loaded;
}

const shareIn = (known: string, texts: readonly string[]): number =>
  share(texts.slice(0, MOST_LOOK_UPS), (text) => known.includes(` ${text.toLowerCase()} `));

/** For each language, the share of the texts that stand in its list, as a word or within a definition. */
const sharesKnown = (texts: readonly string[]): number[] => wordLists().map((list) => shareIn(list, texts));

/** Whether lines of two words belong together: they share words, or some are known, as `ice cream` is. */
export function arePhrases(lines: readonly string[]): boolean {
  const pairs = [...new Set(lines.slice(0, SAMPLE))].map(wordsOf).filter(({ length }) => length === 2);
  const words = pairs.flat();
  if (new Set(words).size < 0.9 * words.length) return true;
  // The largest pack of /guess names many everyday things in two words.
  const things = textOf('packs/anything.json').replaceAll('"', ' . ');
  return (
    shareIn(
      [things, ...wordLists()].join(''),
      pairs.map((pair) => pair.join(' ')),
    ) >= 0.1
  );
}

/** Whether most of the texts are everyday words of one language, as opposed to names. */
export const areOrdinary = (texts: readonly string[]): boolean => Math.max(...sharesKnown(texts)) >= 0.7;

/** Whether one of two columns is in a language that the other is not in. */
export function differInLanguage(one: readonly string[], other: readonly string[]): boolean {
  const [ones, others] = [sharesKnown(one), sharesKnown(other)];
  const leads = (shares: number[], rival: number[]): boolean =>
    shares.some((known, at) => known >= 0.4 && known === Math.max(...shares) && known > 3 * (rival[at] ?? 0));
  // In a few rows, a column may hold only rare words by chance.
  return one.length < 4
    ? leads(ones, others) && leads(others, ones)
    : leads(ones, others) || leads(others, ones);
}
