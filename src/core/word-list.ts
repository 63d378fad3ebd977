// A member's word list as it is stored: its letters, then a word a line, with a tab before any clue.

export interface WordEntry {
  readonly word: string;
  readonly clue?: string;
}

export interface StoredWordList {
  readonly entries: readonly WordEntry[];
  /** The letters of its words, the commonest first. */
  readonly letters: readonly string[];
}

const LETTERS = 'letters\t';

export const isWordList = (content: string): boolean => content.startsWith(LETTERS);

export function makeWordList({ entries, letters }: StoredWordList): string {
  const lines = entries.map(({ word, clue }) => (clue ? `${word}\t${clue}` : word));
  return `${LETTERS}${letters.join('')}\n${lines.join('\n')}`;
}

export function parseWordList(content: string): StoredWordList {
  const [header = '', ...lines] = content.trimEnd().split(/\r?\n/);
  const entries = lines.map((line) => {
    const [word = '', clue] = line.split('\t');
    return { word, clue };
  });
  return { entries, letters: [...header.slice(LETTERS.length)] };
}
