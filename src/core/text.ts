import type { Language } from './language.js';

/**
 * Something to read, as data, in no language or markup yet. A bare string always shows exactly as it is,
 * so members' text is safe anywhere; a bare number follows the reader's locale.
 */
export type Text =
  | string
  | number
  | { readonly kind: 'phrase'; readonly key: string; readonly values: Values }
  | { readonly kind: 'translated'; readonly original: string; readonly into: Translations }
  | { readonly kind: 'name' | 'mention'; readonly id: string }
  | { readonly kind: 'channel' | 'role'; readonly id: string }
  | { readonly kind: 'time' | 'date'; readonly at: number }
  | { readonly kind: 'percent'; readonly share: number }
  | { readonly kind: 'command'; readonly name: string }
  | { readonly kind: 'link'; readonly label: Text; readonly url: string }
  | { readonly kind: 'styled'; readonly style: Style; readonly text: Text }
  | { readonly kind: 'joined'; readonly parts: readonly Text[]; readonly separator: string }
  | { readonly kind: 'list'; readonly items: readonly Text[]; readonly word: 'and' | 'or' }
  | { readonly kind: 'table'; readonly align: readonly Align[]; readonly rows: readonly (readonly Text[])[] };

export type Values = Readonly<Record<string, Text>>;
export type Translations = Readonly<Partial<Record<Language, string>>>;
export type Align = 'left' | 'right';
export type Style = 'bold' | 'code' | 'block' | 'heading' | 'small';

/** Data that brings its own translations, such as the questions of a pack. */
export const translated = (original: string, into: Translations): Text => ({
  kind: 'translated',
  original,
  into,
});

/** A player's name, looked up in the screen's `names`. */
export const nameOf = (id: string): Text => ({ kind: 'name', id });

/** Pings only in a screen's `content`, and only a member that the screen lists in `ping`. */
export const mention = (id: string): Text => ({ kind: 'mention', id });

export const channelName = (id: string): Text => ({ kind: 'channel', id });

/** Never pings. */
export const roleName = (id: string): Text => ({ kind: 'role', id });

/** A countdown with the clock time beside it, since phones freeze countdowns: "in 5 minutes (21:40)". */
export const time = (at: number): Text => ({ kind: 'time', at });

/** A day and time in the reader's own zone, with a countdown: "Friday, 8 January 2027 20:00 (in 3 days)". */
export const date = (at: number): Text => ({ kind: 'date', at });

export const percent = (share: number): Text => ({ kind: 'percent', share });

/** A clickable slash command, such as `game show`. */
export const commandLink = (name: string): Text => ({ kind: 'command', name });

export const link = (label: Text, url: string): Text => ({ kind: 'link', label, url });

const styled =
  (style: Style) =>
  (text: Text): Text => ({ kind: 'styled', style, text });

export const bold = styled('bold');
export const code = styled('code');

/** These three each need a line of their own. */
export const codeBlock = styled('block');
export const heading = styled('heading');
export const small = styled('small');

export const joined = (parts: readonly Text[], separator = ' '): Text => ({
  kind: 'joined',
  parts,
  separator,
});

/** "Ann, Bob and Cy", as the reader's language writes it. */
export const list = (items: readonly Text[], word: 'and' | 'or' = 'and'): Text => ({
  kind: 'list',
  items,
  word,
});

/** Padded columns in a code block. A phone shows about 30 characters a line. */
export const table = (align: readonly Align[], rows: readonly (readonly Text[])[]): Text => ({
  kind: 'table',
  align,
  rows,
});
