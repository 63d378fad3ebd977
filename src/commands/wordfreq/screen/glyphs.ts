import { readFileSync } from 'node:fs';
import { packagePath } from '../../../core/paths.js';

/** A character class of all that the pictures' font has. Being data, it answers without loading the canvas. */
export const GLYPHS_PATH = packagePath('data/wordfreq/glyphs.txt');

let missing: RegExp | undefined;

/** False for a word that would be drawn with empty boxes. */
export function canDraw(word: string): boolean {
  missing ??= new RegExp(`[^${readFileSync(GLYPHS_PATH, 'utf8').replace(/\s/g, '')}]`, 'u');
  return !missing.test(word);
}
