import type { RegExpMatcher } from 'obscenity';
import type { Language } from '../core/language.js';
import type { FilterSettings } from '../core/settings.js';

/** Gives a word of the text that the server does not want shown, as it was typed, or undefined if there is none. */
export type Filter = (text: string) => string | undefined;

// The library finds a rude word anywhere inside another, and so also in "cockpit", "cumpleaños" and "Schinken".
// Its find counts only where the rest of the word is one of these beginnings and endings.
const BEGINNING =
  /^(mother|mutha|bull|horse|chicken|bat|dog|ape|dumb|jack|dip|smart|fat|lard|gang|butt|sand)?$/;
const ENDING =
  /^(e?s|z|e|[bgpt]?(ed|ers?|ing?s?|y|ies?|ier|iest|ish)|ots?|o|os|a|al|ic|ists?|[ae]?t(e[ds]?|ing|ions?)|ity|io(ns?)?|ograph\w+|uous|olds?|(head|hole|face|sucker|load|bag|wad|hat|wipe|tard|slut|job|shot|star|hub)[sd]?)?$/;
/** These are rude wherever they stand, unless the library knows the longer word. */
const ALWAYS = /fuck|cunt|nigger|bitch|whore|(?<!mi)shit|faggot|cocksuck/;

/** Everyday words that would still be blocked. Those under `en` pass everywhere, and the rest in their language. */
const HARMLESS: Readonly<Record<Language, readonly string[]>> = {
  en: 'annals annalist booby cumin cumming cummings dicker fu gasmen kanal panal panales rapped semente sementes'.split(
    ' ',
  ),
  es: ['negro', 'negros', 'rape'],
  'pt-BR': ['negro', 'negros'],
  de: ['dick', 'dicke', 'dickes'],
  fr: ['retard', 'retards', 'retarde', 'retarder', 'rape', 'rapes', 'raper'],
};

/** In lower case, without accents or invisible characters. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Cf}]/gu, '')
    .toLowerCase();

/** `f.u.c.k` as one word. */
const closedUp = (text: string): string =>
  text.replace(/(?<![\p{L}\p{N}])\p{L}(?:[ ._*-]\p{L}(?![\p{L}\p{N}])){2,}/gu, (run) =>
    run.replace(/[ ._*-]/g, ''),
  );

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Hangul}]/u;

/** A whole word or phrase. As in Discord's AutoMod, a `*` at either end lets the word go on there. */
function patternOf(entry: string): string {
  const word = entry.replace(/^\*|\*$/g, '');
  const open = UNSPACED.test(word);
  const before = open || entry.startsWith('*') ? '' : '(?<![\\p{L}\\p{N}])';
  const after = open || entry.endsWith('*') ? '' : '(?![\\p{L}\\p{N}])';
  return before + word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '[\\s_-]+') + after;
}

/** Common forms that the library's list lacks, in its pattern syntax. */
const ADDED = ['masturbat', 'dumbass', 'jackass'];

let matcher: Promise<RegExpMatcher> | undefined;

async function loadMatcher(): Promise<RegExpMatcher> {
  const { DataSet, RegExpMatcher, englishDataset, englishRecommendedTransformers, parseRawPattern } =
    await import('obscenity');
  const words = new DataSet<{ originalWord: string }>().addAll(englishDataset);
  for (const pattern of ADDED) words.addPhrase((phrase) => phrase.addPattern(parseRawPattern(pattern)));
  return new RegExpMatcher({ ...words.build(), ...englishRecommendedTransformers });
}

/** Loads the English list on first use. It needs nothing of the bot, so a worker can call it too. */
export async function loadFilter({ on, blocked, allowed, language = 'en' }: FilterSettings): Promise<Filter> {
  if (!on) return () => undefined;
  matcher ??= loadMatcher();
  const english = await matcher;
  const own = blocked.length > 0 ? new RegExp(blocked.map(folded).map(patternOf).join('|'), 'u') : undefined;
  const passed = new Set([...allowed.map(folded), ...HARMLESS.en, ...HARMLESS[language]]);

  const blocks = (given: string): boolean => {
    const text = folded(given);
    const closed = closedUp(text);
    if (own?.test(text) || own?.test(closed)) return true;
    return english.getAllMatches(closed).some(({ startIndex, endIndex }) => {
      const before = /\p{L}*$/u.exec(closed.slice(Math.max(0, startIndex - 20), startIndex))?.[0] ?? '';
      const after = /^\p{L}*/u.exec(closed.slice(endIndex + 1, endIndex + 21))?.[0] ?? '';
      const word = before + closed.slice(startIndex, endIndex + 1) + after;
      return !passed.has(word) && (ALWAYS.test(word) || (BEGINNING.test(before) && ENDING.test(after)));
    });
  };
  return (text) => (blocks(text) ? (text.split(/\s+/).find(blocks) ?? text) : undefined);
}
