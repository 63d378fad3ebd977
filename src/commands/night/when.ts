// Reads when a night starts. A language's words are first put into English, from `data/night/words.json` and `Intl`.
// The time of day is then taken out, and chrono-node reads the rest as a day. Every word must be accounted for.
import { readFileSync } from 'node:fs';
import { LANGUAGES, type Language } from '../../core/language.js';
import { packagePath } from '../../core/paths.js';
import { DAY, HOUR, parseDuration, SECOND } from '../../core/time.js';
import type { Zone } from '../daily/calendar.js';
import type { FORMATS } from '../tournament/rules/state.js';

interface Words {
  /** For each language, patterns in the order that they are tried, each with its English. `#` is a number, kept as `$1`. */
  readonly when: Readonly<Record<Language, Readonly<Record<string, string>>>>;
  /** From one to twelve. */
  readonly numbers: Readonly<Record<Language, string>>;
  readonly programme: {
    readonly formats: Readonly<Record<(typeof FORMATS)[number], string[]>>;
    readonly fillers: string[];
  };
}

let words: Words | undefined;

export function nightWords(): Words {
  words ??= JSON.parse(readFileSync(packagePath('data/night/words.json'), 'utf8')) as Words;
  return words;
}

/** One thing that the text may mean: a wait, or a minute of a day on the wall's clock. */
export type Reading = { readonly waitMs: number } | { readonly day: number; readonly minute: number };

export interface When {
  /** The likeliest first. Some may be past. None if the text cannot be read. */
  readonly readings: readonly Reading[];
  /** Set if it names a day and no time. */
  readonly lacksTime?: boolean;
  /** For a text with no date in it: in how many days it comes round again. */
  readonly period?: 1 | 7;
  /** Set if it says so: "every Friday". */
  readonly repeats?: boolean;
}

const plain = (text: string): string =>
  text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replaceAll('ß', 'ss').replace(/[’`´]/g, "'");

/** Weekdays and months, long and short, each with its English. */
function calendarWords(language: Language): [string, string][] {
  const names = (unit: 'weekday' | 'month', dates: number[]): [string, string][] =>
    (['long', 'short'] as const).flatMap((length) => {
      const [own, english] = [language, 'en'].map(
        (locale, at) => new Intl.DateTimeFormat(locale, { [unit]: at ? 'long' : length, timeZone: 'UTC' }),
      ) as [Intl.DateTimeFormat, Intl.DateTimeFormat];
      return dates.map((date): [string, string] => [
        plain(own.format(date)).replace('.', ''),
        plain(english.format(date)),
      ]);
    });
  const count = (length: number, step: number): number[] => Array.from({ length }, (_, at) => at * step);
  return [...names('weekday', count(7, DAY)), ...names('month', count(12, 31 * DAY))];
}

type Rewrite = readonly [RegExp, string];

const rewrites = new Map<Language, readonly Rewrite[]>();

/** In order: numbers, the table as it is written, and then the calendar. */
function rewritesOf(language: Language): readonly Rewrite[] {
  const { when, numbers } = nightWords();
  const rewrite = (own: string, english: string): Rewrite => [
    new RegExp(`(?<![a-z])(?:${own.replaceAll('#', '(?<![\\d:.])(\\d+)')})(?![a-z])`, 'g'),
    english,
  ];
  const made = rewrites.get(language) ?? [
    ...numbers[language].split(' ').map((own, at) => rewrite(own, `${at + 1}`)),
    ...Object.entries(when[language]).map(([own, english]) => rewrite(own, ` ${english} `)),
    ...calendarWords(language).map(([own, english]) => rewrite(`${own}\\.?`, ` ${english} `)),
  ];
  rewrites.set(language, made);
  return made;
}

const tidy = (text: string): string => text.replace(/[\s,!?]+/g, ' ').trim();

/** `half past 8` and `quarter to 9` on the clock. `half to 9` is German's `halb 9`. */
const FRACTIONS = { 'half past': 30, 'quarter past': 15, 'quarter to': -15, 'half to': -30 } as const;

const inEnglish = (typed: string, language: Language): string =>
  rewritesOf(language)
    .reduce(
      (text, [own, english]) => tidy(text.replace(own, english)),
      tidy(plain(typed).replace(/(\d),(\d)/g, '$1.$2')),
    )
    .replace(
      /(half past|quarter past|quarter to|half to) (\d+)/,
      (_all, fraction: keyof typeof FRACTIONS, hour) => {
        const minutes = FRACTIONS[fraction];
        return `${minutes < 0 ? Number(hour) - 1 || 12 : hour}:${(60 + minutes) % 60}`;
      },
    );

const CLOCK = /(?<=^| )(at )?(\d\d?)(?:(?:[:.]| ?h ?|(?<=at \d+) |(?<=\d\d))(\d\d))?( ?h)?(?= |$)/g;
const PART_OF_DAY = /\b(am|pm|night)\b/g;

/** The minutes after midnight that a clock's reading may be. One after midnight at night belongs to the evening before. */
function minutesFor(hours: string, minutes: number, partOfDay: string | undefined): number[] {
  const hour = Number(hours);
  if (hour > 24 || minutes > 59 || (partOfDay === 'am' && hour > 12)) return [];
  const small = hour % 12;
  const isPlain = hour > 12 || (partOfDay === undefined && (hours.startsWith('0') || hour === 12));
  const unsaid = partOfDay === undefined ? [small + 12, small] : [];
  const said = { am: [small], pm: [small + 12], night: [small + (small < 5 ? 24 : 12)] }[partOfDay ?? ''];
  return (isPlain ? [hour] : (said ?? unsaid)).map((it) => it * 60 + minutes);
}

type Days = Pick<When, 'period'> & { readonly days: readonly number[] };

/** Gives a day of the month, as in "Friday the 23rd", the month in which it next comes. */
function withMonth(text: string, today: number): string {
  return text.replace(/^([a-z]+day )?(\d\d?)(?:st|nd|rd|th|\.)?$/, (whole, weekday = '', date) => {
    const coming = Array.from({ length: 62 }, (_, later) => new Date((today + later) * DAY));
    const found = coming.find((day) => day.getUTCDate() === Number(date));
    return found
      ? `${weekday}${date} ${found.toLocaleDateString('en', { month: 'long', timeZone: 'UTC' })}`
      : whole;
  });
}

/** The days that the whole of a text may mean. Only English has the month first in `1/2`. */
async function daysIn(text: string, language: Language, today: number): Promise<Days | undefined> {
  if (text === '') return { days: [today], period: 1 };
  // chrono-node would pick a day of any of these.
  if (/week(end|day)|^(this|next) (week|month|year)$/.test(text)) return undefined;
  const { casual, GB } = await import('chrono-node/en');
  const written = text
    .replace(/\b(\d\d?)\.(\d\d?)\b\.?(\d{2,4})?/, (_all, ...parts) =>
      parts.slice(0, 3).filter(Boolean).join('/'),
    )
    .replace(/(\d)\.(?= |$)/, '$1');
  const reference = { instant: new Date(today * DAY + 12 * HOUR), timezone: 0 };
  const found = (language === 'en' ? [casual, GB] : [GB])
    .flatMap((parser) => parser.parse(written, reference))
    .filter(({ text: read, start, end }) => read.trim() === written && !end && !start.isCertain('hour'))
    .map(({ start }) => start)
    .filter((start) => start.isCertain('day') || start.isCertain('weekday'));
  // A weekday that is named must be the date's.
  const days = found
    .filter((start) => !start.isCertain('weekday') || start.get('weekday') === start.date().getUTCDay())
    .map((start) => Math.floor(start.date().getTime() / DAY));
  const [first] = days;
  if (first === undefined) return undefined;
  if (found[0]?.isCertain('day') || /\b(last|past|week)\b/.test(text)) return { days };
  const coming = today + ((((first - today) % 7) + 7) % 7);
  if (!/\bnext\b/.test(text)) return { days: [coming], period: 7 };
  // To some, next Friday is the first to come. To others it is next week's.
  return { days: [coming === today ? today + 7 : coming, first] };
}

async function readEnglish(english: string, language: Language, today: number): Promise<When> {
  const [, after, bare] = /^in (.+)$|^(.+)$/.exec(english) ?? [];
  const seconds = english === 'now' ? 0 : parseDuration(after ?? bare ?? '');
  const waits = seconds === undefined ? [] : [{ waitMs: seconds * SECOND }];
  // 1am on Friday night is on Saturday.
  const partOfDay = /\bnight\b/.test(english) ? 'night' : english.match(PART_OF_DAY)?.[0];
  const repeats = /\bevery\b/.test(english);
  // The number before `pm` is on the clock.
  const text = tidy(
    english
      .replace(/(?<![\d:./]|\d )(\d\d?) (?=[ap]m\b)/, '$1 h ')
      .replace(PART_OF_DAY, ' ')
      .replace(/\bevery( day)?\b/g, ' '),
  );
  const clocks = [...text.matchAll(CLOCK)];
  // A bare number is the hour only if nothing else looks like one.
  const marked = clocks.filter(([whole]) => /[a-z:]/.test(whole));
  const dayIn = (rest: string): Promise<Days | undefined> => {
    const day = tidy(rest.replace(/\bat\b/g, ' '));
    return daysIn(marked.length > 0 ? withMonth(day, today) : day, language, today);
  };
  let when: When = { readings: [] };
  for (const clock of marked.length > 0 ? marked : clocks) {
    const [whole, , hours = '', minutes = 0] = clock;
    const found = await dayIn(`${text.slice(0, clock.index)} ${text.slice(clock.index + whole.length)}`);
    const readings = (found?.days ?? []).flatMap((day) =>
      minutesFor(hours, Number(minutes), partOfDay).map((minute) => ({
        day: day + Math.floor(minute / (24 * 60)),
        minute: minute % (24 * 60),
      })),
    );
    if (readings.length > 0)
      when = { readings: [...when.readings, ...readings], period: found?.period, repeats };
  }
  // `20h` is a time of day, and `2h` may be a wait as well.
  if (when.readings.length === 0 && waits.length > 0) return { readings: waits };
  if (when.readings.length === 0) return { ...when, lacksTime: (await dayIn(text)) !== undefined };
  return (seconds ?? DAY) * SECOND < 7 * HOUR ? { ...when, readings: [...waits, ...when.readings] } : when;
}

/** Reads a text in the member's language, or else in the first of the others that makes sense of it. */
export async function readWhen(typed: string, own: Language, zone: Zone, now: number): Promise<When> {
  let lacksTime = false;
  for (const language of new Set([own, ...LANGUAGES])) {
    const when = await readEnglish(inEnglish(typed, language), language, zone.dayAt(now));
    if (when.readings.length > 0) return when;
    lacksTime ||= when.lacksTime ?? false;
  }
  return { readings: [], lacksTime };
}

/** No night is planned further ahead. */
export const MOST_DAYS_AHEAD = 90;

export interface Start {
  readonly at: number;
  readonly day: number;
  readonly minute: number;
}

/**
 * The starts to choose from, and whether the only one may be taken without asking. A time that has passed gives way to
 * the next like it, which is `sure` only for what repeats.
 */
export function startsOf(
  { readings, period }: When,
  zone: Zone,
  now: number,
  repeats: boolean,
): { readonly starts: readonly Start[]; readonly sure: boolean; readonly past: boolean } {
  const startOf = (reading: Reading, later = 0): Start => {
    if ('day' in reading)
      return { ...reading, day: reading.day + later, at: zone.timeOn(reading.day + later, reading.minute) };
    const at = now + reading.waitMs;
    return { at, day: zone.dayAt(at), minute: zone.minuteAt(at) };
  };
  // The minute that is running has not passed.
  const isToCome = ({ at }: Start): boolean => at > now - 60 * SECOND;
  const all = readings.map((reading) => startOf(reading));
  const past = !all.some(isToCome);
  const rolls = period !== undefined && (past || repeats);
  const rolled = all.map((start) => (rolls && !isToCome(start) ? startOf(start, period) : start));
  const inRange = rolled.filter((start) => isToCome(start) && start.at < now + MOST_DAYS_AHEAD * DAY);
  const starts = inRange.filter(({ at }, index) => inRange.findIndex((other) => other.at === at) === index);
  return { starts, sure: starts.length === 1 && (repeats || !past), past: past && !(repeats && rolls) };
}
