import { expect, test } from 'vitest';
import { currentDay, loadZone, parseTime, streakOn } from '../../../src/commands/daily/calendar.js';
import { HOUR } from '../../../src/core/time.js';

test.each([
  ['Europe/Berlin', '2026-03-29T12:00Z', 23],
  ['Europe/Berlin', '2026-10-25T12:00Z', 25],
  // These two change their clocks at midnight.
  ['America/Santiago', '2026-09-06T15:00Z', 23],
  ['America/Havana', '2026-11-01T15:00Z', 25],
  ['Australia/Lord_Howe', '2026-10-04T00:00Z', 23.5],
])('in %s, the day of %s has %d hours', async (name, at, hours) => {
  const zone = await loadZone(name);
  const { day, ends_at: end } = currentDay(zone, undefined, Date.parse(at));
  const start = zone.timeOn(day, 0);
  expect((end - start) / HOUR).toBe(hours);
  expect([start - 1, start, end - 1, end].map(zone.dayAt)).toEqual([day - 1, day, day, day + 1]);
});

test.each([
  [10, [], 3],
  [11, [], 3],
  [12, [], 0],
  [12, [11], 3],
  [13, [11], 0],
  [12, [10, 12], 0],
])('on day %d, with %j excused, a streak of 3 up to day 10 is %d', (day, excused, length) => {
  expect(streakOn(day, { streak: 3, streak_day: 10 }, excused)).toBe(length);
});

test.each(
  Object.entries({
    9: 540,
    '09:05': 545,
    '0830': 510,
    '8h30': 510,
    '8 Uhr': 480,
    '9.30 PM': 1290,
    '12am': 0,
    '12pm': 720,
  }),
)('%s is minute %d', (typed, minute) => expect(parseTime(typed)).toBe(minute));

test.each(['', '24:00', '9:60', '13pm', '0am', '9:5', 'noon', '-1'])('"%s" is no time', (typed) => {
  expect(parseTime(typed)).toBeUndefined();
});
