import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { LANGUAGES } from '../../src/core/language.js';
import { packagePath } from '../../src/core/paths.js';

export const TRANSLATIONS = LANGUAGES.filter((language) => language !== 'en');

export const filesOf = (language) => readdirSync(packagePath(`locales/${language}`)).sort();

const flatten = (tree, prefix) =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );

/** Every phrase of a language, by `file:key`, with each plural form under its own key. */
export const phrasesOf = (language): Record<string, string> =>
  Object.fromEntries(
    filesOf(language).flatMap((file) => {
      const tree = JSON.parse(readFileSync(packagePath(`locales/${language}/${file}`), 'utf8'));
      return flatten(tree, `${basename(file, '.json')}:`);
    }),
  );

export const ENGLISH = phrasesOf('en');

export const stemOf = (key) => key.replace(/_(zero|one|two|few|many|other)$/, '');

/** The English for a key, or its general plural for a form that English lacks. */
export const englishFor = (key) => ENGLISH[key] ?? ENGLISH[`${stemOf(key)}_other`] ?? '';

export const PLACEHOLDER = /\{\{\w+\}\}/g;

/** The keys of `phrases` that `isWrong` holds for, so that a failure names them all. */
export const keysWhere = (phrases, isWrong) =>
  Object.keys(phrases).filter((key) => isWrong(phrases[key], key));
