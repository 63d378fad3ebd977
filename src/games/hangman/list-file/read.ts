// The jobs on a member's word list. They take a while on a large one, so run them on a worker.
import { makeCsv } from '../../../core/csv.js';
import { MIB } from '../../../core/options.js';
import { ok, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { code, joined, type Text } from '../../../core/text.js';
import { makeWordList, parseWordList, type WordEntry } from '../../../core/word-list.js';
import { loadFilter, openTableFile, parseCsv, type Sheet } from '../../../kit/files.js';
import type { FileToRead, LeftOut, ReadFile, Readings, Remainder } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { byFrequency, lettersOf, MOST_CHARACTERS } from '../words/letters.js';
import { blockedIn, type Flaw, sortEntries } from './entries.js';
import { layoutsOfJson } from './json.js';
import { layoutsOfText } from './lines.js';
import { type Reading, readingsOf, WORD_HEADING, withSlashesParted } from './readings.js';
import { filled, type Layout, lineOf, mean, SAMPLE } from './rows.js';

const EXAMPLES = 5;
const MOST_PARTS = 6;
const MOST_READINGS = 25;
const EXPORTED_HEADER = ['word', 'clue'];
const EXPORTED = /^"word","clue"\r?\n/;

type Skipped = Partial<Record<Flaw | keyof Reading['skipped'] | 'elsewhere', readonly string[]>>;

const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;

const leftOutOf = (skipped: Skipped): LeftOut[] =>
  (Object.keys(skipped) as (keyof Skipped)[])
    .map((reason) => ({
      reason: say(`file.skipped.${reason}`, { limit: MOST_CHARACTERS }),
      lines: skipped[reason] ?? [],
    }))
    .filter(({ lines }) => lines.length > 0);

function* lettersIn(entries: readonly WordEntry[]): Generator<string> {
  // Without its gaps, a phrase in plain letters takes the quick way through `lettersOf`.
  for (const { word } of entries) yield* lettersOf(word.replaceAll(' ', ''));
}

const stored = (entries: readonly WordEntry[]): Pick<ReadFile, 'content' | 'entries'> => ({
  content: makeWordList({ entries, letters: byFrequency(lettersIn(entries)) }),
  entries: entries.length,
});

/** A sheet of one column is read as its text would be. */
function layoutsOfSheet({ rows: all, name: part }: Sheet): Layout[] {
  const rows = all.map(({ cells, number }, at) => ({ cells, gap: all[at + 1]?.number !== number + 1 }));
  if (mean(rows, ({ cells }) => filled(cells).length > 1) >= 1 / 4) return [{ kind: 'table', rows, part }];
  const text = rows.map(({ cells, gap }) => filled(cells).join('\t') + (gap ? '\n' : '')).join('\n');
  return layoutsOfText(text).map((layout) => ({ ...layout, part }));
}

/** The layouts of each part of a file: of each sheet, of each table in JSON, or of all its text. */
async function partsOf(file: FileToRead): Promise<Result<Layout[][]>> {
  const opened = await openTableFile(file);
  if (!opened.ok) return opened;
  if (opened.value.kind === 'workbook') return ok(opened.value.sheets.map(layoutsOfSheet));
  const { text } = opened.value;
  if (EXPORTED.test(text))
    return ok([[{ kind: 'table', header: EXPORTED_HEADER, rows: parseCsv(text, ',').rows.slice(1) }]]);
  const tables = layoutsOfJson(text);
  if (tables === 'damaged') return refuse(say('file.damagedJson', { name: file.name }));
  return ok(tables ? tables.map((table) => [table]) : [layoutsOfText(text)]);
}

interface Offer extends Reading {
  readonly part: readonly Layout[];
  /** The first of its entries that can be played. */
  readonly first: readonly WordEntry[];
}

/** The readings that differ, without those of which little can be played. Of several parts, the longest is first. */
function offersOf(all: readonly Layout[][]): Offer[] {
  const lengthOf = ([layout]: readonly Layout[]): number => layout?.rows.length ?? 0;
  const named = all.filter(([layout]) => layout?.header?.some((name) => WORD_HEADING.test(name)));
  const parts = (named.length > 0 ? named : all)
    .toSorted((one, other) => lengthOf(other) - lengthOf(one))
    .filter((part, at) => at === 0 || (at < MOST_PARTS && lengthOf(part) > 1));
  const offers = parts.flatMap((part) =>
    (part[0]?.header === EXPORTED_HEADER
      ? part.flatMap(readingsOf)
      : withSlashesParted(part.flatMap(readingsOf))
    ).map((reading) => {
      const name = parts.length > 1 && part[0]?.part;
      const label = name ? joined([shortened(name, 16), reading.label], ' · ') : reading.label;
      return { ...reading, label, part, first: sortEntries(reading.entries.slice(0, SAMPLE)).kept };
    }),
  );
  const keys = offers.map(({ entries, first }) =>
    JSON.stringify([entries.length > SAMPLE && entries.length, first]),
  );
  const different = offers.filter((_, at) => keys.indexOf(keys[at] ?? '') === at);
  const sound = different.filter(({ entries, first }) => first.length > Math.min(SAMPLE, entries.length) / 3);
  return (sound.length > 0 ? sound : different.slice(0, 1)).slice(0, MOST_READINGS);
}

const exampleLine = ({ word, clue }: WordEntry): Text =>
  joined(['•', code(word), ...(clue ? ['💡', shortened(clue, 40)] : [])]);

export async function readWords(file: FileToRead): Promise<Result<Readings>> {
  const parts = await partsOf(file);
  if (!parts.ok) return parts;
  const offers = offersOf(parts.value);
  const chosen = offers[Number(file.reading)] ?? offers[0];
  const { kept, skipped } = sortEntries(chosen?.entries ?? [], await loadFilter(file.filter));
  const elsewhere = parts.value.flatMap((part) =>
    part === chosen?.part ? [] : filled(part[0]?.rows.map(lineOf) ?? []),
  );
  const leftOut = leftOutOf({ ...chosen?.skipped, ...skipped, elsewhere });
  if (kept.length === 0) {
    const causes = leftOut.map(({ reason, lines }) =>
      joined(['•', reason, ...lines.slice(0, 3).map((line) => code(shortened(line, 24)))]),
    );
    return refuse(joined([say('file.noWords', { name: file.name }), ...causes], '\n'));
  }
  return ok({
    choices: offers.map(({ label, first }, at) => ({
      value: String(at),
      label,
      description:
        first
          .slice(0, 3)
          .map(({ word }) => shortened(word, 24))
          .join(' · ') || undefined,
    })),
    file: { ...stored(kept), sample: kept.slice(0, EXAMPLES).map(exampleLine), leftOut, notes: [] },
  });
}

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
  return ok({ ...list, leftOut: leftOutOf({ repeated }) });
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
