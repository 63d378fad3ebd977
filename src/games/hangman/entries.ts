/** A zero-width space parts words in scripts that are written without gaps. */
const ENTRY = /[^\s,;，、；،\u200b]+/gu;
const COMMENT = /^\s*(?:#+\s|(?:sep=.|```\w*)\s*$)/;
const COLUMN_NAME = /^[\s",;]*words?[\s",;]*$/i;
/** Any other second cell may be a word to play, in a list that happens to start with "word". */
const TABLE_HEADER =
  /^"?words?"?[,;\t][ "]*(?:definition|meaning|hint|clue|note|remark|translation|category|difficulty|count)s?\b/i;

const entriesOf = (line: string): string[] => line.replaceAll('""', '').match(ENTRY) ?? [];

const firstCell = (line: string): string => line.split(/[,;\t]/, 1).join();

/** A line that ends in a colon, or several words set apart above a header or a list of one a line. */
function hasTitle([first = '', ...rest]: readonly string[]): boolean {
  const counts = rest.map((line) => entriesOf(line).length);
  const filled = counts.filter(Boolean);
  if (first.trimEnd().endsWith(':')) return filled.length > 0;
  const column = filled.length > 2 && filled.every((count) => count === 1);
  return (column || TABLE_HEADER.test(rest[1] ?? '')) && counts[0] === 0 && /[^\s,;] +[^\s,;]/.test(first);
}

/** Parts a file's text into the entries that may be words, and the lines that only describe them. */
export function splitEntries(text: string): { headings: string[]; entries: string[] } {
  const lines = text.trim().split(/\r\n|[\r\n]/);
  const body = lines.filter((line) => !COMMENT.test(line));
  const headings = [...lines.filter((line) => COMMENT.test(line)), ...body.splice(0, hasTitle(body) ? 1 : 0)];
  const filled = body.filter((line) => entriesOf(line).length > 0);
  const [header = '', ...rows] = filled;
  if (rows.length === 0 || !(COLUMN_NAME.test(header) || TABLE_HEADER.test(header))) {
    return { headings, entries: filled.flatMap(entriesOf) };
  }
  const cells = TABLE_HEADER.test(header) ? rows.map(firstCell) : rows;
  return { headings: [...headings, header], entries: cells.flatMap(entriesOf) };
}
