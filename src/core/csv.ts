// Writes CSV in which no cell can run as a formula. Some spreadsheets part cells at a semicolon, even within quotes.

const BEFORE_FORMULA = /(^|;)(?=['\s]{0,200}[=+\-@＝＋－＠])/g;
const GUARD = /(^|;)'(?=['\s]{0,200}[=+\-@＝＋－＠])/g;

const quoted = (cell: string): string => `"${cell.replace(BEFORE_FORMULA, "$1'").replaceAll('"', '""')}"`;

/** UTF-8 with a BOM, without which Excel reads it in the machine's legacy code page. */
export const makeCsv = (rows: readonly (readonly string[])[]): Uint8Array =>
  new TextEncoder().encode(`\ufeff${rows.map((row) => `${row.map(quoted).join()}\r\n`).join('')}`);

/** A cell as it was before `makeCsv` guarded it. */
export const unguarded = (cell: string): string => (cell.includes("'") ? cell.replace(GUARD, '$1') : cell);
