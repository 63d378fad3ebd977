// Cleans a file's entries, and leaves out those that cannot be played.
import type { WordEntry } from '../../../core/word-list.js';
import { type Filter, HTML, textOfMarkup } from '../../../kit/files.js';
import { FEWEST_LETTERS, lettersOf, MOST_CHARACTERS, MOST_CLUE_CHARACTERS, tidy } from '../words/letters.js';
import { blockedIn } from '../words/stored.js';
import { addTo, hasLetters, REMARK, shortened, sizeOf } from './rows.js';

export type Flaw = 'repeated' | 'noLetters' | 'short' | 'long' | 'symbols' | 'rude';

interface Sorted {
  readonly kept: readonly WordEntry[];
  /** Each entry that was left out, as it was written. A rude one begins with the word that was blocked. */
  readonly skipped: ReadonlyMap<Flaw, readonly string[]>;
}

/** With its remarks, an entry may be this long before it is cleaned. */
const LONGEST_WRITTEN = 5 * MOST_CHARACTERS;
const PLAIN = /^[a-z]+$/i;
const SURELY_LONG_ENOUGH = new RegExp(`[a-zа-я]{${FEWEST_LETTERS}}`, 'i');
const CORE = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/u;
const PHRASE = /[¿¡]?[\p{L}\p{N}].*[\p{L}\p{M}\p{N}](?: ?[!?])?/u;
/** A number before the word, or a pronunciation after it. */
const AROUND = /^\d{1,6}[.)] +(?=\p{L})| \/[^/ ][^/]*\/.*$/gu;
const SYMBOL_IN_WORD = /[^\p{L}\p{M}\p{N}\p{Pd}'’.·&/]/u;
const SYMBOL_IN_PHRASE = /[^\p{L}\p{M}\p{N}\p{Pd} '’‘.·&,:;!?¿¡…"“”/]/u;
const MARKUP = /<\/?(?:b|i|u|p|br|div|span|img|font|em|strong|ul|ol|li)\b[^<>]*>|&(?:[a-z]+|#\w+);/i;

/** Anki keeps its fields as HTML. */
const withoutHtml = (text: string): string => (MARKUP.test(text) ? textOfMarkup(text, HTML) : text);

function cleanWord(written: string): string {
  if (PLAIN.test(written) || written.length > LONGEST_WRITTEN) return written;
  const plain = withoutHtml(written);
  const text = (tidy(plain.replace(REMARK, '')) || tidy(plain)).replace(AROUND, '');
  const core = CORE.exec(text)?.[0] ?? '';
  return core.includes(' ') ? (PHRASE.exec(text)?.[0] ?? core) : core;
}

/** A word with no clue may have one in brackets after it. */
function cleanClue({ word, clue }: WordEntry): string {
  const remark = word.endsWith(')') ? word.slice(word.lastIndexOf('(') + 1, -1) : '';
  const written = clue || (sizeOf(remark) > 1 && word.includes(' (') ? remark : '');
  if (written === '') return '';
  const plain = withoutHtml(written.slice(0, 10 * MOST_CLUE_CHARACTERS));
  return shortened(tidy(plain.replace(/\[sound:[^\]]*\]|\*\*/gi, '')), MOST_CLUE_CHARACTERS);
}

function flawOf(word: string): Flaw | undefined {
  if (word.length > MOST_CHARACTERS) return 'long';
  if (!hasLetters(word)) return 'noLetters';
  if ((word.includes(' ') ? SYMBOL_IN_PHRASE : SYMBOL_IN_WORD).test(word)) return 'symbols';
  return SURELY_LONG_ENOUGH.test(word) || lettersOf(word).length >= FEWEST_LETTERS ? undefined : 'short';
}

export const isPlayable = (written: string): boolean => flawOf(cleanWord(written)) === undefined;

export function sortEntries(entries: readonly WordEntry[], blocks: Filter = () => undefined): Sorted {
  const skipped = new Map<Flaw, string[]>();
  const kept = new Map<string, WordEntry>();
  for (const written of entries) {
    const entry = { word: cleanWord(written.word), clue: cleanClue(written) };
    const key = entry.word.toLowerCase();
    const flaw = kept.has(key) ? 'repeated' : flawOf(entry.word);
    const blocked = flaw ? undefined : blockedIn(entry, blocks);
    const line = blocked && blocked !== entry.word ? `${blocked} (${entry.word})` : written.word;
    if (flaw || blocked) addTo(skipped, flaw ?? 'rude', line);
    else kept.set(key, entry);
  }
  return { kept: [...kept.values()], skipped };
}
