import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { LANGUAGES } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';
import { type Asset, makeAsset } from '../../../kit/index.js';
import { partOtherNames, slugOf } from './names.js';
import { type Pack, parsePack, type Wording } from './pack.js';

export const BUILT_IN = [
  { id: 'anything', emoji: '🌍' },
  { id: 'people', emoji: '🌟' },
  { id: 'characters', emoji: '🎭' },
  { id: 'farm', emoji: '🐖' },
  { id: 'animals', emoji: '🦁' },
  { id: 'hunger-games', emoji: '🏹' },
  { id: 'marvel', emoji: '🦸' },
  { id: 'things', emoji: '🧦' },
] as const;

export type PackId = (typeof BUILT_IN)[number]['id'];

const answer = z.enum(['yes', 'no', 'maybe']);
const CELLS = { yes: 'y', no: 'n', maybe: '?' } as const;

const dictionary = z.record(z.string(), z.string());
const otherNames = z.record(z.string(), z.array(z.string()));

function translatorFor(id: PackId): (text: string) => Wording {
  const dictionaries = LANGUAGES.flatMap((language) => {
    const path = packagePath(`data/packs/${id}.${language}.json`);
    return existsSync(path)
      ? { language, words: dictionary.parse(JSON.parse(readFileSync(path, 'utf8'))) }
      : [];
  });
  if (dictionaries.length === 0) return (text) => ({ text });
  return (text) => ({
    text,
    into: Object.fromEntries(dictionaries.map(({ language, words }) => [language, words[text]])),
  });
}

const readData = (name: string): string => readFileSync(packagePath(`data/packs/${name}`), 'utf8');

/** The large packs ship as they are played. The small ones are spreadsheets. */
const isBuilt = (id: PackId): boolean => existsSync(packagePath(`data/packs/${id}.json`));

export function readBuiltIn(id: PackId): Pack {
  if (isBuilt(id)) return parsePack(readData(`${id}.json`));
  const [[, , ...questions] = [], ...rows]: string[][] = parse(readData(`${id}.csv`));
  const translate = translatorFor(id);
  const others = otherNames.parse(JSON.parse(readData('other-names.json')));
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

const assets = new Map<PackId, Asset>();

/** Read on first use, and kept. */
export function builtInAsset(id: PackId): Asset {
  const asset =
    assets.get(id) ?? makeAsset(isBuilt(id) ? readData(`${id}.json`) : JSON.stringify(readBuiltIn(id)));
  assets.set(id, asset);
  return asset;
}

/** The packs that a game on `anything` may go on in. */
export const LINKED = ['people', 'characters'] as const;

const links = new Map<string, Asset>();

/** A layer that links a pack to `base`, which is `anything` or such a layer over it. */
export function linkAsset(name: (typeof LINKED)[number], base: string): Asset {
  const make = (): Asset => {
    const link = { name, ...JSON.parse(readData('hand-over.json'))[name] };
    const content = `{"base":"${base}","link":${JSON.stringify(link)},"pack":${readData(`${name}.json`)}}`;
    return { ...makeAsset(content), base };
  };
  const asset = links.get(name + base) ?? make();
  links.set(name + base, asset);
  return asset;
}
