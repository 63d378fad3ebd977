import { ok, type Result, refuse } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import { type Filter, loadFilter, namingBlocked, openTableFile, type TableFile } from '../../../kit/files.js';
import type { FileToRead, Readings, Remainder } from '../../../kit/index.js';
import { type Pack, parsePack } from '../packs/pack.js';
import { say } from '../phrases.js';
import { type ReadPack, readCsv, readPack } from './read-pack.js';
import { twinNotes } from './twins.js';

/** Of a workbook, the first sheet that is a pack. */
function readTableFile(file: TableFile): Result<ReadPack> {
  if (file.kind === 'text') return readCsv(file.text);
  const first = readPack(file.sheets[0]);
  return first.ok
    ? first
    : (file.sheets
        .slice(1)
        .map(readPack)
        .find((read) => read.ok) ?? first);
}

const blockedIn = ({ questions, entries }: Pack, blocks: Filter): string[] =>
  [...questions, ...entries].flatMap(({ text }) => blocks(text) ?? []);

function withoutBlocked({ pack, notes }: ReadPack, blocks: Filter): Result<ReadPack> {
  const blocked = blockedIn(pack, blocks);
  if (blocked.length === 0) return ok({ pack, notes });
  const allowed = pack.questions.map(({ text }) => !blocks(text));
  const questions = pack.questions.filter((_, at) => allowed[at]);
  const entries = pack.entries.filter(({ text }) => !blocks(text));
  if (questions.length === 0 || entries.length < 2)
    return refuse(namingBlocked(say('csv.allFiltered'), blocked));
  const kept = entries.map((entry) => ({
    ...entry,
    cells: [...entry.cells].filter((_, at) => allowed[at]).join(''),
  }));
  const leftOut = namingBlocked(say('csv.filtered', { count: blocked.length }), blocked);
  return ok({ pack: { questions, entries: kept }, notes: [...notes, leftOut] });
}

/** Runs on a worker thread. */
export async function readPackFile(file: FileToRead): Promise<Result<Readings>> {
  const opened = await openTableFile(file);
  if (!opened.ok) return opened;
  const read = readTableFile(opened.value);
  const filtered = read.ok ? withoutBlocked(read.value, await loadFilter(file.filter)) : read;
  if (!filtered.ok) return refuse(say('csv.refused', { name: file.name, reason: filtered.reason }));
  const { pack, notes } = filtered.value;
  return ok({
    choices: [],
    file: {
      content: JSON.stringify(pack),
      entries: pack.entries.length,
      sample: [],
      leftOut: [],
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
  const blocked = blockedIn(parsePack(content).pack, await loadFilter(filter));
  return blocked.length > 0 ? { blocked } : content;
}
