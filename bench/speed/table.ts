import { NAMES, type Name } from './contestants.js';

export interface Target {
  readonly text: string;
  readonly met: boolean;
}

export interface Row {
  readonly figure: string;
  readonly cells: Partial<Record<Name, string>>;
  readonly target?: Target;
}

export const ms = (value: number): string => `${value.toFixed(value < 10 ? 2 : value < 1000 ? 1 : 0)} ms`;
export const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
export const count = (value: number): string => value.toLocaleString('en');

export const parlorRow = (figure: string, value: string, target?: Target): Row => ({
  figure,
  cells: { Parlor: value },
  target,
});

export const cellsOf = (
  values: Partial<Record<Name, number>>,
  format: (value: number) => string,
): Row['cells'] => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, format(value)]));

/** A figure that is missing misses its target. */
export function atMostTimes(most: number, what: string, value = Number.NaN, base = Number.NaN): Target {
  const ratio = value / base;
  return { text: `at most ${most} × ${what} (is ${ratio.toFixed(2)} ×)`, met: ratio <= most };
}

export const both = (first: Target, second: Target): Target => ({
  text: `${first.text}, and ${second.text}`,
  met: first.met && second.met,
});

export const underMegabytes = (limit: number, bytes: number): Target => ({
  text: `under ${limit} MB`,
  met: bytes < limit * 1e6,
});

const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

const COLUMNS = ['Figure', 'Floor', ...NAMES.slice(1), 'Target', 'Result'];

export const HEADER = [line(COLUMNS), line(COLUMNS.map(() => '---'))].join('\n');

export function formatRow({ figure, cells, target }: Row): string {
  const verdict = target ? [target.text, target.met ? 'pass' : '**miss**'] : ['', ''];
  return line([figure, ...NAMES.map((name) => cells[name] ?? ''), ...verdict]);
}
