// The words that players use for a rule, in every language at once. data/dice/README.md explains the tables.
import { readFileSync } from 'node:fs';
import type { Language } from '../../../core/language.js';
import { packagePath } from '../../../core/paths.js';

interface PhraseRow {
  readonly words: string;
  readonly readings: readonly string[];
  readonly doubt?: 'always' | 'besideLabel' | 'needsKnownWords';
}

/** A phrase as it was found in a text. */
export interface Phrase extends Omit<PhraseRow, 'words'> {
  readonly length: number;
  readonly numbers: readonly number[];
}

const readTable = (name: string): string => readFileSync(packagePath(`data/dice/${name}.json`), 'utf8');

const LANGUAGES: Record<string, Record<string, string>> = JSON.parse(readTable('words'));
const TABLE: { ruleWords: Record<string, string>; phrases: PhraseRow[] } = JSON.parse(readTable('phrases'));

/** Lower case without accents, and as long as the text, so that a place in one is that place in the other. */
export const folded = (text: string): string =>
  text
    .replace(/[\u00c0-\u024fA-Z]/g, (letter) => letter.normalize('NFD').toLowerCase().charAt(0))
    .replaceAll('ß', 's')
    .replace(/[’´]/g, "'");

function formsOf(entry: string): string[] {
  const [ending, options] = /\((.*?)\)/.exec(entry) ?? [];
  if (ending === undefined || options === undefined) {
    const spelledOut = entry.replace(/[äöü]/g, '$&e').replaceAll('ß', 'ss');
    return [entry, spelledOut, entry.replaceAll('ß', 'ss')].map(folded);
  }
  return options.split('|').flatMap((option) => formsOf(entry.replace(ending, option)));
}

const WORDS = new Map<string, string[]>();
for (const [kind, entries] of Object.values(LANGUAGES).flatMap(Object.entries<string>)) {
  WORDS.set(kind, [...new Set([...(WORDS.get(kind) ?? []), ...entries.split(', ').flatMap(formsOf)])]);
}

const wordsOf = (...kinds: readonly string[]): string[] => kinds.flatMap((kind) => WORDS.get(kind) ?? []);

const WORD_END = "(?:(?<=['/])|(?![a-z])|(?=d\\d))";
const anyOf = (...kinds: readonly string[]): string =>
  `(?:${wordsOf(...kinds)
    .sort((a, b) => b.length - a.length)
    .join('|')
    .replaceAll(' ', '[ -]?')})${WORD_END}`;

const NUMBERS = [...WORDS.keys()].filter((kind) => /^\d+$/.test(kind));
const PLURALS = [...WORDS.keys()].filter((kind) => /^\d+s$/.test(kind));

const DICE = '\\d*[dw][\\d%]';
const NUMBER = `(?:\\d+(?!\\d|[.,]\\d|[dw][\\d%])|${anyOf(...NUMBERS)})`;

/** What a phrase may hold besides words. A number that counts is captured. */
const SIGNS: Readonly<Record<string, string>> = {
  // German joins a number to its word for times.
  N: `(${NUMBER}(?![a-wyz])|(?:\\d+|${wordsOf(...NUMBERS).join('|')})(?=${anyOf('times')}))`,
  COUNT: `(${anyOf(...NUMBERS)})`,
  FACE: `(\\d+(?:'?s|er|en)(?![a-z])|${anyOf(...PLURALS)}|${NUMBER})`,
  OF: `${anyOf('of')} \\d(?![\\da-z])`,
  X: '[x×](?![a-z])',
  PLUS: '\\+(?! ?[\\d(]| ?[dw]\\d)',
  LESS: '<',
  SLASH: '/',
  DICE: `(?=${DICE})`,
  SUBJECT: `(?=${anyOf('subject')})`,
  OPERAND: `(?=[\\d(]|${DICE}|${anyOf(...NUMBERS)})`,
  END: `(?= ?(?:$|[,).+-]|\\d|${anyOf('and', 'advantage', 'disadvantage', 'difficulty')}))`,
  GAP: '(?:[ ,:]|(?<=[a-z])-(?=[a-z])|(?<=[a-z])[.=]){0,2}',
  REPEATS: ` ?(?:${anyOf('times', 'rolls')}|x(?![a-z]))(?! ?\\d+(?![\\ddw]))`,
};

const PATTERNS = new Map<string, RegExp>();

function kindAt(kind: string, text: string, at: number): RegExpExecArray | null {
  const pattern = PATTERNS.get(kind) ?? new RegExp(SIGNS[kind] ?? anyOf(kind), 'y');
  PATTERNS.set(kind, pattern);
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The places where the next word may start: after a gap, and after each small word too unless it is `tight`. */
function startsFrom(text: string, at: number, tight: boolean): number[] {
  const start = at + (kindAt('GAP', text, at)?.[0].length ?? 0);
  const filler = tight ? undefined : kindAt('filler', text, start)?.[0];
  return [start, ...(filler ? startsFrom(text, start + filler.length, tight) : [])];
}

interface Step {
  readonly kinds: readonly string[];
  readonly tight: boolean;
  readonly optional: boolean;
}

type Match = Pick<Phrase, 'length' | 'numbers'>;

const numberFor = (word: string): number =>
  Number.parseInt([...NUMBERS, ...PLURALS].find((kind) => wordsOf(kind).includes(word)) ?? word, 10);

/** Every way in which the steps can follow what has matched so far. */
function matchesOf([step, ...later]: readonly Step[], text: string, before: Match): Match[] {
  if (!step) return [before];
  const atOnce = before.length === 0 || step.kinds[0] === 'END';
  const starts = atOnce ? [before.length] : startsFrom(text, before.length, step.tight);
  const found = starts.flatMap((start) =>
    step.kinds.flatMap((kind): Match | [] => {
      const [word, number] = kindAt(kind, text, start) ?? [];
      if (word === undefined) return [];
      const length = start + word.length;
      // In `drop lowest 6 times` the 6 is not how many to drop.
      if (number && !/times|X/.test(`${later[0]?.kinds}`) && kindAt('REPEATS', text, length)) return [];
      return { length, numbers: number ? [...before.numbers, numberFor(number)] : before.numbers };
    }),
  );
  return [...found, ...(step.optional ? [before] : [])].flatMap((match) => matchesOf(later, text, match));
}

const PHRASES = TABLE.phrases.map(({ words, ...row }) => ({
  row,
  steps: [...words.matchAll(/(_ )?([\w|]+)(\?)?/g)].map(
    ([, tight, kinds = '', optional]): Step => ({
      kinds: kinds.split('|'),
      tight: !!tight,
      optional: !!optional,
    }),
  ),
}));

/** The longest phrase that a folded text starts with. */
export const phraseAt = (text: string): Phrase | undefined =>
  PHRASES.flatMap(({ row, steps }) =>
    matchesOf(steps, text, { length: 0, numbers: [] }).map((match) => ({ ...row, ...match })),
  ).sort((a, b) => b.length - a.length)[0];

/** The number that a folded text starts with, in digits or as a word. */
export function numberAt(text: string): { readonly value: number; readonly length: number } | undefined {
  const word = /^(?:\d+|[a-z]+)/.exec(text)?.[0] ?? '';
  return /\d/.test(word) || wordsOf(...NUMBERS).includes(word)
    ? { value: numberFor(word), length: word.length }
    : undefined;
}

/** Whether a folded word is of that kind. */
export const isWordOf = (kind: string, word: string): boolean => wordsOf(kind).includes(word);

/** Whether a folded word is a small word in this language, whatever it means in the others. */
export const isFillerIn = (language: Language | undefined, word: string): boolean =>
  language !== undefined && LANGUAGES[language]?.ownFiller?.split(', ').includes(word) === true;

/** Whether a folded text says that a rule holds only in some case. */
export const hasCondition = (text: string): boolean =>
  [...text.matchAll(/(?<![a-z'])[a-z]/g)].some(({ index }) => kindAt('condition', text, index));

/** A word that never passes as a label, with an example of the notation for its rule where there is one. */
export interface RuleWord {
  readonly kind: string;
  readonly example: string;
  readonly length: number;
}

/** These count inside a longer word too, as in "unadvantaged". */
const INSIDE_WORDS = ['advantage', 'disadvantage', 'reroll'];

/** A sign of arithmetic counts as a number. */
export function ruleWordAt(text: string): RuleWord | undefined {
  const number = /^(?:\p{N}+|[+−*÷<>=^%[\]{}])/u.exec(text)?.[0] ?? kindAt('FACE', text, 0)?.[0];
  const words = Object.entries(TABLE.ruleWords).flatMap(([kind, example]) => {
    const length = kindAt(kind, text, 0)?.[0].length;
    return length ? { kind, example, length } : [];
  });
  const word = /^[a-z]+/.exec(text)?.[0] ?? '';
  const within = INSIDE_WORDS.find((kind) => wordsOf(kind).some((it) => it.length > 6 && word.includes(it)));
  if (within) words.push({ kind: within, example: TABLE.ruleWords[within] ?? '', length: word.length });
  const longest = words.sort((a, b) => b.length - a.length)[0];
  return longest ?? (number ? { kind: 'number', example: '', length: number.length } : undefined);
}

/** Whether at most so many letters are added, left out, changed or swapped. */
function isNear(a: string, b: string, slips: number): boolean {
  if (a === b || slips === 0 || Math.abs(a.length - b.length) > slips) return a === b;
  if (a[0] === b[0]) return isNear(a.slice(1), b.slice(1), slips);
  const swapped = a[0] === b[1] && a[1] === b[0] && isNear(a.slice(2), b.slice(2), slips - 1);
  const rests = [
    [a.slice(1), b],
    [a, b.slice(1)],
    [a.slice(1), b.slice(1)],
  ] as const;
  return swapped || rests.some(([left, right]) => isNear(left, right, slips - 1));
}

const SPELLED = wordsOf(...Object.keys(TABLE.ruleWords).filter((kind) => TABLE.ruleWords[kind]), 'take');
const lettersOf = (word: string): string => [...word].sort().join('');

/**
 * The rule word that a folded word may be a slip for. Short words are near many others, so for them only swapped
 * letters count, unless the text is `suspect` already.
 */
export function meantBy(word: string, suspect: boolean): string | undefined {
  if (word.length < 3 || [...WORDS.values()].some((words) => words.includes(word))) return undefined;
  const mayBe = (known: string): boolean =>
    known.length >= (suspect ? 4 : 6) || lettersOf(known) === lettersOf(word);
  return (
    SPELLED.find((known) => mayBe(known) && isNear(word, known, 1)) ??
    SPELLED.find((known) => known.length >= 9 && known[0] === word[0] && isNear(word, known, 2))
  );
}
