import { describe, expect, test } from 'vitest';
import {
  ENGLISH,
  englishFor,
  filesOf,
  keysWhere,
  PLACEHOLDER,
  phrasesOf,
  stemOf,
  TRANSLATIONS,
} from './phrases.js';

const NAMES = [
  'Parlor',
  'Marvel',
  'CSV',
  'Quiz',
  'English',
  'Español',
  'Português do Brasil',
  'Deutsch',
  'Français',
];

/** Words that a language spells as English does. */
const SHARED = {
  es: ['No', 'vs', 'normal', 'Normal'],
  'pt-BR': ['normal', 'Normal'],
  de: ['normal', 'Normal', 'Seed', 'Text', 'Hindi'],
  fr: ['normal', 'Nature', 'Question', 'question', 'questions', 'minute', 'minutes'],
};

/** Names from Discord's own screens, each with one phrase that has it and nothing else in bold. */
const PERMISSIONS = [
  'bot:managersOnly',
  'bot:cannotAttach',
  'game:end.notYours',
  'wordfreq:refuse.yourHistory',
];

const BUTTON = /^(rps:check|\w+:button\..+)$/;

const found = (text, pattern) => [...new Set(text.match(pattern))].sort().join(' ');
const wordsOf = (text) => (text.replace(PLACEHOLDER, '').match(/\p{L}+/gu) ?? []).join(' ');
const boldIn = (text) => text.match(/\*\*.+?\*\*/)?.[0];
const stemsOf = (phrases) => [...new Set(Object.keys(phrases).map(stemOf))].sort();

describe.each(TRANSLATIONS)('%s', (language) => {
  const own = phrasesOf(language);

  test('has the files and keys of English', () => {
    expect(filesOf(language)).toEqual(filesOf('en'));
    expect(stemsOf(own)).toEqual(stemsOf(ENGLISH));
  });

  test('has each plural form that it needs, where `_other` may stand for `_many`', () => {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    const needed = keysWhere(ENGLISH, (_, key) => key.endsWith('_other')).flatMap((key) =>
      pluralCategories.filter((form) => form !== 'many').map((form) => `${stemOf(key)}_${form}`),
    );
    expect(Object.keys(own)).toEqual(expect.arrayContaining(needed));
  });

  test.each([
    ['placeholders', PLACEHOLDER],
    // An example in the reader's own words has commas, and a name to type has none.
    ['names to type', /`[^`,\s]+`/g],
    ['emoji', /\p{Extended_Pictographic}/gu],
  ])('keeps the %s', (_, pattern) => {
    const differs = (text, key) => found(text, pattern) !== found(englishFor(key), pattern);
    expect(keysWhere(own, differs)).toEqual([]);
  });

  test('keeps the markup and line breaks', () => {
    const marks = (text) => text.match(/\*\*|~~|`|\n/g)?.sort() ?? [];
    expect(keysWhere(own, (text, key) => `${marks(text)}` !== `${marks(englishFor(key))}`)).toEqual([]);
  });

  test('leaves nothing in English', () => {
    const allowed = ['', ...NAMES, ...SHARED[language]];
    const untranslated = (text, key) =>
      wordsOf(text) === wordsOf(englishFor(key)) && !allowed.includes(wordsOf(text));
    expect(keysWhere(own, untranslated)).toEqual([]);
  });

  test('calls a button or a permission by one name throughout', () => {
    const names = [
      ...keysWhere(ENGLISH, (_, key) => BUTTON.test(key)).map((key) => [
        `**${ENGLISH[key]}**`,
        `**${own[key]}**`,
      ]),
      ...PERMISSIONS.map((key) => [boldIn(ENGLISH[key]), boldIn(own[key])]),
    ];
    const misnames = (text, key) =>
      names.some(([english, name]) => englishFor(key).includes(english) && !text.includes(name));
    expect(keysWhere(own, misnames)).toEqual([]);
  });
});
