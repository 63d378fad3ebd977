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
  /** A head and a noun make an insult, as in `dickweasel`. So do a noun or quality and a tail, as in `horsedick`. */
  readonly heads: readonly string[];
  readonly nouns: readonly string[];
  readonly qualities: readonly string[];
  readonly tails: readonly string[];
  /** How the rude English words sound, and the roots among them, by `soundOf`. */
  readonly sounds: readonly string[];
  readonly soundRoots: readonly string[];
  /** Real words and names that would be taken for such a compound or sound. */
  readonly innocent: readonly string[];
  /** A word passes in a text that has one of its companions: `cock` with `hen`. */
  readonly companions: Readonly<Record<string, readonly string[]>>;
  /** With capitals, one of these and a surname are a person. Any word but `notSurnames` may be a surname. */
  readonly firstNames: readonly string[];
  readonly notSurnames: readonly string[];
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
  beginsWithName(text: string): boolean;
  companionsOf(key: string): readonly string[] | undefined;
}

const PLAIN = /^[a-z]*$/i;
const LONGEST_HEARD = 30;
const ENDINGS = [/$/, /s$/, /(?:ers?|ed|ing)$/, /(?<=e)(?:rs?|d)$/];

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

/** Applied in order. Capitals stand for sounds that later rules must leave alone. */
const BY_EAR: readonly (readonly [RegExp, string])[] = [
  [/a[sz]{2,}|ar+se/g, 'AS'],
  [/ph/g, 'f'],
  [/t?ch/g, 'C'],
  [/c(?=[eiy])|z/g, 's'],
  [/[cq]/g, 'k'],
  [/x/g, 'ks'],
  [/wh/g, 'w'],
  [/(?<=[^aeiou])v(?=[^aeiouy])/g, 'u'],
  [/(?<=...)h?ead/g, 'hed'],
  [/(?:e[ey]|ie)(?=s*$)|y/g, 'i'],
  [/(.)\1+/g, '$1'],
  [/(?<=...)(?:[aeiou]r|[au]h)(?=s?$)/g, 'a'],
  [/(?<=...)ing$/g, 'in'],
  [/(?<=[aeiouA][^aeiou]+)[aeiou](?=[^aeiou])/g, 'a'],
];

/** One spelling for those that English reads alike, such as `cocksucker` and `koksukkah`. */
export const soundOf = (key: string): string =>
  BY_EAR.reduce((word, [letters, sound]) => word.replace(letters, sound), key);

/** Tests for words that are not listed. The build runs them over dictionaries to find the `innocent`. */
export function guessesFrom(
  parts: Pick<RudeWordsFile, 'heads' | 'nouns' | 'qualities' | 'tails' | 'sounds' | 'soundRoots'>,
) {
  const headed = new RegExp(`^(?:${parts.heads.join('|')})(.{3,})`);
  const tailed = new RegExp(`^(.{3,}?)(?:${parts.tails.join('|')})$`);
  const seconds = new Set([...parts.nouns, ...parts.tails]);
  const firsts = new Set([...parts.nouns, ...parts.qualities]);
  const sounds = new Set(parts.sounds);
  const soundRoots = new RegExp(parts.soundRoots.join('|'));
  return {
    isCompound(key: string): boolean {
      const rest = headed.exec(key)?.[1];
      if (rest && ENDINGS.some((ending) => seconds.has(rest.replace(ending, '')))) return true;
      return firsts.has(tailed.exec(key)?.[1] ?? '');
    },
    soundsRude(key: string): boolean {
      if (key.length > LONGEST_HEARD) return false;
      const sound = soundOf(key);
      return sounds.has(sound) || soundRoots.test(sound);
    },
  };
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
  return {
    ...guessesFrom(file),
    passingIn,
    beginnings,
    hasRoot: (key: string): boolean => roots.test(key) && roots.test(key.replace(harmlessRoots, ' ')),
    hasHarmlessRoot: (key: string): boolean => key.search(harmlessRoots) >= 0,
    innocent: new Set(file.innocent),
    ordinary: new Set(file.ordinary),
    fullName: new RegExp(
      `^(?:${file.firstNames.join('|')}) (?:\\p{Lu}\\.? )?(\\p{Lu}[\\p{L}'’]*\\p{Ll})`,
      'u',
    ),
    notSurnames: new Set(file.notSurnames),
    companions: new Map(Object.entries(file.companions)),
    lookalikes: file.lookalikes,
  };
}

let loaded: ReturnType<typeof readList> | undefined;

/** The list for a channel in `language`, on a server that lets `allowed` through. */
export async function loadRudeWords(language: Language, allowed: readonly string[]): Promise<RudeWords> {
  loaded ??= readList();
  const list = await loaded;
  const { passingIn, beginnings, ordinary, lookalikes } = list;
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
  // Other languages spell sounds otherwise, so only English channels go by ear.
  const seemsRude = (key: string): boolean =>
    list.isCompound(key) || (language === 'en' && list.soundsRude(key) && !list.hasHarmlessRoot(key));
  return {
    keyOf,
    lists,
    blocks: (typed, key) =>
      (PLAIN.test(typed) || passed.has(key) ? undefined : lists(typed.normalize().toLowerCase())) ??
      lists(key) ??
      (list.hasRoot(key) || (!list.innocent.has(key) && seemsRude(key)) || undefined),
    beginsPhrase: (key) => beginnings.has(key) || passedBeginnings.has(key),
    isOrdinary: (key) => ordinary.has(key),
    beginsWithName(text) {
      const [, surname] = list.fullName.exec(text) ?? [];
      return surname !== undefined && !list.notSurnames.has(keyOf(surname));
    },
    companionsOf: (key) => list.companions.get(key),
  };
}
