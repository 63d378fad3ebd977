// Finds the tables in JSON of any shape. The values at one path are a table, whichever list or key they are under.
import { json as parsed } from 'node:stream/consumers';
import { jsonrepairTransform } from 'jsonrepair/stream';
import { addTo, type Layout, SAMPLE } from './rows.js';

type Fields = Readonly<Record<string, string>>;

/** The start of JSON, or of a program's list such as `words = ['ant', 'bee']`, after any comments. */
const OPENING =
  /^(?:(?:(?:```|\/\/|# ).*)?\r?\n){0,50} *(?:[\w $:[\].]{1,60}=\s*)?(?=(?:[[{]|(?<== ?)\()[\s[{(]*["']|(?:\[\s*)?\{\s*\w+\s*:)/;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isRecord = (value: unknown): value is object => isNested(value) && !Array.isArray(value);
const textOf = (value: unknown): string => (isNested(value) ? '' : String(value ?? '').trim());
/** Of several meanings, the first stands for all. */
const cellOf = (value: unknown): string => textOf(Array.isArray(value) ? value[0] : value);
const fieldsOf = (value: object, cell = cellOf): Fields =>
  Object.fromEntries(Object.entries(value).map(([key, field]) => [key, cell(field)]));

/** An object whose values are all of one shape is keyed by words or by groups. Any other is one record. */
function collect(tables: Map<string, Fields[]>, value: unknown, path: string, isItem = false): void {
  if (isItem && !isNested(value)) addTo(tables, `${path}.`, { 0: textOf(value) });
  if (!isNested(value)) return;
  const pairs = Object.entries(value);
  if (isItem && pairs.every(([, field]) => !isNested(field))) addTo(tables, path, fieldsOf(value));
  else if (Array.isArray(value)) for (const item of value) collect(tables, item, path, true);
  else {
    const shapes = new Set(pairs.map(([, field]) => isNested(field) && field.constructor));
    const isKeyed = !isItem && pairs.length > 1 && shapes.size === 1;
    if (!isKeyed) addTo(tables, path, fieldsOf(value, isItem ? cellOf : textOf));
    for (const [key, field] of pairs) {
      const isEntry = isKeyed && isRecord(field);
      if (isKeyed) addTo(tables, path, { 0: key, ...(isEntry ? fieldsOf(field) : { 1: cellOf(field) }) });
      if (!isEntry) collect(tables, field, `${path}.${isKeyed ? '' : key}`);
      else for (const [name, inner] of Object.entries(field)) collect(tables, inner, `${path}..${name}`);
    }
  }
}

/** Undefined when the text is not JSON at all. */
export async function layoutsOfJson(text: string): Promise<Layout[] | 'damaged' | undefined> {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const end = Math.max(text.lastIndexOf(']'), text.lastIndexOf('}')) + 1 || undefined;
  const json =
    text[start] === '(' ? `[${text.slice(start + 1, text.lastIndexOf(')'))}]` : text.slice(start, end);
  // jsonrepair would read a program's tuples as one flat list.
  if (/^\[\s*\(/.test(json)) return 'damaged';
  const tables = new Map<string, Fields[]>();
  try {
    // The library's other form takes quadratic time over many repairs.
    collect(tables, await parsed(jsonrepairTransform().end(json)), '');
  } catch {
    return 'damaged';
  }
  return [...tables].map(([path, records]) => {
    const keys = [...new Set(records.slice(0, SAMPLE).flatMap(Object.keys))].slice(0, SAMPLE);
    const areKeysWords = keys.length > 2 && records.every((record) => Object.keys(record).length === 1);
    if (areKeysWords)
      return { kind: 'table', rows: records.map((own) => ({ cells: Object.entries(own).flat() })) };
    const rows = records.map((record) => ({ cells: keys.map((key) => record[key] ?? '') }));
    const names = keys.map((key) => (/^\d+$/.test(key) ? '' : key));
    const header = names.some(Boolean) || keys.length === 1 ? names : undefined;
    return { kind: keys.length > 1 ? 'table' : 'lines', rows, header, part: /[^.]+(?=\.*$)/.exec(path)?.[0] };
  });
}
