// The shapes of question file that are text: OpenTriviaQA's, Moodle's Aiken, Red's YAML and Open Trivia's JSON.
import { decodeHTMLStrict } from 'entities/decode';
import { jsonrepair } from 'jsonrepair';
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';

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

const OWN_LETTER = /^\(?([A-J])[.)]\s+(?=\S)/i;

/** Choices are shuffled, so they lose their letters, and one that names earlier ones, "Both A and B", gets their words. */
export function withoutLetters(found: Found): Found {
  const haveLetters =
    found.choices.filter(Boolean).length > 1 &&
    found.choices.every((choice, at) => !choice || indexOfLetter(OWN_LETTER.exec(choice)?.[1] ?? '?') === at);
  const bare = (choice: string): string => (haveLetters ? choice.replace(OWN_LETTER, '') : choice);
  const choices = found.choices.map(bare);
  const areLetters = choices.some((choice) => /^[A-J]$/i.test(choice));
  const spelled = (choice: string): string => {
    if (areLetters || !LETTER_LIST.test(choice)) return choice;
    const earlier = choices.slice(0, Math.max(0, choices.indexOf(choice)));
    const named = choice.match(/\b[A-J]\b/g) ?? choice.match(/\b[a-d]\b/g) ?? [];
    const words = named.map((letter) => earlier[indexOfLetter(letter)] ?? choice);
    const areOthers = words.length > 1 && !words.some((word) => LETTER_LIST.test(word));
    return areOthers ? words.join(/ or /i.test(choice) ? ' / ' : ' + ') : choice;
  };
  return { ...found, choices: choices.map(spelled), answers: found.answers.map(bare).map(spelled) };
}

export const indexOfLetter = (letter: string): number => letter.toUpperCase().charCodeAt(0) - 65;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** Splits lines into those before choice A and the choices. A letter may be skipped or repeated; other lines run on. */
function lettered(
  lines: readonly string[],
  pattern: RegExp,
): { before: string[]; choices: string[]; places: number[] } {
  const before: string[] = [];
  const choices: string[] = [];
  const places: number[] = [];
  for (const line of lines) {
    const [, letter = '?', rest = ''] = pattern.exec(line) ?? [];
    const [place, last] = [indexOfLetter(letter), places.at(-1)];
    const isNext = last === undefined ? place === 0 : place >= last && place <= last + 2;
    if (isNext && choices.length < 26) {
      choices.push(rest);
      places.push(place);
    } else if (last === undefined) before.push(line);
    else choices.push(`${choices.pop()} ${line}`);
  }
  return { before, choices, places };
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
      // These files' choices are shuffled already, so "A and B" names none of them.
      const answers = [[lines[mark]?.slice(1), ...before].join(' ').trim()];
      return { text: lines.slice(0, mark).join('\n'), choices, answers };
    });
}

const KEY_LINE =
  /^\**(?:(?:correct|right)(?: answer| option)?|answer|ans|respuesta|resposta|antwort|r[eé]ponse)s?\**(?:\s*[:：]|\s*[.=–-](?=\s*\(?[A-J]\b))[\s*]*(.*)$/i;
/** `B`, `Option B`, `A and C`, or a letter with its choice's words after it. */
const KEY_LETTERS = /^(?:option )?\(?([A-Z](?:(?:\s*[,;&]\s*| and )[A-Z])*)(?:\s*[.):].*| [-–] .*|\*+)?$/i;
const QUESTION_NUMBER = /^(?:#+ )?(?:Q(?:uestion)? ?)?\d{1,4}[.):](?:\s+|$)/i;
const EXPLANATION = /^\W*(?:explanation|rationale|feedback|explica(?:ción|ção|tion)|erklärung)\**\s?:/i;
const CHOICE_LINE = /^\(?([A-Z])\s?[.)]\s*(.*)$/i;
/** These may also open a question, so they count only right under an answer and before a gap or a number. */
const REMARK = /^\W*(?:note|solution|reference|source)\**\s?:/i;

export const isAiken = (text: string): boolean =>
  /^[ \t]*\(?A\s?[.)]/im.test(text) && linesOf(text).some((line) => KEY_LINE.test(line));

/** The last answer's explanation is no part of this question. It ends at a gap, a number, or else with its line. */
function withoutExplanation(lines: readonly string[], firstChoice: number): readonly string[] {
  const start = lines.findIndex(Boolean);
  const isExplanation = EXPLANATION.test(lines[start] ?? '');
  if (!isExplanation && !REMARK.test(lines[0] ?? '')) return lines;
  const question = lines.slice(0, firstChoice < 0 ? undefined : firstChoice).findLastIndex(Boolean);
  const end = lines.findIndex((line, at) => at > start && (line === '' || QUESTION_NUMBER.test(line)));
  if (end >= 0 && end <= question) return lines.slice(end);
  return isExplanation ? lines.slice(start + 1) : lines;
}

/** A question, a line for each choice, `A. Oxygen`, and `ANSWER: B`. */
export function readAiken(text: string): Found[] {
  const found: Found[] = [];
  let lines: string[] = [];
  const startOf = (some: readonly string[], letter: number): number =>
    some.findLastIndex((line) => indexOfLetter(CHOICE_LINE.exec(line)?.[1] ?? '?') === letter);
  function close(key: string): void {
    lines = [...withoutExplanation(lines, startOf(lines, 0))];
    const first = startOf(lines, 0);
    // What stands before an empty line is a title, or a question that has lost its answer.
    const gap = lines
      .slice(0, Math.max(0, first))
      .findLastIndex((line, at, all) => line === '' && all.slice(at).some(Boolean));
    const isApart = found.length === 0 || startOf(lines.slice(0, Math.max(0, gap)), 1) >= 0;
    const from = isApart ? gap + 1 : 0;
    const stray = lines.slice(0, from).filter(Boolean);
    if (stray.length > 0) found.push({ text: stray.join('\n'), choices: [], answers: [] });
    const listed = first < 0 ? [] : lines.slice(first).filter(Boolean);
    const apart =
      listed.length === 1 ? listed.flatMap((line) => line.split(/\s(?=\(?[B-J][.)]\s)/i)) : listed;
    const { choices, places } = lettered(apart, CHOICE_LINE);
    const choiceAt = (letter: string): string => {
      const [choice = letter, ...more] = choices.filter((_, at) => places[at] === indexOfLetter(letter));
      return more.length > 0 ? letter : choice;
    };
    const question = lines
      .slice(from, first < 0 ? undefined : first)
      .filter(Boolean)
      .join('\n');
    const letters = choices.length > 0 ? KEY_LETTERS.exec(key)?.[1]?.split(/ and |\W+/i) : undefined;
    const answers = letters?.map(choiceAt) ?? [key];
    if (question || key)
      found.push(withoutLetters({ text: question.replace(QUESTION_NUMBER, ''), choices, answers }));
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

/** Reads a list line by line, as its author meant it. To YAML, one stray colon or quote hides all that follows. */
function readBrokenYaml(text: string): Found[] {
  const entries: string[][] = [];
  for (const line of text.split('\n').filter((one) => !/^\s*(#|---|$)/.test(one))) {
    const answer = /^[: ]*- (.*)/.exec(line)?.[1];
    const entry = entries.at(-1);
    if (answer !== undefined) entry?.push(answer);
    else if (entry && line.startsWith(' ')) entry.push(`${entry.pop()} ${line.trim()}`);
    else entries.push([line.replace(/^\? /, '')]);
  }
  const unquoted = (one: string): string =>
    one
      .trim()
      .replace(/^"((?:\\.|[^"\\])*)"$|^'((?:''|[^'])*)'$/, (_, double?: string, single = '') =>
        double === undefined ? single.replaceAll("''", "'") : double.replace(/\\(["\\])/g, '$1'),
      );
  return entries.map(([head = '', ...listed]) => {
    const colon = listed.length > 0 ? -1 : head.search(/:(?<=(?:\?["']?|^[A-Z]+|^\$schema):) /);
    const question = colon < 0 ? head.trim().replace(/:$/, '') : head.slice(0, colon);
    const rest = colon < 0 ? '' : head.slice(colon + 1).trim();
    const answers = [...listed, ...(/^\[.*\]$/.test(rest) ? rest.slice(1, -1).split(',') : [rest])];
    return { text: unquoted(question), choices: [], answers: answers.map(unquoted) };
  });
}

/** A question, and the list of its answers. All is text: `no` is not false, and `007` is not 7. */
export function readYaml(text: string): Found[] {
  const source = text.replace(/[\t\u00a0]/g, ' ');
  const { contents, errors } = parseDocument(source, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const textOf = (node: unknown): string => (isScalar(node) ? String(node.value ?? '') : '');
  // To YAML, the answer `Alien: Covenant` is a map and `*NSYNC` an alias.
  const answerOf = (node: unknown): string =>
    isNode(node) && (isAlias(node) || (isMap(node) && node.items.length === 1))
      ? source.slice(node.range?.[0], node.range?.[1])
      : textOf(node);
  const found =
    errors.length > 0
      ? readBrokenYaml(source)
      : (isMap(contents) ? contents.items : []).map(({ key, value }) => ({
          text: textOf(key),
          choices: [],
          answers: isSeq(value) ? value.items.map(answerOf) : [textOf(value)],
        }));
  return found.filter(({ text }) => !NOT_A_QUESTION.test(text));
}

export const isJson = (text: string): boolean =>
  /^\s*(\/\/.*\n\s*|\/\*.*\*\/\s*){0,20}(\[\s*[{[]|\{\s*["'\w])/.test(text);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** A choice may say itself that it is right: `{ "text": "Tin", "correct": true }`. */
const isMarkedRight = (choice: unknown): boolean =>
  isObject(choice) && (choice.correct ?? choice.isCorrect ?? choice.is_correct) === true;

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
    const cells = Object.entries(record).flatMap(([key, value]): [string, string][] => {
      if (!isObject(value) || 'text' in value) return [[key, cell(value)]];
      const items = Object.values(value).slice(0, 20);
      const headingOf = (item: unknown): string =>
        isMarkedRight(item) ? 'correct' : items.some(isMarkedRight) ? 'wrong' : key;
      return items.map((item, at) => [`${headingOf(item)} ${at + 1}`, cell(item)]);
    });
    return new Map(cells);
  });
  const headings = [...new Set(records.flatMap((record) => [...record.keys()]))].slice(0, 100);
  return [headings, ...records.map((record) => headings.map((heading) => record.get(heading) ?? ''))];
}
