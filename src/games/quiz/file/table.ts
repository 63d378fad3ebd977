// Reads a table of questions: by its headings if it has them, and else in each way that makes sense.
import { decodeHTMLStrict } from 'entities/decode';
import { joined, type Text } from '../../../core/text.js';
import { say } from '../phrases.js';
import { type Found, indexOfLetter, withoutLetters } from './text.js';

type Cells = readonly string[];

export interface Reading {
  readonly value: string;
  readonly label: Text;
  read(): Found[];
}

/** What a heading says of its column, in the five languages. The first that fits counts. */
const ROLES = [
  [
    'other',
    /feedback|explanation|message|\btype$|^(\w+ )?(id|number|no|nr|name|count|numbering|index)$|^(tipo|numero)\b/,
  ],
  ['seconds', /^(time|seconds|tiempo|tempo|zeit|temps|segundos|sekunden|secondes)/],
  ['picture', /^(\w+ )?(picture|pic|image|imagen|imagem|bild)\b/],
  ['alsoRight', /^also right/],
  ['wrong', /\b(wrong|incorr|distra|fal[s]|faux|fausse|mauvaise|errad)/],
  ['key', /\b(correc?t|right|richtig|bonne|cert[ao]\b|key\b|solu[tc]|losung|gabarito)/],
  ['question', /^(q|prompt|clue|front)$|^(quiz |the )?(question|pregunta|pergunta|questao|frage|enunciado)/],
  [
    'choice',
    /^([a-j]|[1-9])$|^(answer|ans|op[tc]|choi|respuesta|resposta|alternativ|antwort|reponse|auswahl|proposition)\D* ([a-j]|\d+)\b/,
  ],
  ['key', /^(answer|ans\b|respuesta|resposta|antwort|reponse|back$)/],
  ['choice', /^(option|choice|opcion|opco|alternativ|choix)/],
] as const;

type Role = (typeof ROLES)[number][0];

export function roleOf(heading: string): Role {
  const words = heading
    .replace(/(\p{Ll})(?=\p{Lu}|\d)/gu, '$1 ')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    // What follows a dash or a bracket is advice: "Answer 1 - max 75 characters".
    .replace(/( [-–] | \().*/, '')
    .replace(/[^a-z\d]+/g, ' ')
    .trim()
    .replace(/^((?:correct|right) \w+) (index|number|no|id)$|^(answer|correct) index$/, 'correct');
  return ROLES.find(([, pattern]) => pattern.test(words))?.[0] ?? 'other';
}

const HEADING_WITHIN = 20;
const MOST_ITEMS = 50;
/** A way to read the keys that fits fewer rows than this share of the best way's is no reasonable one. */
const MOST_ROWS = 0.9;

const isSame = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** The places that a key such as `2`, `1,3` or `Option B` names. A spreadsheet may have made `1.3` of `1,3`. */
function placesIn(key: string, first: number): number[] {
  const parts = key
    .replace(/^(\(?[a-j][.)])\s.*/i, '$1')
    .replace(/\b(option|answer|choice)[ _]?/gi, '')
    .split(/[\s,;.&/()]+/)
    .filter(Boolean);
  if (!parts.every((part) => /^(\d\d?|[a-j])$/i.test(part))) return [];
  return parts.map((part) => (/\d/.test(part) ? Number(part) - first : indexOfLetter(part)));
}

interface Keyed extends Omit<Found, 'answers'> {
  readonly keys: Cells;
}

const KEYS = {
  number: ({ keys, choices }: Keyed) =>
    keys.flatMap((key) => placesIn(key, 1)).map((at) => choices[at] ?? ''),
  fromZero: ({ keys, choices }: Keyed) =>
    keys.flatMap((key) => placesIn(key, 0)).map((at) => choices[at] ?? ''),
  text: ({ keys, choices }: Keyed) => keys.map((key) => choices.find((choice) => isSame(choice, key)) ?? ''),
} as const;

/** The ways to read the keys that fit the most rows. Keys count from 0 only if one is 0, or a program wrote the file. */
function keyedReadings(
  rows: readonly Keyed[],
  mayCountFromZero: boolean,
): (Reading & { readonly fits: number })[] {
  const hasZero = rows.some(({ keys }) => keys.includes('0'));
  const ways = (['number', 'fromZero', 'text'] as const)
    .filter((way) => way !== 'fromZero' || hasZero || mayCountFromZero)
    .map((way) => {
      const fitting = rows
        .map(KEYS[way])
        .map((answers) => (answers.length > 0 && answers.every(Boolean) ? answers : undefined));
      const read = (): Found[] =>
        rows.map((row, at) => {
          // A row whose key fits in no other way may still have its answer spelled out.
          const { keys, ...found } = row;
          return withoutLetters({ ...found, answers: fitting[at] ?? keys });
        });
      return { value: way, label: say(`file.reading.${way}`), fits: fitting.filter(Boolean).length, read };
    });
  const most = Math.max(...ways.map(({ fits }) => fits));
  return ways.filter(({ fits }) => fits === most);
}

/** A cell may hold a whole list, as `['Osmium', 'Ozone']` or `Osmium | Ozone`. Commas part it only if it must be several. */
function itemsIn(cell: string, isSeveral: boolean): string[] {
  if (!/^\[.*\]$/.test(cell)) {
    const separator = ['|', ';', ...(isSeveral ? [','] : [])].find((one) => cell.includes(one));
    return cell.split(separator ?? '|', MOST_ITEMS).map((item) => item.trim());
  }
  return [...cell.matchAll(/"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/g)]
    .slice(0, MOST_ITEMS)
    .map(([, one, other]) => (one ?? other ?? '').replace(/\\(.)/g, '$1'));
}

const columnName = (at: number): string => String.fromCharCode(65 + at);

const byColumn = (question: number, answer: number, read: () => Found[]): Reading => ({
  value: `${question}-${answer}`,
  label: say('file.reading.column', { question: columnName(question), answer: columnName(answer) }),
  read,
});

function byHeadings(headings: Cells, body: readonly Cells[], isJson: boolean): Reading[] {
  const roles = headings.map(roleOf);
  // Beside columns A to D, "Answer 1" and "Answer 2" are keys.
  if (!roles.includes('key') && headings.includes('A'))
    for (const [at, heading] of headings.entries())
      if (roles[at] === 'choice' && heading.length > 1) roles[at] = 'key';
  // Beside "Correct", "Answers" are the choices.
  const listed = headings.findIndex((heading) =>
    /^(answers|respuestas|respostas|antworten|r[eé]ponses)$/i.test(heading),
  );
  if (listed >= 0 && !roles.includes('choice') && roles.filter((role) => role === 'key').length > 1)
    roles[listed] = 'choice';
  const byHeading = (one: number, other: number): number =>
    (headings[one] ?? '').localeCompare(headings[other] ?? '', 'en', { numeric: true });
  // "Answer 2" is the second choice wherever its column stands.
  const columns = new Map(
    ROLES.map(([role]) => [role, roles.flatMap((own, at) => (own === role ? at : [])).sort(byHeading)]),
  );
  const columnsOf = (role: Role): readonly number[] => columns.get(role) ?? [];
  const lengthOf = (column: number): number => body.reduce((sum, row) => sum + (row[column]?.length ?? 0), 0);
  const [question = 0] = columnsOf('question').toSorted((one, other) => lengthOf(other) - lengthOf(one));
  const isOpenTrivia = !isJson && headings.includes('incorrect_answers');
  const rows = body.map((row) => {
    const cellsOf = (role: Role): string[] => {
      const own = columnsOf(role);
      const cells = own
        .map((at) => row[at] ?? '')
        .map((cell) => (isOpenTrivia ? decodeHTMLStrict(cell) : cell));
      const isList =
        own.length === 1 &&
        (role === 'wrong' || role === 'choice') &&
        /s$|en$/i.test(headings[own[0] ?? 0] ?? '');
      return isList ? cells.flatMap((cell) => itemsIn(cell, role === 'choice')) : cells;
    };
    const text = row[question] ?? '';
    const choices = [...cellsOf('choice'), ...cellsOf('wrong')];
    const keysIn = (cell: string): string[] => {
      const items = roles.includes('wrong') ? [] : itemsIn(cell, false);
      return items.length > 0 && items.every((item) => choices.includes(item)) && !choices.includes(cell)
        ? items
        : [cell];
    };
    return {
      text: isOpenTrivia ? decodeHTMLStrict(text) : text,
      keys: [...cellsOf('key').flatMap(keysIn), ...cellsOf('alsoRight')].filter(Boolean),
      choices,
      picture: cellsOf('picture')[0],
      seconds: Number.parseInt(cellsOf('seconds')[0] ?? '', 10) || undefined,
    };
  });
  // A template numbers its empty rows, and gives them a time.
  const filled = rows.filter(({ text, keys, choices }) => text || keys.length > 0 || choices.some(Boolean));
  const [key] = columnsOf('key');
  if (key === undefined) {
    const rightIn = (place: number) => () =>
      filled.map(({ keys: _, ...row }) => ({ ...row, answers: [row.choices[place] ?? ''] }));
    const typed = () => filled.map(({ keys: _, ...row }) => ({ ...row, choices: [], answers: row.choices }));
    const each = columnsOf('choice').map((column, place) => byColumn(question, column, rightIn(place)));
    return [...each, { value: 'typed', label: say('file.reading.typed'), read: typed }];
  }
  const keyed = roles.includes('wrong') ? [] : keyedReadings(filled, isJson);
  const withChoices = filled.filter(({ keys, choices }) => keys.length > 0 && choices.some(Boolean)).length;
  if (2 * (keyed[0]?.fits ?? 0) > withChoices) return keyed;
  return [
    byColumn(question, key, () =>
      filled.map(({ keys, ...row }) => ({ ...row, answers: keys, choices: [...keys, ...row.choices] })),
    ),
  ];
}

function withoutHeadings(rows: readonly Cells[]): Reading[] {
  const width = Math.min(26, Math.max(...rows.map(({ length }) => length)));
  const share = (column: number, fits: (cell: string, at: number) => boolean): number =>
    rows.filter((row, at) => fits(row[column] ?? '', at)).length / rows.length;
  const isCount = (column: number): boolean =>
    column === 0 && width > 2 && share(0, (cell) => /^\d+$/.test(cell)) >= MOST_ROWS;
  const columns = Array.from({ length: width }, (_, at) => at).filter(
    (at) => share(at, Boolean) > 0 && !isCount(at),
  );
  const asking = columns.find((column) => share(column, (cell) => cell.includes('?')) >= 0.5);
  const question = asking ?? columns[0] ?? 0;
  const others = columns.filter((column) => (columns.length === 2 ? column !== question : column > question));
  const [first, last] = [others[0], others.at(-1)];
  if (first === undefined || last === undefined || share(first, Boolean) < 0.5) return [];
  const cellsOf = (row: Cells, some: readonly number[]): string[] => some.map((at) => row[at] ?? '');
  const plain = (from: number, answer: number, choices: readonly number[]): Reading =>
    byColumn(from, answer, () =>
      rows.map((row) => ({
        text: row[from] ?? '',
        answers: cellsOf(row, [answer]),
        choices: cellsOf(row, choices),
      })),
    );
  if (first === last)
    return [plain(question, first, []), ...(asking === undefined ? [plain(first, question, [])] : [])];
  for (const key of others.length > 2 ? [last, first] : []) {
    const choices = others.filter((column) => column !== key);
    const keyed = rows.map((row) => ({
      text: row[question] ?? '',
      keys: cellsOf(row, [key]),
      choices: cellsOf(row, choices),
    }));
    const readings = keyedReadings(keyed, false).filter(({ fits }) => fits >= MOST_ROWS * rows.length);
    if (readings.length > 0) return readings;
  }
  const typed = (): Found[] =>
    rows.map((row) => ({ text: row[question] ?? '', answers: cellsOf(row, others), choices: [] }));
  return [
    ...others.slice(0, 10).map((column) => plain(question, column, others)),
    { value: 'typed', label: say('file.reading.typed'), read: typed },
  ];
}

/** Where the headings are: the first row that names a question and something to answer it with. */
export const headingRowOf = (rows: readonly Cells[]): number =>
  rows.slice(0, HEADING_WITHIN).findIndex((row) => {
    if (row.some((cell) => cell.endsWith('?') && roleOf(cell) !== 'key')) return false;
    const roles = row.map(roleOf);
    return roles.includes('question') && (roles.includes('key') || roles.includes('choice'));
  });

/** The reasonable readings of a table, the likeliest first. */
export function readTable(rows: readonly Cells[], isJson = false): Reading[] {
  const at = headingRowOf(rows);
  if (at >= 0) return byHeadings(rows[at] ?? [], rows.slice(at + 1), isJson);
  if (isJson || rows.length === 0) return [];
  const whole = withoutHeadings(rows);
  if (rows.length === 1 || rows[0]?.some((cell) => cell.includes('?'))) return whole;
  const headed = withoutHeadings(rows.slice(1)).map(({ value, label, read }) => ({
    value: `${value}-h`,
    label: joined([label, say('file.reading.heading')], ' · '),
    read,
  }));
  return rows[1]?.some((cell) => cell.includes('?')) ? [...headed, ...whole] : [...whole, ...headed];
}
