const GAPS = '\\s,;，、；،\\u200b';
/** A quoted phrase, or a word. A zero-width space parts words in scripts that are written without gaps. */
const ENTRY = new RegExp(`["“][^"“”,;\\t]+["”](?![^${GAPS}])|[^${GAPS}]+`, 'gu');
const COMMENT = /^\s*(?:#+\s|(?:sep=.|```\w*)\s*$)/;

const WORD = '(?:words?|palabras?|palavras?|wort|wörter|mots?)';
const COLUMN_NAME = new RegExp(`^[\\s",;]*${WORD}[\\s",;]*$`, 'i');
const KNOWN_COLUMN =
  /^[ "]*(?:#|(?:id|no|number|definition|meaning|hint|clue|note|remark|translation|category|difficulty|count)s?\b)/i;

const entriesOf = (line: string): string[] => line.replaceAll('""', '').match(ENTRY) ?? [];

const isFilled = (line: string): boolean => entriesOf(line).length > 0;

/** A separator inside quotes parts nothing. */
const cellsOf = (line: string, separator: string): string[] =>
  line.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(separator, ' ')).split(separator);

/**
 * The cells under a table's `word` header, or undefined if this is no table. A list may happen to hold "word",
 * so it takes a second header that is a usual one, or "word" first and every row as wide as the header.
 */
function wordColumn([header = '', ...rows]: readonly string[]): string[] | undefined {
  const [separator] = /[,;\t]/.exec(header) ?? [];
  if (separator === undefined || rows.length === 0 || COLUMN_NAME.test(header)) return undefined;
  const names = cellsOf(header, separator);
  const column = names.findIndex((name) => COLUMN_NAME.test(name));
  if (column < 0) return undefined;
  const table = rows.map((row) => cellsOf(row, separator));
  const even = column === 0 && table.every(({ length }) => length === names.length);
  return even || names.some((name) => KNOWN_COLUMN.test(name))
    ? table.map((cells) => cells[column]?.trim() ?? '')
    : undefined;
}

/** A line that ends in a colon, or several words set apart above a header or a list of one a line. */
function hasTitle([first = '', ...rest]: readonly string[]): boolean {
  const filled = rest.filter(isFilled);
  if (first.trimEnd().endsWith(':')) return filled.length > 0;
  if (isFilled(rest[0] ?? '') || !/[^\s,;] +[^\s,;]/.test(first)) return false;
  return (
    wordColumn(filled) !== undefined ||
    (filled.length > 2 && filled.every((line) => entriesOf(line).length === 1))
  );
}

/** Parts a file's text into the entries that may be words, and the lines that only describe them. */
export function splitEntries(text: string): { headings: string[]; entries: string[] } {
  const lines = text.trim().split(/\r\n|[\r\n]/);
  const body = lines.filter((line) => !COMMENT.test(line));
  const headings = [...lines.filter((line) => COMMENT.test(line)), ...body.splice(0, hasTitle(body) ? 1 : 0)];
  const filled = body.filter(isFilled);
  const [header = '', ...rows] = filled;
  const column = wordColumn(filled);
  if (column) return { headings: [...headings, header], entries: column.filter(isFilled) };
  if (rows.length === 0 || !COLUMN_NAME.test(header)) return { headings, entries: filled.flatMap(entriesOf) };
  return { headings: [...headings, header], entries: rows.flatMap(entriesOf) };
}
