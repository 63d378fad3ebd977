// The shapes of question file that are text: OpenTriviaQA's, Moodle's Aiken, Red's YAML and Open Trivia's JSON.
import { decodeHTMLStrict } from 'entities/decode';
import { jsonrepair } from 'jsonrepair';
import { isMap, isScalar, isSeq, parseDocument } from 'yaml';

/** What a file says of one question, which may not be enough to play it. */
export interface Found {
  readonly text: string;
  readonly choices: readonly string[];
  readonly answers: readonly string[];
  readonly picture?: string;
  readonly seconds?: number;
}

const LETTER_LIST =
  /^(?:(?:both|ambas|beide)\s+)?[A-J](?:(?:\s*[,&]\s*|,?\s+(?:and|or|y|e|und|et)\s+)[A-J])+\.?$/i;

/** Choices are shuffled, so one that names others by their letters, "Both A and B", gets their words. */
export function withoutLetters(found: Found): Found {
  const { choices, answers } = found;
  if (choices.some((choice) => /^[A-J]$/i.test(choice))) return found;
  const spelled = (choice: string): string => {
    const named = LETTER_LIST.test(choice)
      ? (choice.match(/\b[A-J]\b/g) ?? choice.match(/\b[a-d]\b/g) ?? [])
      : [];
    const words = named.map((letter) => choices[indexOfLetter(letter)] ?? choice);
    const areOthers = words.length > 1 && !words.some((word) => LETTER_LIST.test(word));
    return areOthers ? words.join(/ or /i.test(choice) ? ' / ' : ' + ') : choice;
  };
  return { ...found, choices: choices.map(spelled), answers: answers.map(spelled) };
}

export const indexOfLetter = (letter: string): number => letter.toUpperCase().charCodeAt(0) - 65;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** Splits lines into those before choice A and the choices. A line with no letter, or the wrong one, runs on. */
function lettered(lines: readonly string[], pattern: RegExp): { before: string[]; choices: string[] } {
  const before: string[] = [];
  const choices: string[] = [];
  for (const line of lines) {
    const [, letter = '?', rest = ''] = pattern.exec(line) ?? [];
    if (indexOfLetter(letter) === choices.length) choices.push(rest);
    else if (choices.length > 0) choices.push(`${choices.pop()} ${line}`);
    else before.push(line);
  }
  return { before, choices };
}

export const isMarked = (text: string): boolean => /^[ \t]*#Q/m.test(text) && /^[ \t]*\^/m.test(text);

/** `#Q` and a question, `^` and its answer, and a line for each choice: `A Newt`. */
export function readMarked(text: string): Found[] {
  return text
    .split(/^[ \t]*#Q/m)
    .slice(1)
    .map((block) => {
      const lines = linesOf(block).filter(Boolean);
      const mark = lines.findLastIndex((line) => line.startsWith('^'));
      if (mark < 0) return { text: lines.join('\n'), choices: [], answers: [] };
      const { before, choices } = lettered(lines.slice(mark + 1), /^([A-Z])(?:[.)]?\s+(.*))?$/);
      const answers = [[lines[mark]?.slice(1), ...before].join(' ')];
      return withoutLetters({
        text: lines.slice(0, mark).join('\n'),
        choices,
        answers: answers.map((one) => one.trim()),
      });
    });
}

const KEY_LINE = /^(?:(?:correct )?answer|ans|respuesta|resposta|antwort|r[eé]ponse)s?\s*[:：]\s*(.*)$/i;
const CHOICE_LINE = /^\(?([A-Z])\s?[.)]\s*(.*)$/i;

export const isAiken = (text: string): boolean =>
  /^[ \t]*\(?A\s?[.)]/im.test(text) && linesOf(text).some((line) => KEY_LINE.test(line));

/** A question, a line for each choice, `A. Oxygen`, and `ANSWER: B`. */
export function readAiken(text: string): Found[] {
  const found: Found[] = [];
  let lines: string[] = [];
  const startOf = (some: readonly string[], letter: number): number =>
    some.findLastIndex((line) => indexOfLetter(CHOICE_LINE.exec(line)?.[1] ?? '?') === letter);
  function close(key: string): void {
    const first = startOf(lines, 0);
    // What stands before an empty line is a title, or a question that has lost its answer.
    const gap = lines
      .slice(0, Math.max(0, first))
      .findLastIndex((line, at, all) => line === '' && all.slice(at).some(Boolean));
    const isApart = found.length === 0 || startOf(lines.slice(0, Math.max(0, gap)), 1) >= 0;
    const from = isApart ? gap + 1 : 0;
    const stray = lines.slice(0, from).filter(Boolean);
    if (stray.length > 0) found.push({ text: stray.join('\n'), choices: [], answers: [] });
    const { choices } = lettered(first < 0 ? [] : lines.slice(first).filter(Boolean), CHOICE_LINE);
    const question = lines
      .slice(from, first < 0 ? undefined : first)
      .filter(Boolean)
      .join('\n');
    const letters = /^\(?([A-Z](?:\s*[,;&]\s*[A-Z])*)(?:\s*[.)].*)?$/i.exec(key)?.[1]?.split(/\W+/);
    const answers = letters?.map((letter) => choices[indexOfLetter(letter)] ?? letter) ?? [key];
    if (question || key)
      found.push(withoutLetters({ text: question.replace(/^\d{1,4}[.)]\s+/, ''), choices, answers }));
    lines = [];
  }
  for (const line of linesOf(text)) {
    const key = KEY_LINE.exec(line)?.[1];
    if (key === undefined) lines.push(line);
    else close(key);
  }
  close('');
  return found;
}

export const isYaml = (text: string): boolean =>
  /(?::[ \t]*(?:#.*)?\n[ \t]*-|^:[ \t]+-|\?["']?:)[ \t]/m.test(text);

const NOT_A_QUESTION = /^(AUTHOR|DESCRIPTION|CONFIG|\$schema)$/;

/** A question, and the list of its answers. All is text: `no` is not false, and `007` is not 7. */
export function readYaml(text: string): Found[] {
  const { contents } = parseDocument(text.replace(/[\t\u00a0]/g, ' '), {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const textOf = (node: unknown): string => (isScalar(node) ? String(node.value ?? '') : '');
  return (isMap(contents) ? contents.items : [])
    .map(({ key, value }) => ({
      text: textOf(key),
      choices: [],
      answers: (isSeq(value) ? value.items : [value]).map(textOf),
    }))
    .filter(({ text }) => !NOT_A_QUESTION.test(text));
}

export const isJson = (text: string): boolean =>
  /^\s*(\/\/.*\n\s*|\/\*.*\*\/\s*){0,20}(\[\s*[{[]|\{\s*["'\w])/.test(text);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The API's three encodings. Base64 shows in its `difficulty`, and percent signs where its spaces would be. */
function decoderFor({ difficulty, question }: Record<string, unknown>): (text: string) => string {
  if (/^(ZWFzeQ==|bWVkaXVt|aGFyZA==)$/.test(String(difficulty)))
    return (text) => Buffer.from(text, 'base64').toString();
  return /^\S*%20\S*$/.test(String(question))
    ? (text) => new URLSearchParams(`=${text.replaceAll('+', '%2B')}`).get('') ?? text
    : decodeHTMLStrict;
}

/** The objects that have a question, however deep in the file they are, as a table under their keys. A list is spread. */
export function tableOfJson(text: string, isQuestionKey: (key: string) => boolean): string[][] | undefined {
  const recordsIn = (value: unknown, depth: number): Record<string, unknown>[] => {
    if (!isObject(value) || depth > 6) return [];
    const isQuestion = Object.entries(value).some(
      ([key, held]) => isQuestionKey(key) && !Array.isArray(held),
    );
    return isQuestion ? [value] : Object.values(value).flatMap((inner) => recordsIn(inner, depth + 1));
  };
  let parsed: unknown;
  try {
    parsed = JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
  const records = recordsIn(parsed, 0).map((record) => {
    const decode = decoderFor(record);
    const cell = (value: unknown): string => decode(String((isObject(value) ? value.text : value) ?? ''));
    const cells = Object.entries(record).flatMap(([key, value]): [string, string][] =>
      isObject(value) && !('text' in value)
        ? Object.values(value)
            .slice(0, 20)
            .map((item, at) => [`${key} ${at + 1}`, cell(item)])
        : [[key, cell(value)]],
    );
    return new Map(cells);
  });
  const headings = [...new Set(records.flatMap((record) => [...record.keys()]))].slice(0, 100);
  return [headings, ...records.map((record) => headings.map((heading) => record.get(heading) ?? ''))];
}
