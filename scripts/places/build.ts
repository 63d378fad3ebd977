// Builds data/places/places.json: the cities, regions, countries and named times by which a time zone is found.
import { readFileSync, writeFileSync } from 'node:fs';
import { rawTimeZones } from '@vvo/tzdb';
import cityTimezones from 'city-timezones';
import { IANAZone } from 'luxon';
import { LANGUAGES } from '../../src/core/language.js';
import { packagePath } from '../../src/core/paths.js';
import { type Place, searchable } from '../../src/text/time-zones.js';

/** A smaller town would only get in the way of a larger place. */
const SMALLEST_TOWN = 50_000;
/** For the cities that name a zone, and those that tzdb lists, where the other table lacks them. */
const UNKNOWN_PEOPLE = 100_000;
const SEASONS = [Date.UTC(2026, 0, 15), Date.UTC(2026, 6, 15)];
const CHANGE_DAYS = [Date.UTC(2026, 2, 20), Date.UTC(2026, 3, 10), Date.UTC(2026, 9, 28)];

// Node 20.19 does not know the newest zones.
const zones = rawTimeZones.filter(({ name }) => IANAZone.isValidZone(name) && name !== 'America/Coyhaique');

/** tzdb groups the zones of a country that keep the same time today. */
const mainZone = (id: string): string | undefined =>
  (zones.find(({ name }) => name === id) ?? zones.find(({ group }) => group.includes(id)))?.name;

const cities = cityTimezones.cityMapping.flatMap((city) => {
  const zone = zones.find(({ name }) => name === mainZone(city.timezone));
  // A zone of another country is a mistake in the table.
  return zone && zone.countryCode === city.iso2
    ? [{ ...city, zone: zone.name, country: zone.countryCode }]
    : [];
});

const peopleOf = (some: typeof cities): number => Math.round(some.reduce((sum, { pop }) => sum + pop, 0));

const byPeople = (ids: readonly string[], among = cities): string[] =>
  [...new Set(ids)]
    .map((id) => ({ id, people: peopleOf(among.filter(({ zone }) => zone === id)) }))
    .sort((one, other) => other.people - one.people)
    .map(({ id }) => id);

function grouped<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const key of new Set(keysOf(item))) groups.set(key, [...(groups.get(key) ?? []), item]);
  return groups;
}

const countryCities = grouped(cities, ({ country }) => [country]);

const countries: Place[] = [...grouped(zones, ({ countryCode }) => [countryCode])].map(([country, own]) => ({
  names: [
    ...(['long', 'short'] as const).flatMap((style) =>
      LANGUAGES.map(
        (language) => new Intl.DisplayNames(language, { type: 'region', style }).of(country) ?? '',
      ),
    ),
    own[0]?.countryName ?? '',
  ],
  country,
  isCountry: true,
  people: Math.max(UNKNOWN_PEOPLE, peopleOf(countryCities.get(country) ?? [])),
  zones: byPeople(own.map(({ name }) => name)),
}));

const towns: Place[] = cities
  .filter(({ pop }) => pop >= SMALLEST_TOWN)
  .map(({ city, city_ascii, province, state_ansi, country, pop, zone }) => ({
    names: [city.replace(/\s+/g, ' '), city_ascii],
    country,
    within: [province, state_ansi].filter(Boolean),
    people: Math.round(pop),
    zones: [zone],
  }));

for (const { name: zone, group, mainCities, countryCode: country } of zones) {
  const ownCities = group
    .filter(
      (id) =>
        /^(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)\//.test(id) && mainZone(id) === zone,
    )
    .map((id) => id.replace(/.*\//, '').replaceAll('_', ' '));
  for (const name of [...ownCities, ...mainCities].filter(Boolean)) {
    const isKnown = towns.some(
      (town) => town.zones[0] === zone && town.names.some((other) => searchable(other) === searchable(name)),
    );
    const listed = countryCities.get(country)?.find(({ city }) => searchable(city) === searchable(name));
    const people = Math.round(Math.min(listed?.pop ?? UNKNOWN_PEOPLE, UNKNOWN_PEOPLE));
    if (!isKnown) towns.push({ names: [name], country, people, zones: [zone] });
  }
}

const regions: Place[] = [
  ...grouped(cities, ({ country, province }) => (province ? [`${country}${province}`] : [])),
]
  .map(([key, own]) => ({
    names: [key.slice(2)],
    country: key.slice(0, 2),
    people: peopleOf(own),
    zones: byPeople(
      own.map(({ zone }) => zone),
      own,
    ),
  }))
  .filter(({ people }) => people >= SMALLEST_TOWN)
  // The city of that name is the likelier meaning.
  .filter(
    ({ names: [name = ''], country, zones: [zone] }) =>
      !towns.some(
        (town) =>
          town.country === country &&
          town.zones[0] === zone &&
          searchable(town.names[0] ?? '') === searchable(name),
      ),
  );

/** `Pacific Time`, `hora del Pacífico`, `PST`, `UTC-8`. */
function timeNames({
  name: timeZone,
  alternativeName,
  abbreviation,
  dstAbbreviation,
}: (typeof zones)[number]): string[] {
  const spoken = LANGUAGES.flatMap((language) =>
    (['longGeneric', 'long', 'short'] as const).flatMap((timeZoneName) => {
      const format = new Intl.DateTimeFormat(language, { timeZone, timeZoneName });
      return SEASONS.map(
        (at) => format.formatToParts(at).find(({ type }) => type === 'timeZoneName')?.value ?? '',
      );
    }),
  );
  const offsets = SEASONS.map((at) => `UTC${IANAZone.create(timeZone).formatOffset(at, 'narrow')}`);
  const bare = /^(Eastern|Central|Mountain|Pacific|Atlantic) Time$/.exec(alternativeName)?.[1] ?? '';
  const words = [alternativeName, bare, abbreviation, dstAbbreviation ?? '', ...spoken];
  return [...words.filter((word) => /^(?!UTC)\D+$/.test(word)), ...offsets];
}

const clockOf = (zone: string): string =>
  [...SEASONS, ...CHANGE_DAYS].map((at) => IANAZone.create(zone).offset(at)).join();

/** Of the zones that keep one clock, only the most populous is offered. */
const namedTimes = [
  ...grouped(
    zones.filter(({ countryCode }) => countryCode !== 'AQ'),
    timeNames,
  ),
].map(([name, own]) => ({
  name,
  zones: byPeople(own.map(({ name }) => name)).filter(
    (zone, at, all) => all.findIndex((other) => clockOf(other) === clockOf(zone)) === at,
  ),
}));

const times: Place[] = [...grouped(namedTimes, ({ zones }) => [zones.join()])].map(([ids, own]) => ({
  names: own.map(({ name }) => name),
  people: peopleOf(cities.filter(({ zone }) => ids.split(',').includes(zone))),
  zones: ids.split(','),
}));

const places = [...countries, ...towns, ...regions, ...times].sort((one, other) => other.people - one.people);

const otherNames = new Map<Place, string[]>();
for (const line of readFileSync(packagePath('scripts/places/other-names.txt'), 'utf8').split('\n')) {
  if (line === '' || line.startsWith('#')) continue;
  const [country, name = '', ...others] = line.split('|');
  const place = places.find(
    (place) => place.country === country && place.names.some((own) => searchable(own) === searchable(name)),
  );
  if (!place) throw new Error(`No place is called ${name} in ${country}`);
  otherNames.set(place, others);
}

const lines = places.map((place) => {
  const names = [...place.names, ...(otherNames.get(place) ?? [])];
  const distinct = names.filter(
    (name, at) => name && names.findIndex((other) => searchable(other) === searchable(name)) === at,
  );
  return JSON.stringify({ ...place, names: distinct });
});
writeFileSync(packagePath('data/places/places.json'), `[\n${lines.join(',\n')}\n]\n`);
