import { readFileSync } from 'node:fs';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { loadZone } from '../../../src/commands/daily/calendar.js';
import { readWhen, startsOf } from '../../../src/commands/night/when.js';

const BERLIN = 'Europe/Berlin';
/** Wednesday 14 January, 13:00 in Berlin. */
const NOW = Date.UTC(2026, 0, 14, 12);

async function read(typed, language, now = NOW, repeats = false) {
  const zone = await loadZone(BERLIN);
  const { starts, sure } = startsOf(await readWhen(typed, language, zone, now), zone, now, repeats);
  return {
    sure,
    times: starts.map(({ at }) => DateTime.fromMillis(at, { zone: BERLIN }).toFormat('MM-dd HH:mm')),
  };
}

// Model-written. A line has the member's language, the text, and its start or `ask`.
const PHRASINGS = readFileSync(new URL('phrasings.tsv', import.meta.url), 'utf8')
  .trim()
  .split('\n');

test('what people type is read, or asked about', async () => {
  const wrong = [];
  for (const line of PHRASINGS) {
    const [language, typed, expected] = line.split('\t');
    const { sure, times } = await read(typed, language);
    if ((sure ? times[0] : 'ask') !== expected) wrong.push(`${line} -> ${sure ? '' : 'ask '}${times}`);
  }
  expect(wrong).toEqual([]);
});

test.each([
  ['friday at 8', ['01-16 20:00', '01-16 08:00']],
  ['next friday 8pm', ['01-16 20:00', '01-23 20:00']],
  ['11am', ['01-15 11:00']],
  ['wednesday 9am', ['01-21 09:00']],
  ['2/3 8pm', ['02-03 20:00', '03-02 20:00']],
  ['2h', ['01-14 15:00', '01-14 14:00']],
  ['jan 2 8pm', []],
  ['weekend 8pm', []],
  ['next week 8pm', []],
  ['friday 25:00', []],
  ['friday 8pm or saturday', []],
  ['not friday 8pm', []],
  ['thursday 23 january 8pm', []],
])('%s is offered as %j', async (typed, times) => {
  expect(await read(typed, 'en')).toEqual({ sure: false, times });
});

test('a member may write in another language than their app has', async () => {
  expect(await read('Freitag 20 Uhr', 'en')).toEqual({ sure: true, times: ['01-16 20:00'] });
  expect(await read('friday 8pm', 'fr')).toEqual({ sure: true, times: ['01-16 20:00'] });
  expect(await read('tomorrow 9 am', 'de')).toEqual({ sure: true, times: ['01-15 09:00'] });
});

test('what repeats begins the next time round, and a time is local across daylight saving', async () => {
  expect(await read('11am', 'en', NOW, true)).toEqual({ sure: true, times: ['01-15 11:00'] });
  expect(await read('monday 8pm', 'en', Date.UTC(2026, 2, 27))).toEqual({
    sure: true,
    times: ['03-30 20:00'],
  });
  expect(await read('friday night 1am', 'en')).toEqual({ sure: true, times: ['01-17 01:00'] });
  expect(await read('friday midnight', 'en')).toEqual({ sure: true, times: ['01-17 00:00'] });
});
