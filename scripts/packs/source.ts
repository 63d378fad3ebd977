// Reads the source of a pack, the folder with its name: questions.txt and entries/*.txt. docs/packs.md describes both.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('./', import.meta.url);
const LANGUAGE_COUNT = 5;

export const SOURCES = readdirSync(FOLDER, { withFileTypes: true })
  .filter((item) => item.isDirectory())
  .map(({ name }) => name)
  .sort();

/** The weight of a thing that has no mark of being rare or common. */
export const ORDINARY = 3;
const PRIORS = new Map([
  ['?', 1],
  ['*', 12],
  ['**', 24],
]);

/** Each question's id, with the chance of a yes from 0 to 9. */
export type Answers = ReadonlyMap<string, number>;

export interface Question {
  readonly id: string;
  readonly broad: boolean;
  /** In English, Spanish, Portuguese, German and French. */
  readonly texts: readonly string[];
  /** The length in centimetres, or the year, at which the answer turns. */
  readonly scale?: { readonly of: 'size' | 'year'; readonly at: number; readonly yesAbove: boolean };
  /** The cell of a thing about which nothing is said: above 0 where people are slow to say no. */
  readonly unsaid: number;
  /** What a yes to this question says about others. */
  readonly implies: Answers;
}

/** What a kind or a thing says about itself. */
export interface Facts {
  readonly answers: Answers;
  /** In centimetres; 0 for what has no size. */
  readonly size?: number;
  /** The year of birth. */
  readonly year?: number;
  /** The thing's weight before any answer. */
  readonly prior?: number;
  /** An emoji, a game-icons.net name or `none`. */
  readonly art?: string;
  /** The art only stands for the thing, as a lion does for a zoo. */
  readonly emblem?: boolean;
  readonly color?: string;
}

export interface Thing {
  /** For each language, the name and then its other names, with a `~` before each that is only a near thing. */
  readonly names: readonly (readonly string[])[];
  /** From the widest kind down. */
  readonly kinds: readonly Facts[];
  readonly own: Facts;
}

/** Reads each line that is not blank or a comment, and names the line in any error. */
function eachLine(file: string, read: (line: string) => void): void {
  for (const [index, line] of readFileSync(new URL(file, FOLDER), 'utf8').split(/\r?\n/).entries()) {
    if (line.trim() === '' || line.startsWith('//')) continue;
    try {
      read(line);
    } catch (error) {
      throw new Error(`${file}:${index + 1}: ${error instanceof Error ? error.message : error}`);
    }
  }
}

export function parseFacts(text: string, ids: ReadonlySet<string>): Facts {
  const answers = new Map<string, number>();
  let facts: Facts = { answers };
  for (const word of text.split(' ').filter(Boolean)) {
    const [, minus, id, digit] = /^(-?)([a-z]+)(\d?)$/.exec(word) ?? [];
    if (id !== undefined && ids.has(id)) answers.set(id, minus ? 0 : Number(digit || 9));
    else if (/^[\d.]+(m|km)?$/.test(word)) facts = { ...facts, size: centimetres(word) };
    else if (/^@-?\d+$/.test(word)) facts = { ...facts, year: Number(word.slice(1)) };
    else if (PRIORS.has(word)) facts = { ...facts, prior: PRIORS.get(word) ?? ORDINARY };
    else if (/^#[0-9a-f]{6}$/.test(word)) facts = { ...facts, color: word };
    else if (/^\^?(:|\p{Extended_Pictographic})/u.test(word))
      facts = { ...facts, art: word.replace(/^\^?:?/, ''), emblem: word.startsWith('^') };
    else
      throw new Error(
        `"${word}" is not a question's id, a size, a year, a mark of commonness, a colour or art`,
      );
  }
  return facts;
}

const centimetres = (size: string): number =>
  Number.parseFloat(size) * (size.endsWith('km') ? 100_000 : size.endsWith('m') ? 100 : 1);

export function readQuestions(pack: string): Question[] {
  const ids = new Set<string>();
  eachLine(`${pack}/questions.txt`, (line) => {
    if (line.startsWith('=')) return;
    const id = line.slice(0, line.indexOf('|')).replace('*', '');
    if (ids.has(id)) throw new Error(`${id} is used twice`);
    ids.add(id);
  });
  const questions: Question[] = [];
  eachLine(`${pack}/questions.txt`, (line) => {
    if (line.startsWith('=')) return;
    const [id = '', ...fields] = line.split('|');
    if (fields.length < LANGUAGE_COUNT) throw new Error('a question needs five languages');
    const [, unsaid = 0, rule = ''] = /^(?:~(\d) ?)?(.*)$/.exec(fields[LANGUAGE_COUNT] ?? '') ?? [];
    const [isScale, year, sign, at] = /^(@?)([<>])(.+)$/.exec(rule) ?? [];
    questions.push({
      id: id.replace('*', ''),
      broad: id.startsWith('*'),
      texts: fields.slice(0, LANGUAGE_COUNT),
      ...(isScale && { scale: { of: year ? 'year' : 'size', at: Number(at), yesAbove: sign === '>' } }),
      unsaid: Number(unsaid),
      implies: parseFacts(isScale ? '' : rule, ids).answers,
    });
  });
  return questions;
}

/** Writes out each word that a line of questions.txt, such as `=BR|brazil portuguese`, makes short for others. */
function readShorthands(pack: string): (text: string) => string {
  const shorthands = new Map<string, string>();
  const expand = (text: string): string => text.replace(/\S+/g, (word) => shorthands.get(word) ?? word);
  eachLine(`${pack}/questions.txt`, (line) => {
    const [, word, meaning = ''] = /^=(\S+)\|(.*)$/.exec(line) ?? [];
    if (word) shorthands.set(word, expand(meaning));
  });
  return expand;
}

/** A language that is left out or empty has the English name. */
function parseNames(fields: readonly string[]): string[][] {
  if (fields.length !== 1 && fields.length !== LANGUAGE_COUNT)
    throw new Error('an entry needs one name or five, and its facts');
  const english = fields[0]?.split(', ', 1).join() ?? '';
  return Array.from({ length: LANGUAGE_COUNT }, (_, at) => (fields[at] || english).split(', '));
}

export function readThings(pack: string, questions: readonly Question[]): Thing[] {
  const expand = readShorthands(pack);
  const ids = new Set(questions.map(({ id }) => id));
  const things: Thing[] = [];
  for (const file of readdirSync(new URL(`${pack}/entries/`, FOLDER)).sort()) {
    let kinds: Facts[] = [];
    eachLine(`${pack}/entries/${file}`, (line) => {
      const fields = line.split('|');
      const facts = parseFacts(expand(fields.pop() ?? ''), ids);
      const depth = /^#+/.exec(line)?.[0].length;
      if (depth !== undefined) kinds = [...kinds.slice(0, depth - 1), facts];
      else things.push({ names: parseNames(fields), kinds, own: facts });
    });
  }
  return things;
}
