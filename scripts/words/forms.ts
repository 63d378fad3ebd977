const INFLECTIONS: readonly (readonly [RegExp, string])[] = [
  [/([^s])s$/, '$1'],
  [/(s|x|z|ch|sh|o)es$/, '$1'],
  [/ie[sd]$/, 'y'],
  [/i(er|est)$/, 'y'],
  [/([^e])ed$/, '$1'],
  [/([^e])ed$/, '$1e'],
  [/ing$/, ''],
  [/ing$/, 'e'],
  [/ying$/, 'ie'],
  [/(.)\1(ed|ing|est)$/, '$1'],
];

const SUFFIX =
  /(ation|ition|ness|ment|ance|ence|ical|able|ible|less|ful|ity|ion|ive|ous|ing|ial|ist|ism|ize|ant|ent|ate|ies|al|ic|ly|ed|er|or|es|e|s|y)$/;
const PREFIX = /^(under|over|dis|mis|non|un|in|im|ir|il|re|en)(?=.{4})/;

/** Whether the word looks like a plural, a past tense or an -ing form of one that `isWord` knows. */
export function isInflection(word: string, isWord: (base: string) => boolean): boolean {
  return INFLECTIONS.some(([ending, replacement]) => {
    const base = word.replace(ending, replacement);
    return base !== word && base.length >= 3 && isWord(base);
  });
}

function stem(word: string): string {
  const shorter = word
    .replace(SUFFIX, '')
    .replace(/i$/, '')
    .replace(/(.)\1$/, '$1');
  return shorter.length >= 3 ? shorter : word;
}

function areRelated(word: string, other: string): boolean {
  if (stem(word) === stem(other) || other.startsWith(word.slice(0, 6))) return true;
  if (other.length >= 4 && word.includes(other)) return true;
  const root = stem(word.replace(PREFIX, ''));
  return root.length >= 4 && root === stem(other.replace(PREFIX, ''));
}

/** Whether the definition holds the word, a form of it, or a part of it of four letters or more. */
export function givesAway(word: string, definition: string): boolean {
  const text = definition.toLowerCase();
  return text.includes(word) || (text.match(/[a-z]{3,}/g) ?? []).some((other) => areRelated(word, other));
}
