import type { Entry } from '../count/frequencies.js';
import { logLikelihood, type Sizes, sideOf } from '../count/frequencies.js';

/** Without it, Excel reads the file in the machine's legacy code page. */
const BOM = '\ufeff';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const NUMBER_OR_DATE = new RegExp(
  `^(?:\\d[\\d.,]*(?:e\\d+|[ap]m)?|${MONTH}\\d{1,4}|\\d{1,2}${MONTH}\\d{0,4})$`,
);
/** Excel shows a longer number with an exponent. */
const LONGEST_NUMBER = 11;

const excelWouldChange = (word: string): boolean =>
  NUMBER_OR_DATE.test(word) && (word.length > LONGEST_NUMBER || String(Number(word)) !== word);

/**
 * Quotes don't stop Excel from reading `007` as 7, but `="007"` does. Only the pattern above gets into one,
 * and no word starts with `=`, `+`, `-` or `@`, so no member can write a formula.
 */
function cellOf(word: string): string {
  const cell = excelWouldChange(word) ? `="${word}"` : word;
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

const encode = (lines: readonly string[]): Uint8Array =>
  new TextEncoder().encode(`${BOM}${lines.join('\r\n')}\r\n`);

function comparedLine(entry: Entry, sizes: Sizes): string {
  const [term, a, b] = entry;
  return [cellOf(term), a, b, logLikelihood(entry, sizes).toFixed(2), sideOf(entry, sizes) ?? ''].join();
}

/** With `sizes`, the entries are those of a comparison. */
export function makeCsv(entries: readonly Entry[], heading = 'word', sizes?: Sizes): Uint8Array {
  if (!sizes)
    return encode([`${heading},count`, ...entries.map(([term, count]) => `${cellOf(term)},${count}`)]);
  const lines = entries.map((entry) => comparedLine(entry, sizes));
  return encode([`${heading},count_a,count_b,log_likelihood,more_in`, ...lines]);
}
