// Turns a question into the terms that it is searched by, with the table of words in data/packs.
import { readFileSync } from 'node:fs';
import { stemmer } from 'stemmer';
import { z } from 'zod';
import { packagePath } from '../../../core/paths.js';
import { oneSlipApart, SHORTEST_SLIP } from './find-entry.js';
import { plainName } from './names.js';
import { itemAt } from './pack.js';
import { isKnownWord } from './wording.js';

const tableSchema = z.object({
  /** Words that any question may hold, for each language. */
  empty: z.array(z.string()),
  /** Words that say little beside another, as in "does it live in the sea". */
  weak: z.string(),
  /** Words after which a thing is named only to compare with, as in "bigger than a dog". */
  than: z.string(),
  /** Words that people use for one another. */
  alike: z.array(z.string()),
  /** For a word of a question, typed words that point to it, as "fridge" does to "kitchen". */
  pointers: z.record(z.string(), z.string()),
});

/** What a word that is only alike, or pointed to, counts against the one that was typed. */
const ALIKE_WEIGHT = 0.75;
const POINTED_WEIGHT = 0.65;
const WEAK_WEIGHT = 0.35;

export const wordsIn = (text: string): string[] => plainName(text).split(' ');

const stemsIn = (text: string, empty: ReadonlySet<string>): string[] =>
  wordsIn(text)
    .filter((word) => !empty.has(word))
    .map(stemmer);

interface Table {
  readonly empty: ReadonlySet<string>;
  readonly weak: ReadonlySet<string>;
  readonly than: ReadonlySet<string>;
  readonly alike: readonly (readonly string[])[];
  readonly pointers: readonly { readonly word: string; readonly from: readonly string[] }[];
  /** Every word of `alike` and `pointers`, as it is spelled. */
  readonly words: ReadonlySet<string>;
}

function readTable(): Table {
  const file = tableSchema.parse(
    JSON.parse(readFileSync(packagePath('data/packs/question-words.json'), 'utf8')),
  );
  const empty = new Set(file.empty.flatMap(wordsIn));
  const pointers = Object.entries(file.pointers);
  return {
    empty,
    weak: new Set(stemsIn(file.weak, empty)),
    than: new Set(wordsIn(file.than)),
    alike: file.alike.map((group) => stemsIn(group, empty)),
    pointers: pointers.map(([word, from]) => ({ word: stemmer(word), from: stemsIn(from, empty) })),
    words: new Set([...file.alike, ...pointers.flat()].flatMap(wordsIn)),
  };
}

let read: Table | undefined;

const table = (): Table => (read ??= readTable());

export const termsIn = (text: string): string[] => stemsIn(text, table().empty);

export const isWeak = (term: string): boolean => table().weak.has(term);

/** The terms to look for in the place of a typed one, and what each counts. */
export function termsFor(term: string): Map<string, number> {
  const pointed = table().pointers.filter(({ from }) => from.includes(term));
  const alike = table()
    .alike.filter((group) => group.includes(term))
    .flat();
  return new Map([
    ...pointed.map(({ word }) => [word, POINTED_WEIGHT] as const),
    ...alike.map((word) => [word, ALIKE_WEIGHT] as const),
    [term, 1],
  ]);
}

/** Each two neighbouring words, unless both are empty. */
export function pairsIn(text: string): string[] {
  const words = wordsIn(text);
  return words
    .slice(1)
    .map((word, at) => [itemAt(words, at), word])
    .filter((pair) => !pair.every((word) => table().empty.has(word)))
    .map((pair) => pair.map(stemmer).join(' '));
}

/** A word that is none, and is one slip from a word of the table, is read as that. Stems hide such slips. */
export function respelled(word: string): string {
  if (word.length < SHORTEST_SLIP || table().words.has(word) || table().empty.has(word) || isKnownWord(word))
    return word;
  return [...table().words].find((known) => oneSlipApart(known, word)) ?? word;
}

/** What each typed term counts. */
export function weightsOf(typed: string): Map<string, number> {
  const words = wordsIn(typed);
  const than = words.findIndex((word) => table().than.has(word));
  const compared = new Set(than < 0 ? [] : termsIn(words.slice(than).join(' ')));
  return new Map(termsIn(typed).map((term) => [term, isWeak(term) || compared.has(term) ? WEAK_WEIGHT : 1]));
}
