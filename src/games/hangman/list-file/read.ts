// The jobs that turn a member's file into a word list. They take a while on a large one, so run them on a worker.

import type { MemberFile } from '../../../core/options.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { code, joined, list, type Text } from '../../../core/text.js';
import { makeWordList } from '../../../core/word-list.js';
import { loadFilter, openTableFile } from '../../../kit/files.js';
import type { Remainder } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { byFrequency, lettersOf, MOST_CHARACTERS } from '../words/letters.js';
import { parseWords } from '../words/list.js';
import { blockedIn, type Sorted, sortEntries } from './entries.js';
import { entriesInJson } from './json.js';
import { type Layout, layoutOfEntries, layoutOfSheet, layoutOfText } from './layout.js';
import { type ListFile, READINGS, type Reading } from './readings.js';
import { SAMPLE } from './shapes.js';
import type { Entry } from './table.js';

export interface ReadList {
  /** The content of the game's asset. */
  readonly content: string;
  readonly entries: number;
  /** How the file was read: the count, a few entries, and what was skipped. */
  readonly notes: readonly Text[];
  /** The readings that give other words, each with its first few. */
  readonly others: readonly { readonly reading: Reading; readonly preview: string }[];
  /** What it takes to read the file again, if there are other readings. */
  readonly file: ListFile | undefined;
}

interface Filtered {
  readonly filter: FilterSettings;
}

const EXAMPLES = 3;
const EXAMPLE_CHARACTERS = 24;

function shortened(text: string, most = EXAMPLE_CHARACTERS): string {
  const characters = [...text.slice(0, 2 * most + 1)];
  return characters.slice(0, most).join('') + (characters.length > most ? '…' : '');
}

function skippedLines({ headings }: Layout, { skipped }: Sorted): Text[] {
  return [['heading', headings] as const, ...skipped]
    .filter(([, entries]) => entries.length > 0)
    .map(([reason, entries]) =>
      say(`file.skipped.${reason}`, {
        count: entries.length,
        limit: MOST_CHARACTERS,
        examples: list([...new Set(entries)].slice(0, EXAMPLES).map((entry) => code(shortened(entry)))),
      }),
    );
}

const exampleLine = ({ word, clue }: Entry): Text =>
  joined(['•', code(word), ...(clue ? ['💡', shortened(clue, 2 * EXAMPLE_CHARACTERS)] : [])]);

const HTML = /<\/?(?:b|i|u|p|br|div|span|img|font|em|strong|ul|ol|li)\b[^<>]*>|&(?:[a-z]+|#\w+);/;

/** Anki keeps its fields as HTML. */
async function withoutHtml(entries: readonly Entry[]): Promise<readonly Entry[]> {
  if (!entries.some(({ word, clue = '' }) => HTML.test(word) || HTML.test(clue))) return entries;
  const markup = await import('../../../kit/files.js');
  const plain = (text: string): string =>
    HTML.test(text) ? markup.textOfMarkup(text.slice(0, 2000), markup.HTML) : text;
  return entries.map(({ word, clue = '' }) => ({ word: plain(word), clue: plain(clue) }));
}

function* lettersIn(entries: readonly Entry[]): Generator<string> {
  // Without its gaps, a phrase in plain letters takes the quick way through `lettersOf`.
  for (const { word } of entries) yield* lettersOf(word.replaceAll(' ', ''));
}

function layoutOf({ name, content }: ListFile): Result<Layout> {
  if (typeof content !== 'string') return ok(layoutOfSheet(content));
  const entries = entriesInJson(content);
  if (entries === 'damaged') return refuse(say('file.damagedJson', { name }));
  return ok(entries ? layoutOfEntries(entries) : layoutOfText(content, /\.[ct]sv$/i.test(name)));
}

/** The readings whose first entries differ from those of `chosen` and of each other. */
async function otherReadings(layout: Layout, chosen: Reading): Promise<ReadList['others']> {
  const seen = new Set(['[]']);
  const others = [];
  for (const reading of new Set([chosen, layout.likeliest, ...READINGS])) {
    const { kept } = sortEntries(await withoutHtml(layout.read(reading).slice(0, SAMPLE)), () => undefined);
    const preview = kept
      .slice(0, EXAMPLES)
      .map(({ word }) => shortened(word))
      .join(' · ');
    if (reading !== chosen && !seen.has(JSON.stringify(kept))) others.push({ reading, preview });
    seen.add(JSON.stringify(kept));
  }
  return others;
}

/** Reads an opened file in the way asked for, or else in the likeliest. */
export async function readAs({
  file,
  filter,
  reading: asked,
}: Filtered & { readonly file: ListFile; readonly reading?: Reading }): Promise<Result<ReadList>> {
  const { name } = file;
  const layout = layoutOf(file);
  if (!layout.ok) return layout;
  const reading = asked ?? layout.value.likeliest;
  const sorted = sortEntries(await withoutHtml(layout.value.read(reading)), await loadFilter(filter));
  const { kept } = sorted;
  const skipped = skippedLines(layout.value, sorted);
  if (kept.length === 0) return refuse(joined([say('file.noWords', { name }), ...skipped], '\n'));
  const others = await otherReadings(layout.value, reading);
  return ok({
    content: makeWordList({ entries: kept, letters: byFrequency(lettersIn(kept)) }),
    entries: kept.length,
    notes: [
      say('file.summary', { name, count: kept.length, how: say(`file.readAs.${reading}`) }),
      ...kept.slice(0, EXAMPLES).map(exampleLine),
      ...(file.sheet === undefined ? [] : [say('file.sheet', { sheet: file.sheet })]),
      ...(skipped.length > 0 ? [say('file.skippedTitle'), ...skipped] : []),
    ],
    others,
    file: others.length > 0 ? file : undefined,
  });
}

/** Reads an attached file in the likeliest way. Of a workbook it reads the longest sheet. */
export async function readWords({ filter, ...attached }: MemberFile & Filtered): Promise<Result<ReadList>> {
  const { name } = attached;
  const opened = await openTableFile(attached);
  if (!opened.ok) return opened;
  if (opened.value.kind === 'text') return readAs({ filter, file: { name, content: opened.value.text } });
  const { sheets } = opened.value;
  const longest = sheets.reduce((best, sheet) => (sheet.rows.length > best.rows.length ? sheet : best));
  const content = longest.rows.map(({ cells }) => [...cells]);
  return readAs({ filter, file: { name, content, sheet: sheets.length > 1 ? longest.name : undefined } });
}

/** A stored list without the entries that the filter blocks today. */
export async function filterList({
  content,
  filter,
}: Filtered & { readonly content: string }): Promise<Remainder> {
  const blocks = await loadFilter(filter);
  const { words, entries, letters } = parseWords(content);
  const all = words.map((word) => ({ word, clue: entries.get(word)?.definition }));
  const found = all.map((entry) => blockedIn(entry, blocks));
  const kept = all.filter((_, at) => !found[at]);
  if (kept.length === 0) return { blocked: found.filter((word) => word !== undefined) };
  return kept.length === words.length ? content : makeWordList({ entries: kept, letters });
}
