import { readFileSync } from 'node:fs';
import { packagePath } from '../../../core/paths.js';
import { type Asset, makeAsset } from '../../../kit/index.js';
import { type Pack, parsePack } from './pack.js';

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

const readData = (name: string): string => readFileSync(packagePath(`data/packs/${name}`), 'utf8');

export const readBuiltIn = (id: PackId): Pack => parsePack(readData(`${id}.json`));

const assets = new Map<PackId, Asset>();

/** Read on first use, and kept. */
export function builtInAsset(id: PackId): Asset {
  const asset = assets.get(id) ?? makeAsset(readData(`${id}.json`));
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
