// The morning post. When it is owed, and how it goes out once.
import { HOUR } from '../../core/time.js';
import type { Recurring, ServerChange } from '../../host/api/command.js';
import type { Host } from '../../host/api/host.js';
import type { Undelivered } from '../../host/api/ports.js';
import { Busy } from '../../host/runtime/limits.js';
import { oneAtATime, reschedule } from '../../host/timers/recurring.js';
import { type DailyServer, latestWord, readDailyServer, saveDailyServer } from '../../store/daily/days.js';
import type { Database } from '../../store/db/schema.js';
import { type Day, loadZone, type Zone } from './calendar.js';
import { type Morning, morningScreen } from './morning-screen.js';
import { toDaily } from './result.js';

const JOB = 'morning-post';

/** A post that is this late still goes out after midnight. A later one gives way to the new day's. */
const LATE_MS = HOUR;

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

async function nextAt(db: Database, guildId: string, now: number): Promise<number | undefined> {
  const server = await readDailyServer(db, guildId);
  if (server.channel_id === null) return undefined;
  return nextPostAt(await loadZone(server.time_zone), server, await latestWord(db, guildId), now);
}

/** Changes a server's set-up, and puts its job at the next time for a post. */
export const saveAndSchedule = (
  host: Pick<Host, 'db' | 'clock'>,
  guildId: string,
  changes: Partial<DailyServer>,
): Promise<void> =>
  reschedule(host, morningPost, guildId, (transaction) => saveDailyServer(transaction, guildId, changes));

/** The post to make now, if any. */
async function owedPost(host: Host, guildId: string): Promise<Morning | undefined> {
  const { db, clock } = host;
  const now = clock.now();
  const server = await readDailyServer(db, guildId);
  const zone = await loadZone(server.time_zone);
  const day = owedDay(zone, server, now);
  if (server.channel_id === null || day === undefined || now < heldUntil(day, await latestWord(db, guildId)))
    return undefined;
  return { guildId, channelId: server.channel_id, server, zone, day };
}

/** Undefined means that the post is up. After an attempt that was cut off, it looks in the channel first. */
async function send(host: Host, morning: Morning): Promise<Undelivered | undefined> {
  const { guildId, server, zone, day } = morning;
  const screen = await oneAtATime(host, `${JOB} write`, async () => {
    await saveDailyServer(host.db, guildId, { sending_day: day });
    return morningScreen(host, morning);
  });
  const posted = await host.channels.post(morning, screen, {
    key: `${JOB} ${guildId} ${day}`,
    since: server.sending_day === day ? zone.timeOn(day, 0) : host.clock.now(),
    control: toDaily('morning', day),
  });
  return typeof posted === 'string' ? posted : undefined;
}

async function run(host: Host, guildId: string): Promise<ServerChange | undefined> {
  const morning = await oneAtATime(host, `${JOB} check`, () => owedPost(host, guildId));
  if (!morning) return undefined;
  const failure = await send(host, morning);
  if (failure === 'away') throw new Busy();
  const outcome = failure ? { problem: failure } : { posted_day: morning.day, problem: null };
  return (transaction) => saveDailyServer(transaction, guildId, outcome);
}

export const morningPost: Omit<Recurring, 'list'> = { name: JOB, nextAt, run };
