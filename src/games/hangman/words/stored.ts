// The worker jobs that write a member's list as it is stored, and that export, lengthen and filter a stored one.
import { makeCsv } from '../../../core/csv.js';
import { MIB } from '../../../core/options.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { makeWordList, parseWordList, type WordEntry } from '../../../core/word-list.js';
import { type Filter, loadFilter } from '../../../kit/files.js';
import type { ReadFile, Remainder } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { byFrequency, lettersOf } from './letters.js';

export const EXPORTED_HEADER = ['word', 'clue'];

/** The word for which the filter blocks an entry, whether in the entry's word or in its clue. */
export const blockedIn = ({ word, clue }: WordEntry, blocks: Filter): string | undefined =>
  blocks(word) ?? (clue ? blocks(clue) : undefined);

function* lettersIn(entries: readonly WordEntry[]): Generator<string> {
  // Without its gaps, a phrase in plain letters takes the quick way through `lettersOf`.
  for (const { word } of entries) yield* lettersOf(word.replaceAll(' ', ''));
}

export const stored = (entries: readonly WordEntry[]): Pick<ReadFile, 'content' | 'entries'> => ({
  content: makeWordList({ entries, letters: byFrequency(lettersIn(entries)) }),
  entries: entries.length,
});

export const exportWords = (content: string): Uint8Array =>
  makeCsv([EXPORTED_HEADER, ...parseWordList(content).entries.map(({ word, clue = '' }) => [word, clue])]);

/** A word that the list has is left out, unless it brings the clue that it lacked. */
export function appendWords({
  saved,
  added,
}: {
  readonly saved: string;
  readonly added: string;
}): Result<Pick<ReadFile, 'content' | 'entries' | 'leftOut'>> {
  const all = new Map(parseWordList(saved).entries.map((entry) => [entry.word.toLowerCase(), entry]));
  const repeated: string[] = [];
  for (const entry of parseWordList(added).entries) {
    const known = all.get(entry.word.toLowerCase());
    if (known && (known.clue || !entry.clue)) repeated.push(entry.word);
    else all.set(entry.word.toLowerCase(), entry);
  }
  const list = stored([...all.values()]);
  if (Buffer.byteLength(list.content) > MIB) return refuse(say('file.tooLong', { limit: 1 }));
  return ok({ ...list, leftOut: [{ reason: say('file.skipped.repeated'), lines: repeated }] });
}

/** A stored list without the entries that the filter blocks today. */
export async function filterList({
  content,
  filter,
}: {
  readonly content: string;
  readonly filter: FilterSettings;
}): Promise<Remainder> {
  const blocks = await loadFilter(filter);
  const { entries, letters } = parseWordList(content);
  const found = entries.map((entry) => blockedIn(entry, blocks));
  const kept = entries.filter((_, at) => !found[at]);
  if (kept.length === 0) return { blocked: found.filter((word) => word !== undefined) };
  return kept.length === entries.length ? content : makeWordList({ entries: kept, letters });
}
