// Cleans a file's entries, and leaves out those that cannot be played.
import type { Filter } from '../../../kit/files.js';
import { FEWEST_LETTERS, lettersOf, MOST_CHARACTERS, MOST_CLUE_CHARACTERS, tidy } from '../words/letters.js';
import { withoutMark } from './lines.js';
import { hasLetters, withoutRemarks } from './shapes.js';
import type { Entry } from './table.js';

export const FLAWS = ['repeated', 'noLetters', 'short', 'long', 'symbols', 'rude'] as const;

export type Flaw = (typeof FLAWS)[number];

export interface Sorted {
  readonly kept: readonly Entry[];
  /** Each entry that was left out, as it was written. A rude one begins with the word that was blocked. */
  readonly skipped: ReadonlyMap<Flaw, readonly string[]>;
}

/** With its remarks, an entry may be this long before it is cleaned. */
const LONGEST_WRITTEN = 5 * MOST_CHARACTERS;
const PLAIN = /^[a-z]+$/i;
const SURELY_LONG_ENOUGH = new RegExp(`[a-zа-я]{${FEWEST_LETTERS}}`, 'i');
const CORE = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/u;
const PHRASE = /[¿¡]?[\p{L}\p{N}].*[\p{L}\p{M}\p{N}](?: ?[!?])?/u;
/** A pronunciation or a part of speech after the word. */
const NOTE = / (?:\/[^/]+\/.*|(?:n|v|vt|vi|adj|adv|prep)\.)$/;
const SYMBOL_IN_WORD = /[^\p{L}\p{M}\p{N}\p{Pd}'’.·&]/u;
const SYMBOL_IN_PHRASE = /[^\p{L}\p{M}\p{N}\p{Pd} '’‘.·&,:;!?¿¡…"“”/]/u;

function cleanWord(written: string): string {
  if (PLAIN.test(written)) return written;
  const unmarked = withoutMark(written.trim());
  const text = (tidy(withoutRemarks(unmarked)) || tidy(unmarked)).replace(NOTE, '');
  const core = CORE.exec(text)?.[0] ?? '';
  return core.includes(' ') ? (PHRASE.exec(text)?.[0] ?? core) : core;
}

function cleanClue(written: string): string {
  const clue = tidy(written.slice(0, 4 * MOST_CLUE_CHARACTERS).replace(/\[sound:[^\]]*\]|\*\*/g, ''));
  const fits = clue.length <= MOST_CLUE_CHARACTERS || [...clue].length <= MOST_CLUE_CHARACTERS;
  return fits ? clue : `${[...clue].slice(0, MOST_CLUE_CHARACTERS - 1).join('')}…`;
}

function flawOf(word: string): Flaw | undefined {
  if (word.length > MOST_CHARACTERS) return 'long';
  if (!hasLetters(word)) return 'noLetters';
  if ((word.includes(' ') ? SYMBOL_IN_PHRASE : SYMBOL_IN_WORD).test(word)) return 'symbols';
  return SURELY_LONG_ENOUGH.test(word) || lettersOf(word).length >= FEWEST_LETTERS ? undefined : 'short';
}

/** The word for which the filter blocks an entry, whether in the entry's word or in its clue. */
export const blockedIn = ({ word, clue }: Entry, blocks: Filter): string | undefined =>
  blocks(word) ?? (clue ? blocks(clue) : undefined);

export function sortEntries(entries: readonly Entry[], blocks: Filter): Sorted {
  const skipped = new Map<Flaw, string[]>(FLAWS.map((flaw) => [flaw, []]));
  const kept = new Map<string, Entry>();
  for (const written of entries) {
    const word = written.word.length > LONGEST_WRITTEN ? written.word : cleanWord(written.word);
    const key = word.toLowerCase();
    const flaw = kept.has(key) ? 'repeated' : flawOf(word);
    if (flaw) skipped.get(flaw)?.push(written.word);
    else kept.set(key, { word, clue: written.clue ? cleanClue(written.clue) : '' });
  }
  for (const [key, entry] of kept) {
    const blocked = blockedIn(entry, blocks);
    if (blocked === undefined) continue;
    kept.delete(key);
    skipped.get('rude')?.push(blocked === entry.word ? blocked : `${blocked} (${entry.word})`);
  }
  return { kept: [...kept.values()], skipped };
}
