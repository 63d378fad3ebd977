// Writes data/filter/words.json, and prints what the dictionaries decided, for review.
import { writeFileSync } from 'node:fs';
import { LANGUAGES, type Language } from '../../src/core/language.js';
import { packagePath } from '../../src/core/paths.js';
import { guessesFrom, plainSpelling, type RudeWordsFile, soundOf } from '../../src/moderation/rude-words.js';
import {
  commonSurnames,
  commonWords,
  concreteNouns,
  dictionaryStems,
  englishWords,
  expand,
  loadDictionary,
  namesOfPeople,
  namesOfThings,
  publicEntries,
  readLookalikes,
  readSection,
  type Section,
  wikipediaWords,
} from './sources.js';

/** A public list's entry that is shorter is too often an abbreviation or a name. */
const SHORTEST_PUBLIC = 6;
const SHORTEST_RESPELLED = 5;
const BY_EAR: Readonly<Record<string, string>> = {
  ck: '{ck|k|kk}',
  c: '{c|k}',
  f: '{f|ph}',
  er: '{er|a}',
  ing: '{ing|in}',
  head: '{head|ed}',
  s: '{s|z}',
};
const ACCENTED: Readonly<Record<string, string>> = {
  a: 'áàâãä',
  e: 'éèê',
  i: 'íî',
  o: 'óôõö',
  u: 'úûü',
  c: 'ç',
  n: 'ñ',
};
/** Longer words hardly ever differ by accents alone. */
const LONGEST_WITH_TWIN = 8;
/** A root is listed as a word too, with these endings, so that it is found when split: `fu cking`. */
const ROOT_ENDINGS = { en: '{|s|ed|er|ing}', es: '{|a|as}', 'pt-BR': '{|o|a}', de: '{|e|en}', fr: '{|e|s}' };
/** A shorter sound is too near to names and abbreviations. So is one under `SHORTEST_SHARED` that a real word has. */
const SHORTEST_SOUND = 4;
const SHORTEST_SHARED = 5;
const BLOCKED = ['blocked', 'blocked here only', 'blocked in spite of dictionaries'] as const;

const lookalikes = readLookalikes();
const keyOf = (word: string): string => plainSpelling(word, lookalikes);
const sorted = (words: Iterable<string>): string[] => [...new Set(words)].sort();
const inAll = (section: Section): string[] => LANGUAGES.flatMap((language) => readSection(language, section));

const dictionaries = new Map<Language, (word: string) => boolean>();
for (const language of LANGUAGES) dictionaries.set(language, await loadDictionary(language));
const everyday = new Map(LANGUAGES.map((language) => [language, readSection(language, 'everyday')]));
const knows = (language: Language, word: string): boolean =>
  Boolean(everyday.get(language)?.includes(word) || dictionaries.get(language)?.(word));
const isWord = (word: string): boolean => LANGUAGES.some((language) => knows(language, word));
const common = new Set(LANGUAGES.flatMap(commonWords).map(keyOf));
const declined = new Set(inAll('not taken over'));
const people = new Set(namesOfPeople().map(keyOf));

const withOneAccent = (word: string): string[] =>
  [...word].flatMap((letter, at) =>
    [...(ACCENTED[letter] ?? '')].map((accented) => word.slice(0, at) + accented + word.slice(at + 1)),
  );

/** The spellings that a dictionary may have for a key. */
function spellingsOf(key: string): string[] {
  const once = withOneAccent(key);
  const twice = key.length > LONGEST_WITH_TWIN ? [] : once.flatMap(withOneAccent);
  return sorted([key, key.replace('ss', 'ß'), ...once, ...twice]);
}

/** A language's own list, with its phrases also run together and its umlauts also written out. */
function listed(language: Language): string[] {
  const entries = BLOCKED.flatMap((section) => readSection(language, section));
  const roots = readSection(language, 'inside any word');
  const glued = entries.map((entry) => entry.replaceAll(' ', '')).filter((word) => !isWord(word));
  const all = [...entries, ...glued, ...roots.flatMap((root) => expand(root + ROOT_ENDINGS[language]))];
  const writtenOut = (word: string): string => word.replace(/[äöü]/g, (umlaut) => `${keyOf(umlaut)}e`);
  return language === 'de' ? [...all, ...all.map(writtenOut)] : all;
}

/** Whether a word means nothing else: no dictionary has it, and nobody is called so. */
function isFree(language: Language, word: string, shortest: number): boolean {
  const key = keyOf(word);
  if (!/^[a-z]+$/.test(key) || key.length < shortest) return false;
  if (common.has(key) || people.has(key) || declined.has(key) || isWord(word)) return false;
  return !spellingsOf(key).some((spelling) => knows(language, spelling));
}

/** English as it is written by ear: `cocksucker` as `koksukka`. */
const respelled = (word: string): string[] =>
  expand(
    word.replace(/ck|^c(?=[ou])|^f|er(?=s?$)|ing$|(?<=.)head|(?<!s)s$/g, (sound) => BY_EAR[sound] ?? sound),
  );

function rudeWordsOf(language: Language): Set<string> {
  const own = listed(language);
  return new Set([
    ...own,
    ...publicEntries(language).filter((word) => isFree(language, word, SHORTEST_PUBLIC)),
    ...(language === 'en' ? own.flatMap(respelled) : []).filter((word) =>
      isFree('en', word, SHORTEST_RESPELLED),
    ),
  ]);
}

const rudeIn = new Map(LANGUAGES.map((language) => [language, rudeWordsOf(language)]));
const rudeKeysIn = new Map(
  [...rudeIn].map(([language, words]) => [language, new Set([...words].map(keyOf))]),
);
const rude = new Set([...rudeIn.values()].flatMap((words) => [...words]));
const rudeKeys = sorted([...rude].map(keyOf));
const everywhere = new Set(inAll('blocked in spite of dictionaries').map(keyOf));
const hereOnly = new Set(inAll('blocked here only').map(keyOf));

/** The languages in which a spelling passes. */
function passesIn(spelling: string): Language[] {
  const key = keyOf(spelling);
  if (everywhere.has(key)) return [];
  const own = LANGUAGES.filter((language) => rudeKeysIn.get(language)?.has(key));
  const knowing = key.includes(' ') ? [] : LANGUAGES.filter((language) => knows(language, spelling));
  // French `râpe` is another word than English `rape`, wherever it is typed.
  const isOtherWord = !rude.has(spelling) && knowing.length > 0 && !knowing.some((one) => own.includes(one));
  if (isOtherWord && spelling !== key) return [...LANGUAGES];
  return LANGUAGES.filter(
    (language) => !own.includes(language) && (isOtherWord || hereOnly.has(key) || knowing.includes(language)),
  );
}

const verdicts = new Map<string, string>();
for (const key of rudeKeys) {
  const plain = passesIn(key).join(' ');
  verdicts.set(key, plain);
  if (key.includes(' ') || key.length > LONGEST_WITH_TWIN) continue;
  for (const spelling of spellingsOf(key).filter((other) => rude.has(other) || isWord(other))) {
    const languages = passesIn(spelling).join(' ');
    if (languages !== plain) verdicts.set(spelling, languages);
  }
}

const roots = sorted(inAll('inside any word'));
const holdsRudeWord = (name: string): boolean =>
  name.includes(' ') && !verdicts.has(name) && name.split(' ').some((word) => rudeIn.get('en')?.has(word));
const things = namesOfThings().filter(holdsRudeWord);
const firstNames = inAll('first names');
const notNames = new Set(inAll('not surnames'));
const surnames = new Set(commonSurnames(5000).filter((name) => !notNames.has(name) && !verdicts.has(name)));
// These pass in lower case too.
const fullNames = [...surnames]
  .filter((surname) => !knows('en', surname))
  .flatMap((surname) => firstNames.map((first) => keyOf(`${first} ${surname}`)));
const nouns = sorted(concreteNouns());
const notSurnames = sorted([...englishWords(20), ...nouns, ...notNames]).filter(
  (word) => !surnames.has(word),
);

const english = new Set(englishWords(70));
const real = sorted(
  [...english, ...people, ...common, ...declined, ...wikipediaWords(), ...(await dictionaryStems())].map(
    keyOf,
  ),
).filter((word) => !verdicts.has(word));
const realSounds = new Set(real.map(soundOf));
const parts = {
  heads: sorted(inAll('before any noun')),
  nouns,
  qualities: sorted(inAll('qualities')),
  tails: sorted(inAll('after any noun')),
  sounds: sorted([...(rudeKeysIn.get('en') ?? [])].filter((key) => !key.includes(' ')).map(soundOf)).filter(
    (sound) => sound.length >= (realSounds.has(sound) ? SHORTEST_SHARED : SHORTEST_SOUND),
  ),
  soundRoots: sorted(inAll('heard inside any word').map(soundOf)),
};
const { isCompound, soundsRude } = guessesFrom(parts);
// Inflected forms cannot be listed from Hunspell. German is not asked, as it accepts any two nouns joined.
const inflected = [
  ...parts.heads.flatMap((head) => nouns.flatMap((noun) => expand(`${head}${noun}{|s|er|ers|r|rs}`))),
  ...parts.tails.flatMap((tail) => nouns.map((noun) => noun + tail)),
].filter((word) => LANGUAGES.some((language) => language !== 'de' && knows(language, word)));
const innocent = sorted([...real, ...real.map((word) => `${word}s`), ...inflected]).filter(
  (word) => !verdicts.has(word) && (isCompound(word) || soundsRude(word)),
);
for (const entry of [...inAll('harmless'), ...fullNames, ...things.flatMap((name) => [name, `${name}s`])])
  verdicts.set(entry.includes(' ') ? keyOf(entry) : entry, LANGUAGES.join(' '));

/** Dictionaries hold many abbreviations, so a word needs a vowel, and a short one must also be common. */
const isOrdinary = (piece: string): boolean =>
  piece.length === 1
    ? 'aeioy'.includes(piece)
    : /[aeiouy]/.test(piece) &&
      (piece.length > 3 || common.has(piece)) &&
      (isWord(piece) || (common.has(piece) && withOneAccent(piece).some(isWord)));
const piecesOf = (key: string): string[] =>
  [...key].flatMap((_, start) => [...key.slice(start)].map((_, more) => key.slice(start, start + more + 1)));

const passingIn: Record<string, string[]> = {};
for (const entry of sorted(verdicts.keys())) {
  const languages = verdicts.get(entry) ?? '';
  passingIn[languages] ??= [];
  passingIn[languages].push(entry);
}
const file: RudeWordsFile = {
  passingIn,
  roots,
  ...parts,
  innocent,
  companions: Object.fromEntries(
    inAll('harmless in company').map((entry) => [entry.split(':')[0], entry.split(' ').slice(1)]),
  ),
  firstNames,
  notSurnames,
  harmlessRoots: sorted(inAll('harmless inside any word')),
  ordinary: sorted(rudeKeys.filter((key) => !key.includes(' ')).flatMap(piecesOf)).filter(isOrdinary),
  lookalikes,
};
writeFileSync(
  packagePath('data/filter/words.json'),
  `${JSON.stringify(file, null, 1).replace(/^ +/gm, '')}\n`,
);

for (const [languages, entries] of Object.entries(passingIn)) {
  const words = entries.filter((entry) => !entry.includes(' '));
  if (languages !== '') console.log(`Passing in ${languages}: ${words.join(' ')}`);
}
console.log(`Real words that would seem rude: ${innocent.join(' ')}`);
console.log(`Names from WordNet: ${sorted(things).join(', ')}`);
console.log(`Wrote ${verdicts.size} entries and ${roots.length} roots to data/filter/words.json`);
