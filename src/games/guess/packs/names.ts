import { splitArticle } from '../../../core/language.js';

/** Without case or accents. */
export const fold = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** A name's words alone. One with no letters or digits stays as it is. */
export const plainName = (name: string): string =>
  fold(name)
    .replaceAll('ß', 'ss')
    .replaceAll('œ', 'oe')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim() || name;

export const bareName = (name: string): string => plainName(splitArticle(name).rest);

/** The name of a built-in entry's picture. */
export const slugOf = (name: string): string =>
  fold(name)
    .replace(/^(a|an|the) /, '')
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');

/** In the sources of the built-in packs, a `~` marks a near thing among an entry's other names. */
export function partOtherNames(names: readonly string[]): { aliases?: string[]; near?: string[] } {
  const aliases = names.filter((name) => !name.startsWith('~'));
  const near = names.filter((name) => name.startsWith('~')).map((name) => name.slice(1));
  return { ...(aliases.length > 0 && { aliases }), ...(near.length > 0 && { near }) };
}
