// Days, times of day and streaks. A day is a date in the server's time zone, counted from 1970.
import { dayOf } from '../../core/period.js';
import { DAY, MINUTE } from '../../core/time.js';

export interface Zone {
  dayAt(at: number): number;
  /** Minutes after midnight, by the clock on the wall. */
  minuteAt(at: number): number;
  /** When the clocks show this minute of a day: the first time if they do so twice, and as much later as they skip. */
  timeOn(day: number, minute: number): number;
}

const UTC: Zone = {
  dayAt: dayOf,
  minuteAt: (at) => Math.floor((at % DAY) / MINUTE),
  timeOn: (day, minute) => day * DAY + minute * MINUTE,
};

/** Luxon is loaded only once a server needs it. */
export async function loadZone(zone: string): Promise<Zone> {
  if (zone === 'UTC') return UTC;
  const { DateTime } = await import('luxon');
  const shifted = (at: number): number => at + DateTime.fromMillis(at, { zone }).offset * MINUTE;
  return {
    dayAt: (at) => UTC.dayAt(shifted(at)),
    minuteAt: (at) => UTC.minuteAt(shifted(at)),
    timeOn(day, minute) {
      const onTheWall = DateTime.fromMillis(UTC.timeOn(day, minute), { zone: 'utc' }).toObject();
      const times = DateTime.fromObject(onTheWall, { zone }).getPossibleOffsets();
      return Math.min(...times.map((time) => time.toMillis()));
    },
  };
}

export interface Day {
  readonly day: number;
  readonly ends_at: number;
}

/**
 * The day that it is, given the latest on which a word was drawn. That one keeps its end and never comes again,
 * whatever has become of the time zone.
 */
export function currentDay(zone: Zone, drawn: Day | undefined, now: number): Day {
  if (drawn && now < drawn.ends_at) return { day: drawn.day, ends_at: drawn.ends_at };
  const day = Math.max(zone.dayAt(now), drawn ? drawn.day + 1 : 0);
  return { day, ends_at: zone.timeOn(day + 1, 0) };
}

/** The days that a move to `zone` cuts short or skips. Only a move east has any. */
export function daysCutShort(today: Day, isDrawn: boolean, zone: Zone): number[] {
  const last = zone.dayAt(today.ends_at - 1);
  if (last <= today.day) return [];
  const first = isDrawn ? today.day + 1 : today.day;
  return Array.from({ length: last - first + 1 }, (_, later) => first + later);
}

export interface Streak {
  readonly streak: number | null;
  /** The latest day that counted. */
  readonly streak_day: number | null;
}

/** A streak's length on `day`: it stands until a whole day has been missed that is not `excused`. */
export function streakOn(
  day: number,
  { streak, streak_day: last }: Streak,
  excused: readonly number[],
): number {
  if (streak === null || last === null) return 0;
  const missed = day - last - 1 - excused.filter((other) => other > last && other < day).length;
  return missed > 0 ? 0 : streak;
}

/** The streak once `day` has counted, or undefined if it has already. */
export function extended(
  day: number,
  before: Streak,
  excused: readonly number[],
): { readonly streak: number; readonly streak_day: number } | undefined {
  if (before.streak_day !== null && before.streak_day >= day) return undefined;
  return { streak: streakOn(day, before, excused) + 1, streak_day: day };
}

export const dateOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);

const TIME = /^(\d{1,2})(?:[:.h]?(\d\d))?(?:h|uhr|([ap])\.?m\.?)?$/;

/** Minutes after midnight, from `9`, `09:30`, `9h30` or `9.30 pm`. */
export function parseTime(typed: string): number | undefined {
  const [, hours, minutes = '0', half] = TIME.exec(typed.toLowerCase().replace(/\s/g, '')) ?? [];
  const [hour, minute] = [Number(hours), Number(minutes)];
  const fits = half ? hour >= 1 && hour <= 12 : hour < 24;
  if (!fits || minute >= 60) return undefined;
  return (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute;
}

export const formatTime = (minute: number): string =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, '0')).join(':');
