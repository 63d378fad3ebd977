// Nights that recur. A schedule holds a weekday and a minute on the wall's clock, so daylight saving does not move it.
// Each night is opened some time ahead, to announce itself, under an id that only that night can have.
import { z } from 'zod';
import { endEvent } from '../../core/events/event.js';
import { ok } from '../../core/result.js';
import { DAY, HOUR } from '../../core/time.js';
import type { ServerChange } from '../../host/api/command.js';
import type { Call, Host } from '../../host/api/host.js';
import { openUnattended } from '../../host/events/open.js';
import { changeEvent } from '../../host/events/save.js';
import { sessionIdFor } from '../../host/events/sessions.js';
import { reschedule } from '../../host/timers/recurring.js';
import { serverOf } from '../../kit/interaction.js';
import type { Database } from '../../store/db/schema.js';
import { readEvent } from '../../store/events/events.js';
import {
  addSchedule,
  countEmptyNight,
  deleteSchedule,
  isPaused,
  readSchedules,
  type Schedule,
  saveSchedule,
} from '../../store/nights.js';
import { readSettings } from '../../store/servers/servers.js';
import { loadZone } from '../daily/calendar.js';
import { type Part, partSchema } from './programme.js';
import { MISSED_MS, newNight } from './rules.js';
import type { NightKind } from './running.js';
import type { Start } from './when.js';

export const MOST_SCHEDULES = 10;

export const partsOf = ({ parts }: Schedule): Part[] => z.array(partSchema).parse(JSON.parse(parts));

const noticeMs = ({ weekday }: Schedule): number => (weekday === null ? HOUR : DAY);

/** The first start that has not been opened and is not missed. */
export async function nextStart(schedule: Schedule, now: number): Promise<number> {
  const zone = await loadZone(schedule.time_zone);
  const after = Math.max(schedule.opened_until, now - MISSED_MS);
  for (let day = zone.dayAt(after); ; day++) {
    const at = (schedule.weekday ?? day % 7) === day % 7 ? zone.timeOn(day, schedule.minute) : 0;
    if (at > after) return at;
  }
}

export const nightJob = {
  name: 'night-schedule',
  async nextAt(db: Database, guildId: string, now: number): Promise<number | undefined> {
    const running = (await readSchedules(db, guildId)).filter((schedule) => !isPaused(schedule));
    const times = await Promise.all(running.map(async (it) => (await nextStart(it, now)) - noticeMs(it)));
    return times.length > 0 ? Math.min(...times) : undefined;
  },
};

/** Opens those of a server's nights that are due to be announced. */
export const openDueNights =
  ({ clock }: Host, kind: NightKind, guildId: string): ServerChange =>
  async (transaction) => {
    const now = clock.now();
    for (const schedule of await readSchedules(transaction, guildId)) {
      const startsAt = await nextStart(schedule, now);
      if (isPaused(schedule) || now < startsAt - noticeMs(schedule)) continue;
      const { id: scheduleId, channel_id: channelId, weekday } = schedule;
      // A night that could not be posted had no players either, so a deleted channel is not tried for ever.
      const last = await readEvent(transaction, kind.rules, schedule.night_id).catch(() => undefined);
      const id = sessionIdFor(schedule.night_id, String(startsAt));
      await saveSchedule(transaction, scheduleId, { opened_until: startsAt, night_id: id });
      if (last?.ending?.reason === 'cannotPost' && (await countEmptyNight(transaction, scheduleId))) continue;
      const state = newNight({
        parts: partsOf(schedule),
        startsAt,
        canStartThreads: schedule.threads === 1,
        schedule: { id: scheduleId, repeat: weekday === null ? 'daily' : 'weekly' },
      });
      const language = (await readSettings(transaction, guildId, channelId)).language ?? schedule.language;
      const origin = { id, guildId, channelId, language, upcoming: true };
      await openUnattended(transaction, kind, { state, waitMs: startsAt - now }, origin, now);
    }
  };

interface Terms {
  readonly parts: readonly Part[];
  readonly start: Start;
  readonly zone: string;
  readonly repeat: 'weekly' | 'daily';
}

const columnsOf = ({ parts, start, zone, repeat }: Terms) => ({
  parts: JSON.stringify(parts),
  time_zone: zone,
  weekday: repeat === 'weekly' ? start.day % 7 : null,
  minute: start.minute,
  empty_nights: 0,
});

/** Saves a schedule whose first night, of the same id, is the answer to this call. */
export function startSchedule(call: Call, id: string, terms: Terms): Promise<void> {
  const { host, place } = call;
  return reschedule(host, nightJob, serverOf(call), (transaction) =>
    addSchedule(transaction, {
      ...columnsOf(terms),
      id,
      guild_id: serverOf(call),
      channel_id: place.channelId,
      language: place.language,
      threads: Number(place.botCan.startThread),
      opened_until: terms.start.at,
      night_id: id,
    }),
  );
}

/** Changes or removes a schedule, and calls off a night that it has announced. False if there is no such schedule. */
export async function changeSchedule(
  host: Host,
  kind: NightKind,
  guildId: string,
  id: string,
  terms: Terms | null,
): Promise<boolean> {
  let before: Schedule | undefined;
  await reschedule(host, nightJob, guildId, async (transaction) => {
    before = (await readSchedules(transaction, guildId)).find((schedule) => schedule.id === id);
    if (!before) return;
    await (terms
      ? saveSchedule(transaction, id, { ...columnsOf(terms), opened_until: terms.start.at - 1 })
      : deleteSchedule(transaction, id));
  });
  if (before)
    await changeEvent(host, kind, before.night_id, (night) =>
      ok(night.ending || night.state.stage !== 'planned' ? night : endEvent(night, 'skipped')),
    );
  return before !== undefined;
}

export const resumeSchedule = (
  host: Host,
  { id, guild_id: guildId, opened_until: until }: Schedule,
): Promise<void> =>
  reschedule(host, nightJob, guildId, (transaction) =>
    saveSchedule(transaction, id, { empty_nights: 0, opened_until: Math.max(until, host.clock.now()) }),
  );
