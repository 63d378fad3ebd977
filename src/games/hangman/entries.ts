const GAPS = '\\s,;，、；،\\u200b';
/** A quoted phrase, or a word. A zero-width space parts words in scripts that are written without gaps. */
const ENTRY = new RegExp(`["“][^"“”,;\\t]+["”](?![^${GAPS}])|[^${GAPS}]+`, 'gu');
const COMMENT = /^\s*(?:#+\s|(?:sep=.|```\w*)\s*$)/;

const WORD = '(?:words?|palabras?|palavras?|wort|wörter|mots?)';
const COLUMN_NAME = new RegExp(`^[\\s",;]*${WORD}[\\s",;]*$`, 'i');
const FIRST_OF_COLUMNS = new RegExp(`^"?${WORD}"? *([,;\\t])`, 'i');
const KNOWN_COLUMN =
  /^[^,;\t]*.[ "]*(?:definition|meaning|hint|clue|note|remark|translation|category|difficulty|count)s?\b/i;

const entriesOf = (line: string): string[] => line.replaceAll('""', '').match(ENTRY) ?? [];

const isFilled = (line: string): boolean => entriesOf(line).length > 0;

const firstCell = (line: string): string =>
  line
    .split(/[,;\t]/, 1)
    .join()
    .trim();

/** A list may happen to start with "word", so an unknown second column takes rows as wide as the header. */
function isTable([header = '', ...rows]: readonly string[]): boolean {
  const [, separator] = FIRST_OF_COLUMNS.exec(header) ?? [];
  if (separator === undefined || rows.length === 0 || COLUMN_NAME.test(header)) return false;
  const widthOf = (line: string): number => line.replace(/"[^"]*"/g, '').split(separator).length;
  const width = widthOf(header);
  return KNOWN_COLUMN.test(header) || rows.every((row) => widthOf(row) === width);
}

/** A line that ends in a colon, or several words set apart above a header or a list of one a line. */
function hasTitle([first = '', ...rest]: readonly string[]): boolean {
  const filled = rest.filter(isFilled);
  if (first.trimEnd().endsWith(':')) return filled.length > 0;
  if (isFilled(rest[0] ?? '') || !/[^\s,;] +[^\s,;]/.test(first)) return false;
  return isTable(filled) || (filled.length > 2 && filled.every((line) => entriesOf(line).length === 1));
}

/** Parts a file's text into the entries that may be words, and the lines that only describe them. */
export function splitEntries(text: string): { headings: string[]; entries: string[] } {
  const lines = text.trim().split(/\r\n|[\r\n]/);
  const body = lines.filter((line) => !COMMENT.test(line));
  const headings = [...lines.filter((line) => COMMENT.test(line)), ...body.splice(0, hasTitle(body) ? 1 : 0)];
  const filled = body.filter(isFilled);
  const [header = '', ...rows] = filled;
  if (isTable(filled))
    return { headings: [...headings, header], entries: rows.map(firstCell).filter(isFilled) };
  if (rows.length === 0 || !COLUMN_NAME.test(header)) return { headings, entries: filled.flatMap(entriesOf) };
  return { headings: [...headings, header], entries: rows.flatMap(entriesOf) };
}
