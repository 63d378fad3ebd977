import { readFileSync } from 'node:fs';
import { LANGUAGES, type Language } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';
import { derivedPhrase } from '../../../core/phrases.js';
import type { Text } from '../../../core/text.js';
import { type Asset, makeAsset, templateOf } from '../../../kit/index.js';
import { spelling } from './letters.js';
import { categoriesOf, parseWords, type WordList } from './list.js';

export interface BuiltIn {
  readonly asset: Asset;
  readonly list: WordList;
  readonly categories: readonly string[];
}

const keyOf = (category: string): string => `hangman:category.${category}`;

export const categoryName = (category: string): Text => derivedPhrase(keyOf(category));

/** What a category is called in each of the languages, without case or accents. */
export const namesOfCategory = (category: string, languages: readonly Language[] = LANGUAGES): string[] =>
  languages.map((language) => spelling(templateOf(language, keyOf(category)) ?? category));

/** A board names the category, in any language, so a word that is part of that name is taken out of it. */
function withoutTellingCategories(row: string): string {
  const [word = '', difficulty, categories, definition] = row.split('\t');
  if (!categories) return row;
  const spelled = spelling(word);
  const kept = categories
    .split(',')
    .filter((category) => !namesOfCategory(category).some((name) => name.includes(spelled)));
  return [word, difficulty, kept.join(','), definition].join('\t');
}

const loaded = new Map<Language, BuiltIn>();

/** The list that ships with the bot for a language, read on first use. */
export function builtIn(language: Language = 'en'): BuiltIn {
  const known = loaded.get(language);
  if (known) return known;
  const rows = readFileSync(packagePath(`data/words/${language}.tsv`), 'utf8').split('\n');
  const content = rows.map(withoutTellingCategories).join('\n');
  const list = parseWords(content);
  const read = { asset: makeAsset(content), list, categories: categoriesOf(list) };
  loaded.set(language, read);
  return read;
}
