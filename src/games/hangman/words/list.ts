import { pick, type Rng } from '../../../core/rng.js';
import { isWordList, parseWordList } from '../../../core/word-list.js';
import { makeKeyboard } from '../keyboard.js';
import type { GivenWord, ListSource } from '../state.js';

export const DIFFICULTIES = ['easy', 'normal', 'hard'] as const;

export type Difficulty = (typeof DIFFICULTIES)[number];

export const LIVES = { easy: 7, normal: 5, hard: 4 } as const satisfies Record<Difficulty, number>;
export const MOST_LIVES = 10;

interface Entry {
  readonly difficulty: string;
  readonly categories: readonly string[];
  readonly definition: string;
}

export interface WordList {
  readonly words: readonly string[];
  /** Every built-in word has one. Of a member's list, the words with a clue have one that holds just that. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The letters of a member's list, the commonest first. */
  readonly letters: readonly string[];
}

function parseMembersList(content: string): WordList {
  const { entries: all, letters } = parseWordList(content);
  const entries = new Map<string, Entry>();
  for (const { word, clue } of all) {
    if (clue) entries.set(word, { difficulty: '', categories: [], definition: clue });
  }
  return { words: all.map(({ word }) => word), entries, letters };
}

function parseEntry(row: string): [string, Entry] {
  const [word = '', difficulty = '', categories = '', definition = ''] = row.split('\t');
  return [word, { difficulty, categories: categories ? categories.split(',') : [], definition }];
}

/** Reads a member's list, or the table in `data/words/`. */
export function parseWords(content: string): WordList {
  if (isWordList(content)) return parseMembersList(content);
  const entries = new Map(content.trimEnd().split(/\r?\n/).slice(1).map(parseEntry));
  return { words: [...entries.keys()], entries, letters: [] };
}

export const categoriesOf = ({ entries }: WordList): string[] =>
  [...new Set([...entries.values()].flatMap(({ categories }) => categories))].sort();

export function wordsAt(list: WordList, difficulty: Difficulty, category: string | null): string[] {
  return list.words.filter((word) => {
    const entry = list.entries.get(word);
    if (entry?.difficulty !== difficulty) return false;
    return category === null || entry.categories.includes(category);
  });
}

/** A word that is not among the `recent`, newest first, or else the one that was seen longest ago. */
export function drawWord(words: readonly string[], recent: readonly string[], rng: Rng): string {
  if (words.length === 0) throw new RangeError('There is no word to draw');
  const seen = new Set(recent);
  const fresh = words.filter((word) => !seen.has(word));
  if (fresh.length > 0) return pick(rng, fresh);
  return words.reduce((oldest, word) => (recent.indexOf(word) > recent.indexOf(oldest) ? word : oldest));
}

/** One word of a list, with all that a game on it needs. */
export const giveWord = (list: WordList, from: ListSource, word: string, rng: Rng): GivenWord => ({
  kind: 'given',
  word,
  meaning: list.entries.get(word)?.definition || null,
  keyboard: makeKeyboard(word, list.letters, rng, from.language),
  from,
});

/** Draws a word that suits the source and, if it can, is not among the `recent`, newest first. */
export function drawGiven(list: WordList, from: ListSource, recent: readonly string[], rng: Rng): GivenWord {
  const words = from.kind === 'list' ? list.words : wordsAt(list, from.difficulty, from.category);
  return giveWord(list, from, drawWord(words, recent, rng), rng);
}
