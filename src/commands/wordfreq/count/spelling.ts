// What is mended in a text before its words are found: broken words, and the rules of particular languages.
import type { List } from './common.js';
import { ELISION_MARK } from './words.js';

const LINE_END_HYPHEN =
  /([-\u00ad\u2010\u2011¬])[ \t\u00a0]{0,200}(?:\r\n|[\r\n])[ \t\u00a0\f>]{0,400}(\p{L}{1,40})/gu;
const WORD_BEFORE = /[\p{L}\p{M}]{1,40}$/u;
const COMPOUND = /-(?<=(\p{L}{1,40})-)(?=(\p{L}{1,40}))/gu;
/** As in "pre- and post-war". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|sowie)$/;

const isUpperCase = (letters: string): boolean => letters !== letters.toLowerCase();

function compoundsOf(text: string): Set<string> {
  const compounds = new Set<string>();
  for (const [, first, second] of text.matchAll(COMPOUND)) compounds.add(`${first}-${second}`.toLowerCase());
  return compounds;
}

/** Joins `light-` and `house` across a line's end, unless the text has `light-house` within a line too. */
function joinBrokenWords(text: string): string {
  let compounds: Set<string> | undefined;
  return text.replace(LINE_END_HYPHEN, (whole, hyphen: string, second: string, at: number) => {
    const first = WORD_BEFORE.exec(text.slice(Math.max(0, at - 40), at))?.[0];
    if (first === undefined) return whole;
    if (hyphen === '\u00ad' || hyphen === '¬') return second;
    const startsName = isUpperCase(second.charAt(0)) && !isUpperCase(first.slice(-1));
    if (startsName || CONJUNCTION.test(second)) return whole;
    compounds ??= compoundsOf(text);
    return compounds.has(`${first}-${second}`.toLowerCase()) ? whole : second;
  });
}

const elided = (words: string): RegExp =>
  new RegExp(`['’ʼ](?<=(?<![\\p{L}\\p{N}])(?:${words}).)(?=[aeiouyhàâäæéèêëìîïòôöœùûü])`, 'giu');

const ELIDED: Partial<Record<List, RegExp>> = {
  french: elided('[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu'),
  italian: elided('[cdlmnstv]|un|gl|(?:a|co|da|de|ne|su|que)ll|quest|nessun|com|cos|dov|anch|senz'),
};

/** Parts `l'orage` into two words in French and Italian, and gives Turkish `I` its own lower case. */
export function respell(text: string, language: List): string {
  if (language === 'turkish') return text.replace(/I(?!\u0307)/g, 'ı');
  const apostrophe = ELIDED[language];
  return apostrophe ? text.replace(apostrophe, `${ELISION_MARK} `) : text;
}

export const prepare = (text: string, language: List): string => respell(joinBrokenWords(text), language);
