// Turns what a member typed into the entry that it names, for every mode and in every language.
import { LANGUAGES, type Language } from '../../../core/language.js';
import type { Entry } from './pack.js';
import { isKnownWord, lettersIn, type Reading, readingsOf, readName, singularsOf } from './wording.js';

type Named = Pick<Entry, 'text' | 'into' | 'aliases' | 'near'>;

interface Name extends Reading {
  readonly entry: number;
  readonly text: string;
  readonly kind: 'own' | 'alias' | 'near';
  /** Known only for the own names of a pack that is translated. */
  readonly language: Language | undefined;
}

/** Names by their letters, without the article. */
type Index = ReadonlyMap<string, readonly Name[]>;

/** What tells two namesakes apart, as in "Mercury (planet)". The name is found with and without it. */
const NOTE = /(?<=\S) \([^()]*\)$/;

/** By the first entry's names, which a server's copy of a pack shares with the pack. */
const indexes = new WeakMap<object, { readonly entries: readonly Named[]; readonly index: Index }>();

function indexOf(entries: readonly Named[]): Index {
  const key = entries[0]?.into ?? entries;
  const known = indexes.get(key);
  const isSame = (other: Named, at: number): boolean => other.text === entries[at]?.text;
  if (
    known &&
    (known.entries === entries || (known.entries.length === entries.length && known.entries.every(isSame)))
  )
    return known.index;
  const index = new Map<string, Name[]>();
  for (const [entry, { text: own, into, aliases = [], near = [] }] of entries.entries()) {
    const add = (text: string, kind: Name['kind'], language?: Language): void => {
      for (const form of new Set([text, text.replace(NOTE, '')])) {
        const reading = readName(form);
        const letters = reading.words.join('');
        index.set(letters, [...(index.get(letters) ?? []), { ...reading, entry, text, kind, language }]);
      }
    };
    add(own, 'own', into && 'en');
    for (const language of LANGUAGES) if (into?.[language]) add(into[language], 'own', language);
    for (const alias of aliases) add(alias, 'alias');
    for (const thing of near) add(thing, 'near');
  }
  indexes.set(key, { entries, index });
  return index;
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

function spelledRight(index: Index, { words, written }: Reading): Found[] {
  const letters = words.join('');
  const plurals = LANGUAGES.flatMap((language) =>
    singularsOf(words, language)
      .flatMap((singular) => index.get(singular) ?? [])
      .filter((name) => mayBeIn(name, language)),
  );
  const found = [...foundAs('exact', index.get(letters)), ...foundAs('plural', plurals)];
  if (found.length > 0) return found;
  // What looked like an article may begin the name, and a name may be plural itself: "o ring", "a grape".
  return [...foundAs('exact', index.get(lettersIn(written))), ...foundAs('plural', index.get(`${letters}s`))];
}

/** One letter added, dropped or changed, or two swapped. */
function oneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (/\d/.test(a.charAt(same) + b.charAt(same))) return false;
  const [restA, restB] = [a.slice(same + 1), b.slice(same + 1)];
  const swapped = a[same] === restB[0] && b[same] === restA[0] && restA.slice(1) === restB.slice(1);
  return swapped || restA === restB || restA === b.slice(same) || restB === a.slice(same);
}

/** One letter's change turns a shorter word into another word too often: "lamb" and "lama". */
const SHORTEST_SLIP = 5;

function misspelled(index: Index, { words }: Reading): Found[] {
  const typed = words.join('');
  const names = [...index.keys()]
    .filter(
      (letters) => Math.max(letters.length, typed.length) >= SHORTEST_SLIP && oneSlipApart(letters, typed),
    )
    .flatMap((letters) => index.get(letters) ?? []);
  return names.length === 0 ? [] : foundAs(words.every(isKnownWord) ? 'part' : 'slip', names);
}

/** The names that hold the typed words, or else the longest that the typed words hold. */
function overlapping(index: Index, { words, article }: Reading): Found[] {
  const holds = (outer: readonly string[], inner: readonly string[]): boolean =>
    outer.some((_, start) => inner.every((word, at) => outer[start + at] === word));
  const names = [...index.values()].flat().filter(({ kind }) => kind !== 'near');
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
  const index = indexOf(entries);
  const readings = readingsOf(typed);
  const searches = [
    [spelledRight, readings],
    [misspelled, readings.toReversed()],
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
