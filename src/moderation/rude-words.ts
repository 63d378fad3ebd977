// The built-in list of rude words, which `npm run data:filter` writes.
import { readFile } from 'node:fs/promises';
import type { Language } from '../core/language.js';
import { packagePath } from '../core/paths.js';

export interface RudeWordsFile {
  /** Words and phrases, under the languages in which they pass. One with accents overrules its plain spelling. */
  readonly passingIn: Readonly<Record<string, readonly string[]>>;
  /** These are rude inside any word, unless as part of one of `harmlessRoots`. */
  readonly roots: readonly string[];
  readonly harmlessRoots: readonly string[];
  /** One of `heads` and then one of `nouns` make an insult, such as `dickweasel`, unless it is listed as harmless. */
  readonly heads: readonly string[];
  readonly nouns: readonly string[];
  /** The ordinary words among the pieces into which a listed word can be split. */
  readonly ordinary: readonly string[];
  /** The plain letter that each of these passes for. */
  readonly lookalikes: Readonly<Record<string, string>>;
}

/** The list as it applies in one channel. A verdict is true for blocked, false for harmless, or undefined. */
export interface RudeWords {
  /** The plain spelling under which a word is listed. */
  keyOf(typed: string): string;
  /** The verdict on exactly this word or phrase. */
  lists(key: string): boolean | undefined;
  /** The verdict on a word by its accents, or else its plain spelling, or else its parts. */
  blocks(typed: string, key: string): boolean | undefined;
  beginsPhrase(key: string): boolean;
  isOrdinary(key: string): boolean;
}

const PLAIN = /^[a-z]*$/i;

/** In lower case, without accents or invisible characters. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Cf}]/gu, '')
    .toLowerCase();

/** A word wholly in another script is left as it is: only among Latin letters is a Cyrillic `с` a disguise. */
export function plainSpelling(typed: string, lookalikes: RudeWordsFile['lookalikes']): string {
  if (PLAIN.test(typed)) return typed.toLowerCase();
  const word = folded(typed);
  return /\p{Script=Latin}/u.test(word) ? word.replace(/[^ -~]/gu, (sign) => lookalikes[sign] ?? sign) : word;
}

/** `son` and `son of` for `son of a`. */
const beginningsOf = (phrase: string): string[] =>
  Array.from(phrase.matchAll(/ /g), ({ index }) => phrase.slice(0, index));

async function readList() {
  const file: RudeWordsFile = JSON.parse(await readFile(packagePath('data/filter/words.json'), 'utf8'));
  const passingIn = new Map<string, string>();
  const beginnings = new Set<string>();
  for (const [languages, entries] of Object.entries(file.passingIn)) {
    for (const entry of entries) {
      passingIn.set(entry, languages);
      if (entry.includes(' ')) for (const beginning of beginningsOf(entry)) beginnings.add(beginning);
    }
  }
  const roots = new RegExp(file.roots.join('|'));
  const harmlessRoots = new RegExp(file.harmlessRoots.join('|'), 'g');
  const compound = new RegExp(`^(?:${file.heads.join('|')})(.{3,})`);
  const nouns = new Set(file.nouns);
  const hasRudePart = (key: string): boolean => {
    if (roots.test(key) && roots.test(key.replace(harmlessRoots, ' '))) return true;
    const rest = compound.exec(key)?.[1];
    return rest !== undefined && [/$/, /s$/, /ers?$/].some((ending) => nouns.has(rest.replace(ending, '')));
  };
  return {
    passingIn,
    beginnings,
    hasRudePart,
    ordinary: new Set(file.ordinary),
    lookalikes: file.lookalikes,
  };
}

let loaded: ReturnType<typeof readList> | undefined;

/** The list for a channel in `language`, on a server that lets `allowed` through. */
export async function loadRudeWords(language: Language, allowed: readonly string[]): Promise<RudeWords> {
  loaded ??= readList();
  const { passingIn, beginnings, hasRudePart, ordinary, lookalikes } = await loaded;
  const keyOf = (typed: string): string => plainSpelling(typed, lookalikes);
  const passed = new Set(
    allowed.map((entry) =>
      keyOf(entry)
        .replace(/[ '’.,_-]+/g, ' ')
        .trim(),
    ),
  );
  const passedBeginnings = new Set([...passed].flatMap(beginningsOf));
  const lists = (key: string): boolean | undefined => {
    if (passed.has(key)) return false;
    const languages = passingIn.get(key);
    return languages === undefined ? undefined : !languages.includes(language);
  };
  return {
    keyOf,
    lists,
    blocks: (typed, key) =>
      (PLAIN.test(typed) || passed.has(key) ? undefined : lists(typed.normalize().toLowerCase())) ??
      lists(key) ??
      (hasRudePart(key) || undefined),
    beginsPhrase: (key) => beginnings.has(key) || passedBeginnings.has(key),
    isOrdinary: (key) => ordinary.has(key),
  };
}
