// Every kind of file comes to rows of cells. These are those rows, and the measures that are taken of them.

export interface Row {
  readonly cells: readonly string[];
  /** Whether an empty line follows it. */
  readonly gap?: boolean;
  /** Whether it is written unlike the rest, as the name of a section is. */
  readonly odd?: boolean;
}

/** One way to cut a file, or a part of one, into rows. */
export interface Layout {
  /** In a `table` any column may hold the words. The others are named after their readings. */
  readonly kind: 'lines' | 'words' | 'groups' | 'clues' | 'wrapped' | 'above' | 'table';
  readonly rows: readonly Row[];
  /** The names of the columns, where the format sets them apart. */
  readonly header?: readonly string[];
  /** Comments, and what stands above a numbered list. */
  readonly headings?: readonly string[];
  /** The name of a sheet, or of a list in JSON. */
  readonly part?: string;
}

/** A measure of a whole file looks at this many of its first lines or rows. */
export const SAMPLE = 300;

export function mean<Item>(items: readonly Item[], measure: (item: Item) => number | boolean): number {
  const sample = items.slice(0, SAMPLE);
  return sample.reduce((sum, item) => sum + Number(measure(item)), 0) / (sample.length || 1);
}

export const most = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
  mean(items, test) >= 0.6;

export const filled = (cells: readonly string[]): string[] => cells.filter(Boolean);

export const hasLetters = (text: string): boolean => /\p{L}/u.test(text);

/** Such as `(adj.)` and `[1994]`. */
export const REMARK = /\([^()]{0,200}\)|\[[^[\]]{0,200}\]|（[^（）]{0,200}）/g;

/** The number of words, without those in brackets. */
export const sizeOf = (text: string): number =>
  text.replace(REMARK, '').match(/\p{L}[^\s\u200b]*/gu)?.length ?? 0;

export const lineOf = ({ cells }: Row): string => filled(cells).join(', ');

export const widthOf = (row: Row | undefined): number => filled(row?.cells ?? []).length;

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}
