// Reads the source of the `anything` pack: questions.txt and things/*.txt. docs/packs.md describes both.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('./', import.meta.url);
const LANGUAGE_COUNT = 5;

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
  /** The length in centimetres at which the answer turns, for a question about size. */
  readonly scale?: { readonly at: number; readonly yesAbove: boolean };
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
    else if (PRIORS.has(word)) facts = { ...facts, prior: PRIORS.get(word) ?? ORDINARY };
    else if (/^#[0-9a-f]{6}$/.test(word)) facts = { ...facts, color: word };
    else if (/^\^?(:|\p{Extended_Pictographic})/u.test(word))
      facts = { ...facts, art: word.replace(/^\^?:?/, ''), emblem: word.startsWith('^') };
    else throw new Error(`"${word}" is not a question's id, a size, a mark of commonness, a colour or art`);
  }
  return facts;
}

const centimetres = (size: string): number =>
  Number.parseFloat(size) * (size.endsWith('km') ? 100_000 : size.endsWith('m') ? 100 : 1);

export function readQuestions(): Question[] {
  const ids = new Set<string>();
  eachLine('questions.txt', (line) => {
    const id = line.slice(0, line.indexOf('|')).replace('*', '');
    if (ids.has(id)) throw new Error(`${id} is used twice`);
    ids.add(id);
  });
  const questions: Question[] = [];
  eachLine('questions.txt', (line) => {
    const [id = '', ...fields] = line.split('|');
    if (fields.length < LANGUAGE_COUNT) throw new Error('a question needs five languages');
    const [, unsaid = 0, rule = ''] = /^(?:~(\d) ?)?(.*)$/.exec(fields[LANGUAGE_COUNT] ?? '') ?? [];
    const isScale = /^[<>]/.test(rule);
    questions.push({
      id: id.replace('*', ''),
      broad: id.startsWith('*'),
      texts: fields.slice(0, LANGUAGE_COUNT),
      ...(isScale && { scale: { at: Number(rule.slice(1)), yesAbove: rule.startsWith('>') } }),
      unsaid: Number(unsaid),
      implies: parseFacts(isScale ? '' : rule, ids).answers,
    });
  });
  return questions;
}

export function readThings(questions: readonly Question[]): Thing[] {
  const ids = new Set(questions.map(({ id }) => id));
  const things: Thing[] = [];
  for (const file of readdirSync(new URL('things/', FOLDER)).sort()) {
    let kinds: Facts[] = [];
    eachLine(`things/${file}`, (line) => {
      const fields = line.split('|');
      const facts = parseFacts(fields.pop() ?? '', ids);
      const depth = /^#+/.exec(line)?.[0].length;
      if (depth !== undefined) kinds = [...kinds.slice(0, depth - 1), facts];
      else if (fields.length !== LANGUAGE_COUNT) throw new Error('a thing needs five names and its facts');
      else things.push({ names: fields.map((names) => names.split(', ')), kinds, own: facts });
    });
  }
  return things;
}
