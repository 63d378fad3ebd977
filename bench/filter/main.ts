// The word filter against lists that it was not built from. docs/data.md has the method.
// Usage: npm run bench:filter [-- --show], which lists the mistakes in the part that may be tuned on.
import { readFileSync } from 'node:fs';
import { LANGUAGES, type Language } from '../../src/core/language.js';
import { packagePath } from '../../src/core/paths.js';
import { DEFAULT_SETTINGS } from '../../src/core/settings.js';
import { loadFilter } from '../../src/moderation/filter.js';
import { commonWordsIn, harderEnglish, isInHalfAside, profanityIn } from './lists.js';

const LEAST_ABUSE_BLOCKED = 0.9;
const MOST_COMMON_BLOCKED = 0.001;
const LIST_ENTRIES = 10_000;

/** `abuse` has the public lists' plain abuse, `aside` that of profane-words, and `common` the common words that are abuse or sexual. */
const labelled = (language: Language, kind: 'abuse' | 'aside' | 'common'): Set<string> =>
  new Set(readFileSync(new URL(`labels/${language}-${kind}.txt`, import.meta.url), 'utf8').split('\n'));

const share = (part: readonly string[], whole: readonly string[], digits = 0): string =>
  `${((100 * part.length) / whole.length).toFixed(digits)}% (${part.length}/${whole.length})`;

const loadStart = performance.now();
const english = await loadFilter(DEFAULT_SETTINGS.filter);
const loadMs = performance.now() - loadStart;
const rows = readFileSync(packagePath('data/words/en.tsv'), 'utf8').split('\n');
const entries = [...rows, ...rows].slice(0, LIST_ENTRIES).map((row) => row.replace(/\t.*\t/, '\n'));
const checkStart = performance.now();
for (const entry of entries) english(entry);
const checkMs = performance.now() - checkStart;

const table: Record<string, Record<string, string>> = {};
for (const language of LANGUAGES) {
  const blocks = await loadFilter({ ...DEFAULT_SETTINGS.filter, language });
  const [plain, rude] = [labelled(language, 'abuse'), labelled(language, 'common')];
  const profanity = profanityIn(language);
  const tuning = profanity.tuning.filter((entry) => plain.has(entry));
  const plainAside = language === 'en' ? labelled(language, 'aside') : plain;
  const aside = profanity.aside.filter((entry) => plainAside.has(entry));
  const common = commonWordsIn(language);
  const blocked = common.filter(blocks);
  const wrong = blocked.filter((word) => !rude.has(word));
  table[language] = {
    'abuse, aside': share(aside.filter(blocks), aside),
    'abuse, tuned on': share(tuning.filter(blocks), tuning),
    'harmless, aside': share(wrong.filter(isInHalfAside), common.filter(isInHalfAside), 2),
    'harmless, all': share(wrong, common, 3),
    'common, rude or not': share(blocked, common, 2),
  };
  const met =
    aside.filter(blocks).length >= LEAST_ABUSE_BLOCKED * aside.length &&
    wrong.length < MOST_COMMON_BLOCKED * common.length;
  if (!met) {
    console.error(`${language} misses a target`);
    process.exitCode = 1;
  }
  if (!process.argv.includes('--show')) continue;
  console.log(`${language} lets through: ${tuning.filter((entry) => !blocks(entry)).join(', ')}`);
  console.log(`${language} wrongly blocks: ${wrong.filter((word) => !isInHalfAside(word)).join(', ')}`);
}
console.table(table);
const { leftovers, unshared } = harderEnglish();
for (const [name, sample, plain] of [
  ['in no list built from or tuned on', unshared, labelled('en', 'aside')],
  ['left over in no-profanity', leftovers, labelled('en', 'abuse')],
] as const) {
  const abuse = sample.filter((entry) => plain.has(entry));
  console.log(`English abuse ${name}: ${share(abuse.filter(english), abuse)}`);
}
console.log(`Loading: ${loadMs.toFixed(0)} ms. ${LIST_ENTRIES} words with clues: ${checkMs.toFixed(0)} ms.`);
