import { expect, test } from 'vitest';
import { findZones, suggestZones } from '../../src/text/time-zones.js';

const valuesOf = (choices) => choices.map(({ value }) => value);

test.each([
  ['UTC', ['utc']],
  ['Asia/Kolkata', ['Mumbai', 'india', 'Indien', 'Inde', 'Bombaim', 'asia/kolkata', 'GMT +05:30']],
  ['Asia/Shanghai', ['Beijing', 'Pekín', 'Pequim', 'Peking', 'pékin']],
  ['America/Los_Angeles', ['San Francisco', 'Seattle', 'Portland, Oregon', 'pacific time', 'Kalifornien']],
  ['America/New_York', [' new york ', 'Nueva York', 'portland me', 'America/New York', 'Boston']],
  ['Europe/Berlin', ['München', 'Munique', 'Alemania', 'Berlin, Deutschland · Europe/Berlin']],
  ['Europe/London', ['London', 'Londres', 'UK', 'Écosse']],
  ['Europe/Madrid', ['Córdoba, España', 'Barcelona Spain']],
  ['America/Sao_Paulo', ['São Paulo', 'Recife']],
  ['America/Argentina/Buenos_Aires', ['America/Argentina/Buenos_Aires', 'Argentine']],
])('%s is the one reading of %j', (zone, names) => {
  expect(names.map((name) => findZones(name, 'en').zone)).toEqual(names.map(() => zone));
});

test.each([
  ['Portland', ['America/Los_Angeles', 'America/New_York']],
  ['Georgia', ['America/New_York', 'Asia/Tbilisi']],
  ['España', ['Europe/Madrid', 'Atlantic/Canary']],
  ['États-Unis', ['America/New_York', 'America/Chicago']],
  ['IST', ['Asia/Kolkata', 'Asia/Jerusalem']],
  ['UTC-3', ['America/Sao_Paulo']],
  ['Mumbia', ['Asia/Kolkata']],
  ['I live in New York', ['America/New_York']],
  ['Asia/Mumbai', ['Asia/Kolkata']],
])('"%s" is asked about, with %j first', (typed, first) => {
  const { zone, choices } = findZones(typed, 'en');
  expect([zone, valuesOf(choices).slice(0, first.length)]).toEqual([undefined, first]);
});

test.each(['', ' ', '🙂', 'Europe', 'xyzzy', 'UTC+99'])('"%s" names no place', (typed) => {
  expect(findZones(typed, 'en')).toEqual({ choices: [] });
});

test('suggestions lead with the likeliest, and each is taken as itself by value or by label', () => {
  expect(suggestZones('india', 'de')[0]).toEqual({ value: 'Asia/Kolkata', label: 'Indien · Asia/Kolkata' });
  expect(valuesOf(suggestZones('Europe/Ber', 'en'))).toEqual(['Europe/Berlin']);
  const choices = ['', 'ky', 'usa'].flatMap((typed) => suggestZones(typed, 'fr'));
  expect(choices.length).toBeGreaterThan(35);
  for (const { value, label } of choices) {
    expect([value, label].map((typed) => findZones(typed, 'fr').zone)).toEqual([value, value]);
  }
});
