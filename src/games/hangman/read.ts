import { ok, type Result, refuse } from '../../core/result.js';
import { code, joined, list, phrases, type Text } from '../../core/text.js';
import type { Collected } from '../../host/game.js';
import { readText } from '../../text/file.js';
import type { MemberFile } from '../../text/upload.js';
import { byFrequency, FEWEST_LETTERS, lettersOf, MOST_CHARACTERS, tidy } from './letters.js';
import { formatWords } from './list.js';

const say = phrases('hangman');

const REASONS = ['heading', 'repeated', 'noLetters', 'short', 'long', 'symbols'] as const;

type Reason = (typeof REASONS)[number];

/** A zero-width space parts words in scripts that are written without gaps. */
const ENTRY = /[^\s,;，、；،\u200b]+/gu;
const CORE = /[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?/u;
const SYMBOL = /[^\p{L}\p{M}\p{N}\p{Pd} '’.·&]/u;
const COMMENT = /^\s*(?:#+\s|sep=.\s*$)/;
const COLUMN_NAME = /^[\s",;]*words?[\s",;]*$/i;
const EXAMPLES = 3;
const EXAMPLE_CHARACTERS = 20;

const entriesOf = (line: string): string[] => line.match(ENTRY) ?? [];

/** A column's name, a line that ends in a colon, or several words set apart above a list of one a line. */
function hasTitle([first = '', ...rest]: readonly string[]): boolean {
  const counts = rest.map((line) => entriesOf(line).length);
  if (!counts.some((count) => count > 0)) return false;
  if (COLUMN_NAME.test(first) || first.trimEnd().endsWith(':')) return true;
  const column = counts.every((count) => count <= 1) && counts.filter(Boolean).length > 2;
  return column && counts[0] === 0 && /[^\s,;] +[^\s,;]/.test(first);
}

function splitLines(text: string): { headings: string[]; body: string[] } {
  const lines = text.trim().split(/\r\n|[\r\n]/);
  const body = lines.filter((line) => !COMMENT.test(line));
  const title = hasTitle(body) ? body.splice(0, 1) : [];
  return { headings: [...lines.filter((line) => COMMENT.test(line)), ...title], body };
}

function flawOf(word: string, letters: number): Reason | undefined {
  if (letters === 0) return 'noLetters';
  if (SYMBOL.test(word)) return 'symbols';
  return letters < FEWEST_LETTERS ? 'short' : undefined;
}

function example(entry: string): Text {
  const characters = [...entry.slice(0, 2 * EXAMPLE_CHARACTERS + 1)];
  const cut = characters.length > EXAMPLE_CHARACTERS ? '…' : '';
  return code(characters.slice(0, EXAMPLE_CHARACTERS).join('') + cut);
}

function skippedLines(skipped: ReadonlyMap<Reason, readonly string[]>): Text[] {
  return [...skipped]
    .filter(([, entries]) => entries.length > 0)
    .map(([reason, entries]) =>
      say(`file.skipped.${reason}`, {
        count: entries.length,
        limit: MOST_CHARACTERS,
        examples: list([...new Set(entries)].slice(0, EXAMPLES).map(example)),
      }),
    );
}

/** Turns a member's file into a word list. It takes a while on a large one, so run it on a worker. */
export function readWords(file: MemberFile): Result<Collected> {
  const text = readText(file);
  if (!text.ok) return text;
  const { headings, body } = splitLines(text.value);
  const skipped = new Map<Reason, string[]>(REASONS.map((reason) => [reason, []])).set('heading', headings);
  const words = new Map<string, string>();
  const allLetters: string[] = [];
  for (const entry of body.flatMap(entriesOf)) {
    const long = entry.length > MOST_CHARACTERS;
    const word = long ? '' : (CORE.exec(tidy(entry))?.[0] ?? '');
    const letters = lettersOf(word);
    const key = word.toLowerCase();
    const flaw = long ? 'long' : words.has(key) ? 'repeated' : flawOf(word, letters.length);
    if (flaw) skipped.get(flaw)?.push(entry);
    else {
      words.set(key, word);
      allLetters.push(...letters);
    }
  }
  const { name } = file;
  const lines = skippedLines(skipped);
  if (words.size === 0) return refuse(joined([say('file.noWords', { name }), ...lines], '\n'));
  const count = [...skipped.values()].reduce((sum, entries) => sum + entries.length, 0);
  const summary = say('file.summary', { name, count, kept: say('file.words', { count: words.size }) });
  return ok({
    content: formatWords([...words.values()], byFrequency(allLetters)),
    entries: words.size,
    notes: count > 0 ? [summary, ...lines] : [],
  });
}
