// The small packs, whose sources are spreadsheets in data/packs/, with a dictionary for each translation.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { LANGUAGES } from '../../src/core/language.js';
import { partOtherNames, slugOf } from '../../src/games/guess/packs/names.js';
import type { Pack, Wording } from '../../src/games/guess/packs/pack.js';

const PACKS = new URL('../../data/packs/', import.meta.url);

export const TABLES = readdirSync(PACKS).flatMap((file) => /^(.+)\.csv$/.exec(file)?.[1] ?? []);

const answer = z.enum(['yes', 'no', 'maybe']);
const CELLS = { yes: 'y', no: 'n', maybe: '?' } as const;

const dictionary = z.record(z.string(), z.string());
const otherNames = z.record(z.string(), z.array(z.string()));

const read = (file: string): string => readFileSync(new URL(file, PACKS), 'utf8');

function translatorFor(id: string): (text: string) => Wording {
  const dictionaries = LANGUAGES.flatMap((language) => {
    const file = `${id}.${language}.json`;
    return existsSync(new URL(file, PACKS))
      ? { language, words: dictionary.parse(JSON.parse(read(file))) }
      : [];
  });
  if (dictionaries.length === 0) return (text) => ({ text });
  return (text) => ({
    text,
    into: Object.fromEntries(dictionaries.map(({ language, words }) => [language, words[text]])),
  });
}

export function buildTable(id: string): Pack {
  const [[, , ...questions] = [], ...rows]: string[][] = parse(read(`${id}.csv`));
  const translate = translatorFor(id);
  const others = otherNames.parse(JSON.parse(read('other-names.json')));
  return {
    checked: true,
    questions: questions.map(translate),
    entries: rows.map(([text = '', emoji, ...answers]) => ({
      ...translate(text),
      ...partOtherNames(others[text] ?? []),
      emoji,
      picture: `data/packs/pictures/${id}/${slugOf(text)}.webp`,
      cells: answers.map((word) => CELLS[answer.parse(word)]).join(''),
    })),
  };
}
