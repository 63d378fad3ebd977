import { createRequire } from 'node:module';
import { cuss } from 'cuss';
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';

const load = createRequire(import.meta.url);
const naughty: string[] = load('naughty-words/en.json');
const bad: string[] = load('badwords-list').array;

const LISTED = new Set([...Object.keys(cuss), ...naughty, ...bad].map((entry) => entry.toLowerCase()));
const MATCHER = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
const LONGEST_PHRASE = 4;

/** Whether any of four profanity lists objects to the text, however mildly. */
export function isProfane(text: string): boolean {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  for (let start = 0; start < words.length; start++) {
    for (let length = 1; length <= LONGEST_PHRASE; length++) {
      if (LISTED.has(words.slice(start, start + length).join(' '))) return true;
    }
  }
  return MATCHER.hasMatch(text);
}
