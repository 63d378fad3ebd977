// The scheduler of all that recurs. A server has one due job for each kind, which is put at the next time whenever it runs.
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { MINUTE } from '../../core/time.js';
import type { Database } from '../../store/db/schema.js';
import { cancelJob, scheduleJobs } from '../../store/due-jobs.js';
import { lockServer } from '../../store/servers/servers.js';
import { defineJobRunner, type JobRunner, type Recurring, type ServerChange } from '../api/command.js';
import type { Host } from '../api/host.js';
import { Busy } from '../runtime/limits.js';

/** Discord takes 50 requests a second. On a busy machine, two or three seconds' posts can reach it together. */
export const POSTS_PER_SECOND = 15;

const RETRY_MS = MINUTE;

export const scheduleAt = (db: Database, name: string, guildId: string, dueAt: number): Promise<void> =>
  scheduleJobs(db, [{ name, id: guildId, guildId, dueAt, data: guildId }]);

/**
 * Makes a change and puts the server's job at the next time, or removes it. Both happen under the server's lock, so
 * that a run under way and a manager's change cannot undo each other.
 */
export async function reschedule(
  { db, clock }: Pick<Host, 'db' | 'clock'>,
  { name, nextAt }: Pick<Recurring, 'name' | 'nextAt'>,
  guildId: string,
  change?: ServerChange,
): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await lockServer(transaction, guildId);
    await change?.(transaction);
    const dueAt = await nextAt(transaction, guildId, clock.now());
    await (dueAt === undefined
      ? cancelJob(transaction, { name, id: guildId })
      : scheduleAt(transaction, name, guildId, dueAt));
  });
}

/** Takes the servers through a step one at a time, and lets members' clicks in between: SQLite works on the event loop. */
export const oneAtATime = <T>(host: Host, step: string, task: () => Promise<T>): Promise<T> =>
  host.queue(step, () => setImmediate().then(task));

export const recurringJob = (recurring: Recurring): JobRunner<string> =>
  defineJobRunner({
    name: recurring.name,
    data: z.string(),
    perSecond: POSTS_PER_SECOND,
    async run(guildId, host) {
      try {
        const change = await recurring.run(host, guildId);
        await oneAtATime(host, 'reschedule', () => reschedule(host, recurring, guildId, change));
      } catch (error) {
        // A job that throws is given up in the end, and every later run would go with it.
        if (!(error instanceof Busy)) throw error;
        await scheduleAt(host.db, recurring.name, guildId, host.clock.now() + RETRY_MS);
      }
    },
  });
