// The morning post. A server that has it on has one due job, which schedules itself again each time that it runs.
import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { HOUR, MINUTE } from '../../core/time.js';
import { defineJobRunner } from '../../host/api/command.js';
import type { Host } from '../../host/api/host.js';
import type { Undelivered } from '../../host/api/ports.js';
import { type DailyServer, latestWord, readDailyServer, saveDailyServer } from '../../store/daily/days.js';
import type { Database } from '../../store/db/schema.js';
import { cancelJob, scheduleJobs } from '../../store/due-jobs.js';
import { lockServer } from '../../store/servers/servers.js';
import { type Day, loadZone, type Zone } from './calendar.js';
import { type Morning, morningScreen } from './morning-screen.js';
import { toDaily } from './result.js';

const JOB = 'morning-post';

/** Discord takes 50 requests a second. On a busy machine, two or three seconds' posts can reach it together. */
export const POSTS_PER_SECOND = 15;

/** A post that is this late still goes out after midnight. A later one gives way to the new day's. */
const LATE_MS = HOUR;

const RETRY_MS = MINUTE;

/** The day whose post is owed now, if any. */
function owedDay(zone: Zone, { post_minute, posted_day }: DailyServer, now: number): number | undefined {
  const today = zone.dayAt(now);
  const day = now >= zone.timeOn(today, post_minute) ? today : today - 1;
  const inTime = day === today || now - zone.timeOn(day, post_minute) < LATE_MS;
  return inTime && day > (posted_day ?? 0) ? day : undefined;
}

/** After a move east an earlier day's word can still be in play. The post would tell it, and so waits for its end. */
const heldUntil = (day: number, drawn: Day | undefined): number =>
  drawn && drawn.day < day ? drawn.ends_at : 0;

/** When the next post comes, given the latest day on which a word was drawn. The job and the promise both use it. */
export function nextPostAt(zone: Zone, server: DailyServer, drawn: Day | undefined, now: number): number {
  for (let day = zone.dayAt(now) - 1; ; day++) {
    const at = Math.max(zone.timeOn(day, server.post_minute), heldUntil(day, drawn));
    if (at > now && owedDay(zone, server, at) === day) return at;
  }
}

export const schedulePost = (db: Database, guildId: string, dueAt: number): Promise<void> =>
  scheduleJobs(db, [{ name: JOB, id: guildId, guildId, dueAt, data: guildId }]);

/**
 * Changes a server's set-up and puts its job at the next time for a post, or removes it. Both happen under the
 * server's lock, so that a post under way and a manager's change cannot undo each other.
 */
export async function saveAndSchedule(
  { db, clock }: Pick<Host, 'db' | 'clock'>,
  guildId: string,
  changes: Partial<DailyServer>,
): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await lockServer(transaction, guildId);
    await saveDailyServer(transaction, guildId, changes);
    const server = await readDailyServer(transaction, guildId);
    if (server.channel_id === null) return cancelJob(transaction, { name: JOB, id: guildId });
    const zone = await loadZone(server.time_zone);
    const drawn = await latestWord(transaction, guildId);
    await schedulePost(transaction, guildId, nextPostAt(zone, server, drawn, clock.now()));
  });
}

/** Takes the servers through a step one at a time, and lets members' clicks in between: SQLite works on the event loop. */
const inTurn = <T>(host: Host, step: string, task: () => Promise<T>): Promise<T> =>
  host.queue(`${JOB} ${step}`, () => setImmediate().then(task));

/** The post to make now. If there is none, the job is put at the time for the next. */
async function owedPost(host: Host, guildId: string): Promise<Morning | undefined> {
  const { db, clock } = host;
  const now = clock.now();
  const server = await readDailyServer(db, guildId);
  const zone = await loadZone(server.time_zone);
  const day = owedDay(zone, server, now);
  if (
    server.channel_id === null ||
    day === undefined ||
    now < heldUntil(day, await latestWord(db, guildId))
  ) {
    await saveAndSchedule(host, guildId, {});
    return undefined;
  }
  return { guildId, channelId: server.channel_id, server, zone, day };
}

/** Undefined means that the post is up. After an attempt that was cut off, it looks in the channel first. */
async function send(host: Host, morning: Morning): Promise<Undelivered | undefined> {
  const { guildId, server, zone, day } = morning;
  if (server.sending_day === day) {
    const found = await host.channels.findPosted(morning, toDaily('morning', day), zone.timeOn(day, 0));
    if (found !== undefined) return typeof found === 'string' ? found : undefined;
  }
  const screen = await inTurn(host, 'write', async () => {
    await saveDailyServer(host.db, guildId, { sending_day: day });
    return morningScreen(host, morning);
  });
  const posted = await host.channels.post(morning, screen, `${JOB} ${guildId} ${day}`);
  return typeof posted === 'string' ? posted : undefined;
}

async function run(guildId: string, host: Host): Promise<void> {
  const morning = await inTurn(host, 'check', () => owedPost(host, guildId));
  if (!morning) return;
  const failure = await send(host, morning);
  // A job that throws is given up in the end, and every later post would go with it.
  if (failure === 'away') return schedulePost(host.db, guildId, host.clock.now() + RETRY_MS);
  const outcome = failure ? { problem: failure } : { posted_day: morning.day, problem: null };
  await inTurn(host, 'note', () => saveAndSchedule(host, guildId, outcome));
}

export const morningJob = defineJobRunner({ name: JOB, data: z.string(), perSecond: POSTS_PER_SECOND, run });
