import { ok, type Refusal, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { code, joined, type Text } from '../../../core/text.js';
import {
  type Filter,
  loadFilter,
  namingBlocked,
  openTableFile,
  parseCsv,
  separatorOf,
  type TableFile,
} from '../../../kit/files.js';
import type { FileToRead, Readings, Remainder } from '../../../kit/index.js';
import { BUILT_IN, readBuiltIn } from '../packs/built-in.js';
import { FIRM_YES, levelAt, type Pack, parsePack, type Wording, wordingsOf } from '../packs/pack.js';
import { say } from '../phrases.js';
import { readExported } from './exported.js';
import { type ReadPack, readPacks } from './read-pack.js';
import { MOST_ROWS } from './sheet.js';
import { twinNotes } from './twins.js';

const MOST_READINGS = 25;
const EXAMPLES = 4;

/** The packs that a file can be read as, on any of its sheets. With none, the reason that its first table gives. */
function packsIn(file: TableFile): Result<ReadPack[]> {
  if (file.kind === 'text' && /^\s*\{\s*"/.test(file.text)) {
    const pack = readExported(file.text);
    return pack.ok ? ok([{ pack: pack.value, label: 'JSON', leftOut: [], notes: [], doubts: [] }]) : pack;
  }
  const tables =
    file.kind === 'text'
      ? [{ ...parseCsv(file.text, separatorOf(file.text), MOST_ROWS), name: '' }]
      : file.sheets;
  const packs = new Map<string, ReadPack>();
  const refusals: Refusal[] = [];
  for (const table of tables) {
    const readings = packs.size < MOST_READINGS ? readPacks(table) : [];
    // A mistake in a table's likeliest reading is reported, and is no reason to play a less likely one.
    if (readings[0]?.ok === false) refusals.push(readings[0]);
    for (const read of readings[0]?.ok ? readings : []) {
      if (!read.ok || packs.has(JSON.stringify(read.value.pack))) continue;
      const label =
        tables.length > 1 ? joined([table.name.slice(0, 16), read.value.label], ' · ') : read.value.label;
      packs.set(JSON.stringify(read.value.pack), { ...read.value, label });
    }
  }
  return packs.size === 0 && refusals[0] ? refusals[0] : ok([...packs.values()].slice(0, MOST_READINGS));
}

/** The first names, each with the questions to which it says yes. */
const sampleOf = ({ questions, entries }: Pack): Text[] =>
  entries.slice(0, EXAMPLES).map(({ text, cells }) => {
    const yes = questions
      .filter((_, at) => levelAt(cells, at) > FIRM_YES / 2)
      .map((question) => question.text);
    const shown = [...yes.join(' · ')];
    return joined([
      '•',
      code(text),
      ...(yes.length > 0 ? ['✅', shown.slice(0, 60).join('') + (shown.length > 60 ? '…' : '')] : []),
    ]);
  });

let shipped: ReadonlySet<string> | undefined;

/** An exported built-in pack holds words that are rude only in another language, such as the Spanish for black. */
function isShipped(text: string): boolean {
  shipped ??= new Set(
    BUILT_IN.map(({ id }) => readBuiltIn(id)).flatMap(({ questions, entries }) =>
      [...questions, ...entries].flatMap(wordingsOf),
    ),
  );
  return shipped.has(text);
}

function blockedWordIn(item: Wording, blocks: Filter): string | undefined {
  const blocked = wordingsOf(item).find((text) => blocks(text) && !(item.into && isShipped(text)));
  return blocked && blocks(blocked);
}

const blockedIn = ({ questions, entries }: Pack, blocks: Filter): string[] =>
  [...questions, ...entries].flatMap((item) => blockedWordIn(item, blocks) ?? []);

function withoutBlocked(read: ReadPack, blocks: Filter): Result<ReadPack> {
  const { pack, notes } = read;
  const blocked = blockedIn(pack, blocks);
  if (blocked.length === 0) return ok(read);
  const allowed = pack.questions.map((item) => !blockedWordIn(item, blocks));
  const questions = pack.questions.filter((_, at) => allowed[at]);
  const entries = pack.entries.filter((item) => !blockedWordIn(item, blocks));
  if (questions.length === 0 || entries.length < 2)
    return refuse(namingBlocked(say('csv.allFiltered'), blocked));
  const kept = entries.map((entry) => ({
    ...entry,
    cells: [...entry.cells].filter((_, at) => allowed[at]).join(''),
  }));
  const leftOut = namingBlocked(say('csv.filtered', { count: blocked.length }), blocked);
  return ok({ ...read, pack: { ...pack, questions, entries: kept }, notes: [...notes, leftOut] });
}

/** Runs on a worker thread. */
export async function readPackFile(file: FileToRead): Promise<Result<Readings>> {
  const opened = await openTableFile(file);
  if (!opened.ok) return opened;
  const refused = ({ reason }: Refusal): Refusal => refuse(say('csv.refused', { name: file.name, reason }));
  const packs = packsIn(opened.value);
  if (!packs.ok) return refused(packs);
  const chosen = packs.value[Number(file.reading)] ?? (packs.value[0] as ReadPack);
  const filtered = withoutBlocked(chosen, await loadFilter(file.filter));
  if (!filtered.ok) return refused(filtered);
  const { pack, notes, leftOut } = filtered.value;
  return ok({
    choices: packs.value.map(({ label, pack: { entries } }, at) => ({
      value: String(at),
      label,
      description: entries
        .slice(0, 3)
        .map(({ text }) => [...text].slice(0, 15).join(''))
        .join(' · '),
    })),
    file: {
      content: JSON.stringify(pack),
      entries: pack.entries.length,
      sample: sampleOf(pack),
      leftOut,
      notes: [...twinNotes(pack.entries), ...notes],
    },
  });
}

/** A stored pack, unless the filter now blocks any of it. Its lessons go by position, so nothing can be left out. */
export async function filterPack({
  content,
  filter,
}: {
  readonly content: string;
  readonly filter: FilterSettings;
}): Promise<Remainder> {
  const blocked = blockedIn(parsePack(content), await loadFilter(filter));
  return blocked.length > 0 ? { blocked } : content;
}
