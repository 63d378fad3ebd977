// Turns what a member typed into the entry that it names, for every mode and in every language.
import { LANGUAGES, type Language } from '../../../core/language.js';
import { fold } from './names.js';
import { atOnce, type Entry, type Steps } from './pack.js';
import { isKnownWord, lettersIn, type Reading, readingsOf, readName, singularsOf } from './wording.js';

type Named = Pick<Entry, 'text' | 'into' | 'aliases' | 'near'>;

interface Name extends Reading {
  readonly entry: number;
  readonly text: string;
  readonly kind: 'own' | 'alias' | 'near';
  /** Known only for the own names of a pack that is translated. */
  readonly language: Language | undefined;
}

interface Index {
  /** Every name but those of near things. */
  readonly names: readonly Name[];
  /** By their letters, without the article. */
  readonly byLetters: ReadonlyMap<string, readonly Name[]>;
}

/** What tells two namesakes apart, as in "Mercury (planet)". The name is found with and without it. */
const NOTE = /(?<=\S) \([^()]*\)$/;

const indexes = new WeakMap<readonly Named[], Index>();

function namesOf({ text: own, into, aliases = [], near = [] }: Named, entry: number): Name[] {
  const names: Name[] = [];
  const add = (text: string, kind: Name['kind'], language?: Language, form = text): void => {
    const { written, words, article } = readName(form);
    names.push({ written, words, article, entry, text, kind, language });
    if (NOTE.test(form)) add(text, kind, language, form.replace(NOTE, ''));
    else if (/[äöü]/.test(written))
      add(
        text,
        kind,
        language,
        written.replace(/[äöü]/g, (umlaut) => `${fold(umlaut)}e`),
      );
  };
  add(own, 'own', into && 'en');
  for (const language of LANGUAGES) if (into?.[language]) add(into[language], 'own', language);
  for (const alias of aliases) add(alias, 'alias');
  for (const thing of near) add(thing, 'near');
  return names;
}

/** Makes the index that `findEntry` would otherwise make at once. `entries` may add entries and other names to `base`. */
export function* indexNames(entries: readonly Named[], base: readonly Named[] = []): Steps<Index> {
  const inherited = indexes.get(base);
  const added: Name[] = [];
  for (const [at, entry] of entries.entries()) {
    const before = inherited && base[at];
    if (before && before.aliases === entry.aliases) continue;
    const isNew = ({ kind, text }: Name): boolean =>
      !before || (kind === 'alias' && !before.aliases?.includes(text));
    added.push(...namesOf(entry, at).filter(isNew));
    yield;
  }
  const index = inherited && added.length === 0 ? inherited : yield* withNames(inherited, added);
  indexes.set(entries, index);
  return index;
}

function* withNames(index: Index | undefined, added: readonly Name[]): Steps<Index> {
  const byLetters = new Map(index?.byLetters);
  for (const name of added) {
    const letters = name.words.join('');
    byLetters.set(letters, [...(byLetters.get(letters) ?? []), name]);
    yield;
  }
  return { names: [...(index?.names ?? []), ...added.filter(({ kind }) => kind !== 'near')], byLetters };
}

/**
 * The first three name the entry. A `part` only suggests it: a longer or shorter name, or another word that is
 * spelled almost alike. A `near` is another thing that the pack lists as like it.
 */
export type Likeness = 'exact' | 'plural' | 'slip' | 'part' | 'near';

interface Found {
  readonly name: Name;
  readonly likeness: Likeness;
}

const foundAs = (likeness: Likeness, names: readonly Name[] = []): Found[] =>
  names.map((name) => ({ name, likeness }));

/** German endings would make a crown of a crow, so a name of unknown language takes them only if it has a capital. */
const mayBeIn = ({ language, text }: Name, wanted: Language): boolean =>
  language ? language === wanted : wanted !== 'de' || /\p{Lu}/u.test(text);

function spelledRight({ byLetters }: Index, { words, written }: Reading): Found[] {
  const letters = words.join('');
  const plurals = LANGUAGES.flatMap((language) =>
    singularsOf(words, language)
      .flatMap((singular) => byLetters.get(singular) ?? [])
      .filter((name) => mayBeIn(name, language)),
  );
  const found = [...foundAs('exact', byLetters.get(letters)), ...foundAs('plural', plurals)];
  if (found.length > 0) return found;
  // What looked like an article may begin the name, and a name may be plural itself: "o ring", "a grape".
  return [
    ...foundAs('exact', byLetters.get(lettersIn(written))),
    ...foundAs('plural', byLetters.get(`${letters}s`)),
  ];
}

/** One letter added, dropped or changed, or two swapped. */
export function oneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (/\d/.test(a.charAt(same) + b.charAt(same))) return false;
  const [restA, restB] = [a.slice(same + 1), b.slice(same + 1)];
  const swapped = a[same] === restB[0] && b[same] === restA[0] && restA.slice(1) === restB.slice(1);
  return swapped || restA === restB || restA === b.slice(same) || restB === a.slice(same);
}

/** One letter's change turns a shorter word into another word too often: "lamb" and "lama". */
export const SHORTEST_SLIP = 5;

function misspelled({ byLetters }: Index, { words }: Reading): Found[] {
  const typed = words.join('');
  const names = [...byLetters.keys()]
    .filter(
      (letters) => Math.max(letters.length, typed.length) >= SHORTEST_SLIP && oneSlipApart(letters, typed),
    )
    .flatMap((letters) => byLetters.get(letters) ?? []);
  return names.length === 0 ? [] : foundAs(words.every(isKnownWord) ? 'part' : 'slip', names);
}

/** The names that hold the typed words, or else the longest that the typed words hold. */
function overlapping({ names }: Index, { words, article }: Reading): Found[] {
  const holds = (outer: readonly string[], inner: readonly string[]): boolean =>
    outer.some((_, start) => inner.every((word, at) => outer[start + at] === word));
  const isWord = article.length > 0 || words.join('').length > 2;
  const longer = isWord ? names.filter((name) => holds(name.words, words)) : [];
  if (longer.length > 0) return foundAs('part', longer);
  const shorter = names.filter((name) => holds(words, name.words));
  const size = (name: Name): number => name.words.join('').length;
  const longest = Math.max(...shorter.map(size));
  return foundAs(
    'part',
    shorter.filter((name) => size(name) === longest),
  );
}

/** What makes one name likelier than another, the weightiest first. */
function preferences(
  typed: string,
  reading: Reading,
  board: Language | undefined,
): ((found: Found) => boolean)[] {
  const { written, article, leadIn } = reading;
  const isIn = ({ language }: Name, wanted: readonly (Language | undefined)[]): boolean =>
    language === undefined || wanted.every((one) => one === undefined) || wanted.includes(language);
  return [
    ({ name }) => article.length > 0 && name.kind === 'own' && name.written === written,
    ({ name }) => article.length > 0 && name.kind === 'own' && fold(name.written) === fold(written),
    ({ name }) => isIn(name, article),
    ({ name }) => isIn(name, [leadIn]),
    ({ name }) => isIn(name, [board]),
    ({ likeness }) => likeness === 'exact',
    ({ name }) => name.kind !== 'near',
    // After another article than its own, an entry's name is no likelier than another entry's other name.
    ({ name }) => article.length === 0 && name.kind === 'own',
    ({ name }) => name.written === written,
    ({ name }) => name.kind === 'own' && name.written === written && typed.includes(name.text),
  ];
}

export interface Match {
  /** Several when the words name each of them equally well. */
  readonly entries: readonly [number, ...number[]];
  readonly likeness: Likeness;
}

/** What `typed` names, as a bare name or in a sentence. `board` is the language to prefer where the words leave it open. */
export function findEntry(entries: readonly Named[], typed: string, board?: Language): Match | undefined {
  const index = indexes.get(entries) ?? atOnce(indexNames(entries));
  const readings = readingsOf(typed);
  const searches = [
    [spelledRight, readings],
    [misspelled, readings.slice(-2).toReversed()],
    [overlapping, readings.slice(-1)],
  ] as const;
  for (const [search, tried] of searches) {
    for (const reading of tried) {
      const [best, ...level] = preferences(typed, reading, board).reduce(
        (found, isPreferred) => (found.some(isPreferred) ? found.filter(isPreferred) : found),
        search(index, reading),
      );
      if (!best) continue;
      const others = new Set(
        level.map(({ name }) => name.entry).filter((entry) => entry !== best.name.entry),
      );
      return {
        entries: [best.name.entry, ...others],
        likeness: best.name.kind === 'near' ? 'near' : best.likeness,
      };
    }
  }
  return undefined;
}

/** The entries that `typed` names outright: by a name, its plural, or with one slip. */
export function entriesNamed(entries: readonly Named[], typed: string): readonly number[] {
  const match = findEntry(entries, typed);
  return !match || match.likeness === 'part' || match.likeness === 'near' ? [] : match.entries;
}
