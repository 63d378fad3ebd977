// Finds what parts a line into cells, or a word from its meaning.
import { parseCsv, SEPARATORS, separatorOf } from '../../../kit/files.js';
import { most, SAMPLE, share, wordsOf } from './shapes.js';
import { type Cells, filled } from './table.js';

/** What stands between a word and its meaning: a colon, a dash, an arrow, a part of speech and the like. */
const BEFORE_MEANING =
  /(?<=\S) {0,2}(?:::|(?<!:)([#/~@$%^>\\])\1{1,9}|[:：](?!\/\/|\d)|[-=]{1,2}>|=|→|[—–]|--|-(?= )|(?<= )-|(?<= )[/~](?= )(?![^:=]{0,100}[:=])|(?<= )(?:[nva]|vt|vi|adj|adv|prep)\.|\((?:[nva]|adj|adv|noun|verb|adjective|adverb)\.?\) {0,2}[-–—:]?) {0,2}(?=[^\s,;|])/;
const GAP_BEFORE_MEANING = /(?<=\S) {2}(?=\S)/;
const BRACKET_BEFORE_MEANING = /(?<=\S) \((?=[^()]* [^()]*\)$)/;
const SPACE_BEFORE_COUNT = /(?<=\S) {1,2}(?=[\d.,]+$)/;
const SYMBOL_BEFORE_MEANING = /(?<=\p{L}) ?[#*/~\\] ?(?=\p{L})/u;
/** `apple 苹果`, `apple A red fruit that…` and `apple-a red fruit`. */
const OTHER_SCRIPT = /(?<=^[a-z' -]{1,60}) (?=[^\P{L}\p{Script=Latin}])/iu;
const SENTENCE_AFTER_WORD = /(?<=^\p{Ll}{1,60}) (?=\p{Lu}\p{Ll}* \p{Ll}+ \p{Ll})/u;
const HYPHEN_AFTER_WORD = /(?<=^\p{L}{1,60})-(?=\p{L}+ \p{L})/u;
/** Phrases hold these too, so nearly every line must. */
const FAINT_SEPARATORS = [SPACE_BEFORE_COUNT, OTHER_SCRIPT, SENTENCE_AFTER_WORD, HYPHEN_AFTER_WORD];
const SEARCHED_CHARACTERS = 2000;
const SPACED_DASH = / [-–—] /;

/** A mark with text on both sides of it. */
const between = (mark: string): RegExp => new RegExp(`(?<=[^${mark}\\s] {0,2})[${mark}]+ {0,2}[^${mark}\\s]`);

const CSV_MARKS = new Map<RegExp, string>(
  SEPARATORS.map((mark) => [between(mark === ',' ? ',，、；،' : mark), mark]),
);

/**
 * What most lines are parted by: the mark between the cells of a CSV file, or a pattern that parts a line once.
 * Of several it is a tab, or else the one that comes first on most lines.
 */
export function separatorIn(all: readonly string[]): string | RegExp | undefined {
  const lines = all.slice(0, SAMPLE).map((line) => line.slice(0, SEARCHED_CHARACTERS));
  const placeIn = (line: string, separator: RegExp): number =>
    line.replace(/^"[^"]*"/, '""').search(separator);
  const shared = [...CSV_MARKS.keys(), BEFORE_MEANING].filter(
    (separator) => share(lines, (line) => placeIn(line, separator) >= 0) > 0.5,
  );
  if (shared.some((separator) => CSV_MARKS.get(separator) === '\t')) return '\t';
  const comesFirst = (separator: RegExp): number =>
    share(lines, (line) => {
      const place = placeIn(line, separator);
      return place >= 0 && shared.every((other) => placeIn(line, other) < 0 || placeIn(line, other) >= place);
    });
  const [first] = shared.toSorted((one, other) => comesFirst(other) - comesFirst(one));
  if (first) return CSV_MARKS.get(first) ?? first;
  if (most(lines, (line) => SYMBOL_BEFORE_MEANING.test(line)) && lines.length > 1)
    return SYMBOL_BEFORE_MEANING;
  const faint = FAINT_SEPARATORS.find((separator) => share(lines, (line) => separator.test(line)) > 0.9);
  if (faint && lines.length > 2) return faint;
  const explains = (separator: RegExp): boolean =>
    most(
      lines,
      (line) => wordsOf(splitOnce(line, separator)[1] ?? '').length > 1 && !/ {2}.* {2}/.test(line),
    );
  return [GAP_BEFORE_MEANING, BRACKET_BEFORE_MEANING].find(explains);
}

export function rowsIn(lines: readonly string[], separator: string): Cells[] {
  const text = lines.join('\n').replace(/[，、；،]/g, (comma) => (separator === ',' ? ',' : comma));
  const table = parseCsv(text, separator);
  const { rows } = table.unclosedQuote ? parseCsv(text.replaceAll('"', ''), separator) : table;
  // In a file typed by hand, the odd line has a dash in place of the separator.
  return rows.map(({ cells }) =>
    filled(cells).length === 1 && cells[0] ? splitOnce(cells[0], SPACED_DASH) : cells,
  );
}

export function splitOnce(line: string, separator: RegExp): Cells {
  const match = separator.exec(line);
  if (!match) return [line];
  const meaning = line.slice(match.index + match[0].length);
  return [line.slice(0, match.index), separator === BRACKET_BEFORE_MEANING ? meaning.slice(0, -1) : meaning];
}

/** Quizlet can export all its cards on one line, with semicolons between them. */
export function cardsIn(lines: readonly string[]): readonly string[] {
  const cards = lines.length === 1 ? filled(lines.join('').split(';')) : [];
  const areCards = cards.length > 1 && cards.every((card) => /[,\t]/.test(card) || BEFORE_MEANING.test(card));
  return areCards ? cards : lines;
}

const ANKI_SEPARATORS = new Map(
  Object.entries({ tab: '\t', comma: ',', semicolon: ';', pipe: '|', colon: ':', space: ' ' }),
);

/** The notes of an Anki export, whose comments name its separator and the columns of its own bookkeeping. */
export function ankiRows(comments: readonly string[], lines: readonly string[]): Cells[] | undefined {
  const settings = comments.join('\n').toLowerCase();
  const [, name] = /^#separator:(\w+|.)/m.exec(settings) ?? [];
  if (name === undefined) return undefined;
  const declared = ANKI_SEPARATORS.get(name) ?? name;
  // A spreadsheet that saves the export again may use another separator.
  const separator = lines.some((line) => line.includes(declared)) ? declared : separatorOf(lines.join('\n'));
  const columns = settings.matchAll(/^#(?:guid|notetype|deck|tags) column:(\d+)/gm);
  const own = [...columns].map(([, column]) => Number(column) - 1);
  const rows = rowsIn(lines, separator);
  const notes = rows.map((row) => row.filter((_, at) => !own.includes(at)));
  // If every note then has the same front, the columns have been moved since the comments were written.
  return notes.length > 1 && notes.every(([front]) => front === notes[0]?.[0]) ? rows : notes;
}
