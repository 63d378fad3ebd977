// Finds the tables in JSON of any shape. The values at one path are a table, whichever list or key they are under.
import { jsonrepair } from 'jsonrepair';
import { type Layout, SAMPLE } from './rows.js';

type Fields = Readonly<Record<string, string>>;

const DEEPEST = 8;
const MOST_FIELDS = 50;
/** The start of JSON, or of a program's list such as `words = ['ant', 'bee']`, after any comments. */
const OPENING =
  /^(?:\s*(?:```|\/\/|# ).*\n){0,50}\s*(?:[\w $:[\].]{1,60}=\s*)?(?=[[{][\s[{(]*["']|(?:\[\s*)?\{\s*\w+\s*:)/;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
const shapeOf = (value: unknown): string =>
  Array.isArray(value) ? 'list' : isNested(value) ? 'object' : 'text';

/** Of several meanings, the first stands for all. */
const cellOf = (value: unknown): string =>
  Array.isArray(value) && !isNested(value[0])
    ? cellOf(value[0])
    : isNested(value)
      ? ''
      : String(value ?? '').trim();

const fieldsOf = (value: unknown): Fields =>
  isNested(value) && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [key, cellOf(field)]))
    : { 1: cellOf(value) };

function parse(text: string): unknown {
  try {
    return JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
}

/** Undefined when the text is not JSON at all. */
export function layoutsOfJson(text: string): Layout[] | 'damaged' | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = Math.max(text.lastIndexOf(']'), text.lastIndexOf('}')) + 1;
  const root = parse(text.slice(start, end || undefined));
  // jsonrepair would read a program's tuples as one flat list.
  if (!isNested(root) || /^\[\s*\(/.test(text.slice(start))) return 'damaged';
  const tables = new Map<string, { records: Fields[]; isNamed: boolean }>();

  function add(path: string, record: Fields, isNamed = true): void {
    if (!tables.has(path)) tables.set(path, { records: [], isNamed });
    tables.get(path)?.records.push(record);
  }

  function walk(value: unknown, path: string, depth: number, isItem: boolean): void {
    if (!isNested(value) || depth > DEEPEST) return;
    const pairs = Object.entries(value);
    const isList = Array.isArray(value);
    // An object whose values are all of one shape is keyed by words or by groups. Any other is one record.
    const isKeyed =
      !isList && !isItem && pairs.length > 1 && new Set(pairs.map(([, field]) => shapeOf(field))).size === 1;
    if (isList && isItem && !value.some(isNested))
      add(path, Object.fromEntries(value.map((cell, at) => [at, cellOf(cell)])), false);
    else if (isList)
      for (const item of value)
        isNested(item) ? walk(item, path, depth + 1, true) : add(`${path}.`, { 0: cellOf(item) });
    else if (isKeyed) for (const [key, field] of pairs) add(path, { 0: key, ...fieldsOf(field) });
    else
      add(
        path,
        isItem
          ? fieldsOf(value)
          : fieldsOf(Object.fromEntries(pairs.filter(([, field]) => !isNested(field)))),
      );
    if (isList) return;
    for (const [key, field] of pairs) {
      const isRecord = isKeyed && isNested(field) && !Array.isArray(field);
      if (!isRecord) walk(field, `${path}.${isKeyed ? '' : key}`, depth + 1, false);
      else
        for (const [name, inner] of Object.entries(field)) walk(inner, `${path}..${name}`, depth + 2, false);
    }
  }

  walk(root, '', 0, false);
  return [...tables].map(([path, { records, isNamed }]) => {
    const keys = [...new Set(records.slice(0, SAMPLE).flatMap(Object.keys))].slice(0, MOST_FIELDS);
    const rows = records.map((record) => ({ cells: keys.map((key) => record[key] ?? '') }));
    const header = isNamed ? keys.map((key) => (/^\d+$/.test(key) ? '' : key)) : undefined;
    return {
      kind: keys.length > 1 ? 'table' : 'lines',
      rows,
      header,
      part: path.split('.').findLast(Boolean),
    };
  });
}
