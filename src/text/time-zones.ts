// Finds the time zone that a member means by a city, a region, a country, a named time, an offset or a zone's id.
import { readFileSync } from 'node:fs';
import type { Language } from '../core/language.js';
import { packagePath } from '../core/paths.js';
import type { Choice } from '../core/screen.js';

/** A line of `data/places/places.json`, which has the most populous first. */
export interface Place {
  readonly names: readonly string[];
  /** Its country's code. A named time, such as `CET` or `UTC+2`, has none. */
  readonly country?: string;
  readonly isCountry?: true;
  /** The region that a town is in. */
  readonly within?: readonly string[];
  readonly people: number;
  /** The most populous first. */
  readonly zones: readonly string[];
}

/** One name of a place. */
interface Name {
  readonly name: string;
  readonly key: string;
  readonly place: Place;
}

export interface FoundZones {
  /** Set when the text has one reasonable reading. */
  readonly zone?: string;
  /** The likeliest first, each with a zone's id as its value. Empty when the text names no place. */
  readonly choices: readonly Choice[];
}

/** London is in England, though a town in Ontario has the name. */
const TIMES_SMALLER_TO_IGNORE = 20;
const MOST_CHOICES = 25;
const SHORTEST_WITH_SLIP = 5;
const SEPARATOR = ' · ';

const UTC: Name = { name: 'UTC', key: 'utc', place: { names: ['UTC'], people: 0, zones: ['UTC'] } };

/** Without case, accents and gaps, and with an offset written in one way: `GMT +02:00` is `utc+2`. */
export function searchable(text: string): string {
  const plain = text
    .normalize('NFD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/\s/g, '')
    .replace(/[−–]/g, '-');
  const [, sign, hours, minutes = '00'] = /^(?:utc|gmt)?([+-])(\d\d??)[:.]?(\d\d)?$/.exec(plain) ?? [];
  if (sign) return `utc${sign}${Number(hours)}${minutes === '00' ? '' : `:${minutes}`}`;
  return plain.replace(/[^\p{L}\d]/gu, '');
}

let loaded: readonly Name[] | undefined;

function allNames(): readonly Name[] {
  loaded ??= (JSON.parse(readFileSync(packagePath('data/places/places.json'), 'utf8')) as Place[]).flatMap(
    (place) => place.names.map((name) => ({ name, key: searchable(name), place })),
  );
  return loaded;
}

/** `UTC`, or an id such as `Europe/Berlin`, in any case. Not `Etc/GMT+2`, which is two hours west. */
function zoneWithId(typed: string): string | undefined {
  const id = typed.trim().replaceAll(' ', '_');
  if (!/^(utc$|(?!etc)[a-z]+\/)/i.test(id)) return undefined;
  const listed = allNames().flatMap(({ place }) => place.zones);
  try {
    // Node calls some zones by their cities' former names.
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: id }).resolvedOptions();
    return listed.find((zone) => zone.toLowerCase() === id.toLowerCase()) ?? timeZone;
  } catch {
    return undefined;
  }
}

/** The places of that name, which may be followed by their region or country: `Portland, Oregon`. */
function named(wanted: string): Name[] {
  const exact = allNames().filter(({ key }) => key === wanted);
  if (exact.length > 0) return exact;
  return allNames().filter(({ key, place: { country, within = [] } }) => {
    if (country === undefined || !wanted.startsWith(key)) return false;
    const countryNames = allNames().filter(({ place }) => place.isCountry && place.country === country);
    const regions = ['', ...within.map(searchable)];
    const countries = ['', searchable(country), ...countryNames.map((name) => name.key)];
    return regions.some((region) => countries.some((last) => key + region + last === wanted));
  });
}

/** One letter missing, added or wrong, or two swapped. */
function isSlipFor(typed: string, key: string): boolean {
  if (typed.length < SHORTEST_WITH_SLIP || Math.abs(typed.length - key.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === key[at]) at++;
  const [one, other] = [typed.slice(at), key.slice(at)];
  const swapped = one.charAt(1) + one.charAt(0) + one.slice(2);
  return (
    one.slice(1) === other || one === other.slice(1) || one.slice(1) === other.slice(1) || swapped === other
  );
}

/** Names that the text begins or misspells, or else those among its words, the longest first: `I live in New York`. */
function resembling(typed: string): Name[] {
  const wanted = searchable(typed);
  const near = [
    ...allNames().filter(({ key, place }) => key.startsWith(wanted) && (wanted !== '' || place.within)),
    ...allNames().filter(({ key, place }) => place.country && isSlipFor(wanted, key)),
  ];
  if (near.length > 0) return near;
  const words = typed.split(/[\s,/()]+/);
  const runs = new Set(
    words.flatMap((_, at) => [1, 2, 3, 4].map((length) => searchable(words.slice(at, at + length).join('')))),
  );
  return allNames()
    .filter(({ key }) => key.length > 2 && runs.has(key))
    .sort((one, other) => other.key.length - one.key.length);
}

/** A choice for each zone, under the first name that leads to it: `Mumbai, India · Asia/Kolkata`. */
function choicesOf(names: readonly Name[], language: Language): Choice[] {
  const countries = new Intl.DisplayNames(language, { type: 'region' });
  const choices = new Map<string, Choice>();
  for (const { name, place } of names) {
    if (choices.size >= MOST_CHOICES) break;
    const country = place.country && countries.of(place.country);
    const where = place.isCountry ? country : [name, country].filter(Boolean).join(', ');
    for (const zone of place.zones.filter((zone) => !choices.has(zone))) {
      const label = [...new Set([where, zone.replaceAll('_', ' ')])].join(SEPARATOR);
      choices.set(zone, { value: zone, label });
    }
  }
  return [...choices.values()].slice(0, MOST_CHOICES);
}

/** Takes a choice's whole label too, which is what Discord sends once a member has edited or pasted it. */
export function findZones(typed: string, language: Language): FoundZones {
  const id = zoneWithId(typed.split(SEPARATOR).at(-1) ?? '');
  if (id) return { zone: id, choices: [{ value: id, label: id.replaceAll('_', ' ') }] };
  if (searchable(typed) === '') return { choices: [] };
  const exact = named(searchable(typed));
  if (exact.length === 0) return { choices: choicesOf(resembling(typed), language) };
  const least = (exact[0]?.place.people ?? 0) / TIMES_SMALLER_TO_IGNORE;
  const likely = exact.filter(({ place }) => place.isCountry || place.people >= least);
  const [zone, other] = new Set(likely.flatMap(({ place }) => place.zones));
  return { zone: other ? undefined : zone, choices: choicesOf(exact, language) };
}

/** What to offer while a member types: what the text means already, and then what it may become. */
export function suggestZones(typed: string, language: Language): Choice[] {
  const wanted = searchable(typed);
  const { zone, choices } = findZones(typed, language);
  if (zone && typed.includes('/')) return [...choices];
  const ids = typed.includes('/')
    ? allNames().filter(
        ({ place }) => place.within && place.zones.some((id) => searchable(id).startsWith(wanted)),
      )
    : [];
  return choicesOf(
    [...(UTC.key.startsWith(wanted) ? [UTC] : []), ...named(wanted), ...ids, ...resembling(typed)],
    language,
  );
}
