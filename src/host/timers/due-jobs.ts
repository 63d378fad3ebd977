import { MINUTE, SECOND } from '../../core/time.js';
import type { Shards } from '../../store/db/shards.js';
import { Unsupported } from '../../store/db/unreadable.js';
import { claimJob, dueJobs, finishJob, type JobRow } from '../../store/due-jobs.js';
import type { JobRunner } from '../api/command.js';
import type { Host } from '../api/host.js';
import { Busy } from '../runtime/limits.js';
import { repaintJob } from '../session/show.js';
import { recurringJob } from './recurring.js';

/** A job that has not finished is tried again after this long, and then after twice as long each time. */
const FIRST_RETRY_MS = 10 * SECOND;
const LONGEST_RETRY_MS = 10 * MINUTE;
const MOST_ATTEMPTS = 20;
const MOST_PER_POLL = 500;

const runnersOf = ({ features }: Host): JobRunner[] => [
  repaintJob,
  ...features.flatMap(({ jobs = [], recurring }) => (recurring ? [...jobs, recurringJob(recurring)] : jobs)),
];

/** The due jobs of the runners that have no pace, and with `paced`, one second's worth of each that has. */
export async function findDueJobs(host: Host, shards: Shards, paced: boolean): Promise<JobRow[]> {
  const runners = runnersOf(host);
  const now = host.clock.now();
  const names = runners.filter(({ perSecond }) => perSecond === undefined).map(({ name }) => name);
  const found = names.length === 0 ? [] : await dueJobs(host.db, names, now, shards, MOST_PER_POLL);
  for (const { name, perSecond } of paced ? runners : []) {
    if (perSecond !== undefined) found.push(...(await dueJobs(host.db, [name], now, shards, perSecond)));
  }
  return found;
}

/** Runs a job unless another process has taken it. Its row goes only when it has succeeded or is given up. */
export async function runJob(host: Host, job: JobRow): Promise<void> {
  const wait = Math.min(FIRST_RETRY_MS * 2 ** job.attempts, LONGEST_RETRY_MS);
  const claimed = await claimJob(host.db, job, host.clock.now() + wait);
  const runner = runnersOf(host).find(({ name }) => name === job.name);
  if (!claimed || !runner) return;
  try {
    await runner.run(runner.data.parse(JSON.parse(claimed.data)), host);
  } catch (err) {
    const again = claimed.attempts < MOST_ATTEMPTS;
    const level = again && (err instanceof Busy || err instanceof Unsupported) ? 'warn' : 'error';
    host.log[level](
      { err, job: job.name },
      again ? 'A due job will be tried again' : 'A due job is given up',
    );
    if (again) return;
  }
  await finishJob(host.db, claimed);
}
