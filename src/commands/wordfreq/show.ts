import type { Screen } from '../../core/screen.js';
import { workerJob } from '../../core/worker-job.js';
import type { Call } from '../../host/api/host.js';
import { loadFilter } from '../../moderation/filter.js';
import { filterFor } from '../../moderation/guards.js';
import type { Look } from './address.js';
import { type Filtering, filteredCsv, filteredPage } from './count/filter.js';
import { type Report, sizesOf } from './report.js';
import { reportScreen, termsIn } from './screen/screen.js';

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
