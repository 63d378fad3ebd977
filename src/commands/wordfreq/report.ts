import { z } from 'zod';
import type { Screen } from '../../core/screen.js';
import { HOUR } from '../../core/time.js';
import { workerJob } from '../../core/worker-job.js';
import { PROSE_KINDS } from '../../files/prose.js';
import type { Call, Host } from '../../host/api/host.js';
import { randomId } from '../../host/runtime/random.js';
import { loadFilter } from '../../moderation/filter.js';
import { filterFor } from '../../moderation/guards.js';
import { insertWordCount, readWordCount, trimWordCounts } from '../../store/word-counts.js';
import type { Look } from './address.js';
import { LISTS } from './count/common.js';
import { type Filtering, filteredCsv, filteredPage } from './count/filter.js';
import type { Frequencies, Sizes } from './count/frequencies.js';
import { reportScreen, termsIn } from './screen/screen.js';

const KEPT_MS = HOUR;
/** For each member, over all servers. Past it, their oldest results go early. */
const QUOTA = { characters: 8_000_000, rows: 200 };

const origin = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['text', 'message']) }),
  /** `full` is set when the text filled the form, which cuts a longer one short without a word. */
  z.object({ kind: z.literal('form'), by: z.string(), full: z.boolean() }),
  z.object({ kind: z.literal('file'), name: z.string() }),
  z.object({ kind: z.literal('chat'), messages: z.int(), from: z.string().optional() }),
]);

export type Origin = z.infer<typeof origin>;

const summary = z.object({
  origin,
  totals: z.object({
    total: z.int(),
    different: z.int(),
    ignored: z.int(),
    short: z.int(),
    cut: z.int(),
    rude: z.int().default(0),
    spoilers: z.int().default(0),
  }),
  /** What each file was taken for. */
  formats: z.array(z.enum(PROSE_KINDS)).default([]),
  /** The file that the text is compared with, and how many words it has. */
  second: z.object({ name: z.string(), total: z.int() }).optional(),
  phrases: z.boolean().default(false),
  top: z.int().optional(),
  list: z.enum(LISTS),
  minLength: z.int(),
});

export type Summary = z.infer<typeof summary>;

/** More words to leave out of the report `base`. */
const ignoring = z.object({ base: z.string(), ignored: z.array(z.string()) });

/** A row is a line of JSON and then the frequencies. One made by **Ignore words…** only points at an earlier row. */
const header = z.union([summary, ignoring]);

/** A count as it is kept for its buttons. */
export interface Report extends Summary {
  readonly id: string;
  /** The report that holds the frequencies: this one, until words are ignored. */
  readonly base: string;
  readonly ownerId: string;
  readonly expiresAt: number;
  readonly frequencies: Frequencies;
  readonly ignored: readonly string[];
  /** This report's own row and who made it, if it only ignores words. */
  readonly latest?: z.infer<typeof ignoring> & { readonly by: string };
}

/** Undefined unless the report is a comparison. */
export const sizesOf = ({ totals, second }: Report): Sizes | undefined =>
  second && [totals.total, second.total];

async function insert(
  { host, place, member }: Call,
  expiresAt: number,
  data: string,
  keep: readonly string[] = [],
): Promise<string> {
  const id = randomId();
  await insertWordCount(host.db, { id, guildId: place.guildId, memberId: member.id, expiresAt, data });
  await trimWordCounts(host.db, member.id, QUOTA, [id, ...keep]);
  return id;
}

export async function saveReport(call: Call, about: Summary, frequencies: Frequencies): Promise<Report> {
  const expiresAt = call.host.clock.now() + KEPT_MS;
  const id = await insert(call, expiresAt, `${JSON.stringify(about)}\n${frequencies}`);
  return { ...about, id, base: id, ownerId: call.member.id, expiresAt, frequencies, ignored: [] };
}

/** The same counts with more words hidden. A row holds one member's words alone, so that they go with their data. */
export async function saveIgnoring(call: Call, report: Report, words: readonly string[]): Promise<Report> {
  const { latest } = report;
  const earlier = latest?.by === call.member.id ? latest : { base: report.id, ignored: [] };
  const row = { base: earlier.base, ignored: [...new Set([...earlier.ignored, ...words])] };
  const id = await insert(call, report.expiresAt, `${JSON.stringify(row)}\n`, [report.base, row.base]);
  return { ...report, id, ignored: [...report.ignored, ...words], latest: { ...row, by: call.member.id } };
}

export async function loadReport(host: Host, id: string): Promise<Report | undefined> {
  const row = await readWordCount(host.db, id, host.clock.now());
  if (!row) return undefined;
  const { data, memberId: ownerId, expiresAt } = row;
  const end = data.indexOf('\n');
  const head = header.parse(JSON.parse(data.slice(0, end)));
  if (!('base' in head))
    return { ...head, id, base: id, ownerId, expiresAt, frequencies: data.slice(end + 1), ignored: [] };
  const base = await loadReport(host, head.base);
  return (
    base && { ...base, id, ignored: [...base.ignored, ...head.ignored], latest: { ...head, by: ownerId } }
  );
}

const FILTER = new URL('./count/filter.js', import.meta.url);
const PAGE = workerJob<typeof filteredPage>(FILTER, 'filteredPage');
const CSV = workerJob<typeof filteredCsv>(FILTER, 'filteredCsv');

/** A shorter result takes a few milliseconds, far less than starting a worker. */
const isLong = ({ frequencies }: Report): boolean => frequencies.length > 32_768;

const filteringOf = (report: Report, { hideCommon, list = report.list }: Look): Filtering => ({
  frequencies: report.frequencies,
  ignored: report.ignored,
  common: hideCommon ? list : undefined,
  phrases: report.phrases,
  sizes: sizesOf(report),
});

export async function screenFor(report: Report, look: Look, call: Call): Promise<Screen> {
  const { host, place, message } = call;
  const order = { ...filteringOf(report, look), size: termsIn(look.view, report), page: look.page };
  const page = isLong(report) ? await host.workers.run(PAGE, order) : filteredPage(order);
  // A word may have been blocked since a public count was made.
  const blocked = message?.private === false && (await loadFilter(await filterFor(call, false)));
  const entries = blocked ? page.entries.filter(([term]) => !blocked(term)) : page.entries;
  return reportScreen(report, { ...look, page: page.page }, { ...page, entries }, place.botCan.attach);
}

export async function csvFor(report: Report, look: Look, { host }: Call): Promise<Uint8Array> {
  const filtering = filteringOf(report, look);
  return isLong(report) ? host.workers.run(CSV, filtering) : filteredCsv(filtering);
}
