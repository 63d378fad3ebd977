// The worker job that turns a member's file into its readings as a word list.
import { ok, type Result, refuse } from '../../../core/result.js';
import { code, joined, type Text } from '../../../core/text.js';
import type { WordEntry } from '../../../core/word-list.js';
import { loadFilter, openTableFile, parseCsv } from '../../../kit/files.js';
import type { FileToRead, LeftOut, Readings } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { MOST_CHARACTERS } from '../words/letters.js';
import { EXPORTED_HEADER, stored } from '../words/stored.js';
import { sortEntries } from './entries.js';
import { layoutsOfJson } from './json.js';
import { layoutsOfSheet, layoutsOfText } from './lines.js';
import { type Reading, readingsOf, WORD_HEADING } from './readings.js';
import { filled, type Layout, lineOf, SAMPLE, shortened } from './rows.js';

const MOST = { examples: 5, parts: 6, readings: 25 } as const;

/** The layouts of each part of a file: of each sheet, of each table in JSON, or of all its text. */
async function partsOf(file: FileToRead): Promise<Result<Layout[][]>> {
  const opened = await openTableFile(file);
  if (!opened.ok) return opened;
  if (opened.value.kind === 'workbook') return ok(opened.value.sheets.map(layoutsOfSheet));
  const { text } = opened.value;
  if (/^"word","clue"\r?\n/.test(text))
    return ok([[{ kind: 'table', header: EXPORTED_HEADER, rows: parseCsv(text, ',').rows.slice(1) }]]);
  const tables = await layoutsOfJson(text);
  if (tables === 'damaged') return refuse(say('file.damagedJson', { name: file.name }));
  return ok(tables ? tables.map((table) => [table]) : [layoutsOfText(text)]);
}

type Offer = Reading & { readonly part: readonly Layout[]; readonly first: readonly WordEntry[] };

/** The readings that differ, without those of which little can be played. Of several parts, the longest is first. */
function offersOf(all: readonly Layout[][]): Offer[] {
  const lengthOf = ([layout]: readonly Layout[]): number => layout?.rows.length ?? 0;
  const named = all.filter(([layout]) => layout?.header?.some((name) => WORD_HEADING.test(name)));
  const sorted = (named.length > 0 ? named : all).toSorted((one, other) => lengthOf(other) - lengthOf(one));
  const parts = sorted.slice(0, MOST.parts).filter((part, at) => at === 0 || lengthOf(part) > 1);
  const offers = new Map<string, Offer>();
  for (const part of parts) {
    const name = parts.length > 1 && part[0]?.part;
    for (const reading of readingsOf(part)) {
      const first = sortEntries(reading.entries.slice(0, SAMPLE)).kept;
      const key = JSON.stringify([reading.entries.length > SAMPLE && reading.entries.length, first]);
      const label = name ? joined([shortened(name, 16), reading.label], ' · ') : reading.label;
      if (!offers.has(key)) offers.set(key, { ...reading, label, part, first });
    }
  }
  const isSound = ({ entries, first }: Offer): boolean => first.length > Math.min(SAMPLE, entries.length) / 3;
  const sound = [...offers.values()].filter(isSound);
  return sound.length > 0 ? sound.slice(0, MOST.readings) : [...offers.values()].slice(0, 1);
}

const exampleOf = ({ word, clue }: WordEntry): Text =>
  joined(['•', code(word), ...(clue ? ['💡', shortened(clue, 40)] : [])]);

const causeOf = ({ reason, lines }: LeftOut): Text =>
  joined(['•', reason, ...lines.slice(0, 3).map((line) => code(shortened(line, 24)))]);

export async function readWords(file: FileToRead): Promise<Result<Readings>> {
  const parts = await partsOf(file);
  if (!parts.ok) return parts;
  const offers = offersOf(parts.value);
  const { entries = [], heading = [], noWord = [], part } = offers[Number(file.reading)] ?? offers[0] ?? {};
  const { kept, skipped } = sortEntries(entries, await loadFilter(file.filter));
  const others = parts.value.flatMap((other) => (other === part ? [] : (other[0]?.rows ?? [])));
  const unread = [['heading', heading] as const, ['noWord', noWord] as const];
  const leftOut = [...unread, ...skipped, ['elsewhere', filled(others.map(lineOf))] as const]
    .filter(([, lines]) => lines.length > 0)
    .map(([reason, lines]) => ({ reason: say(`file.skipped.${reason}`, { limit: MOST_CHARACTERS }), lines }));
  if (kept.length === 0)
    return refuse(joined([say('file.noWords', { name: file.name }), ...leftOut.map(causeOf)], '\n'));
  const choices = offers.map(({ label, first }, at) => {
    const words = first.slice(0, 3).map(({ word }) => shortened(word, 24));
    return { value: String(at), label, description: words.join(' · ') || undefined };
  });
  const sample = kept.slice(0, MOST.examples).map(exampleOf);
  return ok({ choices, file: { ...stored(kept), sample, leftOut, notes: [] } });
}
