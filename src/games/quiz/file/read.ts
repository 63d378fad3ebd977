// Reads a member's question file on a worker. Its shape is known by its content, and nothing is left out unsaid.
import { ok, type Result, refuse } from '../../../core/result.js';
import { joined, type Text } from '../../../core/text.js';
import {
  type Filter,
  loadFilter,
  openTableFile,
  parseCsv,
  SEPARATORS,
  type TableFile,
} from '../../../kit/files.js';
import type { FileToRead, ReadFile, Readings } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { clipped, LONGEST_TYPED, MOST_CHOICES, type Question, SECONDS, wholeText } from '../rules.js';
import { contentOf, named, type Unnamed } from '../stored.js';
import { headingRowOf, type Reading, readTable, roleOf } from './table.js';
import {
  type Found,
  isAiken,
  isJson,
  isMarked,
  isYaml,
  readAiken,
  readMarked,
  readYaml,
  tableOfJson,
} from './text.js';

const MOST_IN_FILE = 10_000;
/** A question with its choices has to fit on a board, even if every character of it needs escaping. */
const LONGEST_QUESTION = 1500;
const MOST_LINES = 20;
const MOST_ANSWERS = 50;
const SAMPLE = 5;

type Flaw =
  'noQuestion' | 'noAnswer' | 'notAChoice' | 'manyChoices' | 'tooLong' | 'repeated' | 'blocked' | 'tooMany';

/** An address with a picture's extension anywhere in it, or on Imgur's host for pictures. */
const PICTURE =
  /https?:\/\/(?:i\.imgur\.com\/|[^\s<>]{1,900}?\.(?:png|jpe?g|gif|webp)\b)(?:[^\s<>]*[^\s<>?.,])?/i;

const tidy = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();

/** As a key is compared with the choices, where it is none of them exactly. */
const loose = (text: string): string => text.toLowerCase().replace(/[\s"'“”‘’]|\.$/g, '');

function pictureAt(address: string | undefined): string | undefined {
  const isUsable =
    address && address.length <= 1000 && /^https?:\/\/\S+$/.test(address) && URL.canParse(address);
  return isUsable ? new URL(address).href : undefined;
}

function check(found: Found): Unnamed | Flaw {
  const inText = PICTURE.exec(found.text)?.[0];
  const picture = pictureAt(inText ?? found.picture);
  const lines = (picture && inText ? found.text.replace(inText, '') : found.text)
    .split('\n')
    .map(tidy)
    .filter(Boolean);
  const text = lines.join(lines.length > MOST_LINES ? ' ' : '\n') || (picture ? '?' : '');
  const offered = [...new Set(found.choices.map(tidy).filter(Boolean))];
  const keys = [...new Set(found.answers.map(tidy).filter(Boolean))];
  if (!text) return 'noQuestion';
  if (keys.length === 0) return 'noAnswer';
  const among = keys.map((key) =>
    offered.includes(key) ? key : offered.find((choice) => loose(choice) === loose(key)),
  );
  if (offered.length > 0 && among.includes(undefined)) return 'notAChoice';
  const right = [...new Set(among.filter((choice) => choice !== undefined))];
  // With no wrong choice there is nothing to choose.
  const choices =
    right.length < offered.length ? [...right, ...offered.filter((one) => !right.includes(one))] : [];
  const answers =
    choices.length > 0 ? right : keys.filter(({ length }) => length <= LONGEST_TYPED).slice(0, MOST_ANSWERS);
  if (choices.length > MOST_CHOICES) return 'manyChoices';
  const shown = choices.length > 0 ? choices : answers.slice(0, 3);
  if (answers.length === 0 || [text, ...shown].join('').length > LONGEST_QUESTION) return 'tooLong';
  const seconds = found.seconds && Math.min(SECONDS.max, Math.max(SECONDS.min, found.seconds));
  return { text, choices, answers, ...(picture && { picture }), ...(seconds && { seconds }) };
}

const sampleLine = ({ text, answers, choices }: Question): Text =>
  joined([
    clipped(text, 80),
    '✅',
    clipped(answers.join(' / '), 40),
    ...(choices.length > 0 ? ['❌', clipped(choices.slice(answers.length).join(' / '), 40)] : []),
  ]);

function fileOf(all: readonly Found[], blocks: Filter, notes: readonly Text[]): ReadFile {
  const questions = new Map<string, Question>();
  const leftOut = new Map<Flaw, string[]>();
  function take(found: Found): Flaw | undefined {
    const checked = check(found);
    if (typeof checked === 'string') return checked;
    const question = named(checked);
    if (questions.has(question.id)) return 'repeated';
    if (questions.size >= MOST_IN_FILE) return 'tooMany';
    if (blocks(wholeText(question)) !== undefined) return 'blocked';
    questions.set(question.id, question);
    return undefined;
  }
  for (const found of all) {
    const flaw = take(found);
    if (!flaw) continue;
    if (!leftOut.has(flaw)) leftOut.set(flaw, []);
    leftOut
      .get(flaw)
      ?.push(clipped(tidy(found.text) || tidy([...found.answers, ...found.choices].join(' ')), 200));
  }
  const kept = [...questions.values()];
  return {
    content: contentOf(kept),
    entries: kept.length,
    sample: kept.slice(0, SAMPLE).map(sampleLine),
    leftOut: [...leftOut].map(([flaw, lines]) => ({ reason: say(`file.leftOut.${flaw}`), lines })),
    notes,
  };
}

interface Shape {
  readonly readings: readonly Reading[];
  readonly notes?: readonly Text[];
}

const only = (read: () => Found[]): Shape => ({ readings: [{ value: 'only', label: '', read }] });

function shapeOfLines(text: string): Shape | undefined {
  if (isMarked(text)) return only(() => readMarked(text));
  if (isAiken(text)) return only(() => readAiken(text));
  return isYaml(text) ? only(() => readYaml(text)) : undefined;
}

const cellsOf = ({ rows }: { rows: readonly { cells: readonly string[] }[] }) =>
  rows.map(({ cells }) => cells);

/** Undefined for JSON that is past mending. */
function shapeOfText(text: string): Shape | undefined {
  if (isJson(text)) {
    const rows = tableOfJson(text, (key) => roleOf(key) === 'question');
    return rows && { readings: readTable(rows, true) };
  }
  const separator = SEPARATORS.find(
    (one) => headingRowOf(cellsOf(parseCsv(text.slice(0, 20_000), one, 20))) >= 0,
  );
  const lines = separator === undefined && shapeOfLines(text);
  if (lines) return lines;
  const table = parseCsv(text, separator);
  const notes = table.unclosedQuote ? [say('file.unclosedQuote', { row: table.unclosedQuote.row })] : [];
  return { readings: readTable(cellsOf(table)), notes };
}

/** Sheets that each have one reading are read together. Otherwise the member picks a sheet, and how to read it. */
function shapeOf(file: TableFile): Shape | undefined {
  if (file.kind === 'text')
    return shapeOfText(file.text.replace(/\r\n?/g, '\n').replace(/^```\w*[ \t]*$/gm, ''));
  const sheets = file.sheets.map((sheet) => {
    const rows = cellsOf(sheet);
    const hasHeadings = headingRowOf(rows) >= 0;
    const lines = hasHeadings ? undefined : shapeOfLines(rows.map((cells) => cells.join(' ')).join('\n'));
    return {
      name: sheet.name,
      isClear: hasHeadings || !!lines,
      readings: lines?.readings ?? readTable(rows),
    };
  });
  const clear = sheets.filter(({ isClear }) => isClear);
  const used = clear.length > 0 ? clear : sheets;
  const skipped = sheets.filter((sheet) => !used.includes(sheet));
  const notes = skipped.slice(0, 5).map(({ name }) => say('file.skippedSheet', { name }));
  if (clear.length > 0 && clear.every(({ readings }) => readings.length === 1))
    return { ...only(() => clear.flatMap(({ readings }) => readings[0]?.read() ?? [])), notes };
  const readings = used.flatMap(({ name, readings }, at) =>
    readings.map((reading) => ({
      ...reading,
      value: `${at}-${reading.value}`,
      label: used.length > 1 ? joined([clipped(name, 12), reading.label], ': ') : reading.label,
    })),
  );
  return { readings, notes };
}

export async function readQuiz(input: FileToRead): Promise<Result<Readings>> {
  const { name, filter, reading } = input;
  const opened = await openTableFile(input);
  if (!opened.ok) return opened;
  const shape = shapeOf(opened.value);
  if (!shape) return refuse(say('file.badJson', { name }));
  const { notes = [] } = shape;
  // Readings that give the same questions are one.
  const tried = shape.readings.slice(0, 25).map((one) => ({ ...one, found: one.read() }));
  const readings = [
    ...new Map(tried.toReversed().map((one) => [JSON.stringify(one.found), one])).values(),
  ].sort((one, other) => tried.indexOf(one) - tried.indexOf(other));
  const playable = readings.filter(({ found }) => found.some((one) => typeof check(one) !== 'string'));
  const chosen = playable.find(({ value }) => value === reading) ?? playable[0] ?? readings[0];
  const file = fileOf(chosen?.found ?? [], await loadFilter(filter), notes);
  if (file.entries > 0) return ok({ choices: playable.map(({ value, label }) => ({ value, label })), file });
  const [first] = file.leftOut;
  const cause = first
    ? say('file.nonePlayable', { name, reason: first.reason, line: first.lines[0] ?? '' })
    : say('file.none', { name });
  return refuse(joined([cause, ...notes]));
}
