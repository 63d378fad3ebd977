import type { Language } from '../core/language.js';
import { phrases } from '../core/phrases.js';
import { COMPUTER } from '../core/rules.js';
import type { Align, Style, Text } from '../core/text.js';
import { templateOf, withLabelsOf } from './locales.js';

const ZERO_WIDTH_SPACE = '\u200b';

/** Marks that act anywhere, then what starts a link, an emoji name or a mass mention. */
const INLINE = /[\\*_~|`<[\]]|:(?=\/\/|[\w+-]+:)|@(?=everyone|here)/g;
/** Headings, subtext, quotes and bullets, which act at the start of a line. */
const LINE_START = /^([^\S\n]*)([#>-])/gm;
const NUMBERED = /^([^\S\n]*\d+)\.(?=\s)/gm;
/** Most text has none of the characters that those need. */
const SUSPECT = /[\\*_~|`<[\]:@#>.-]/;

/** Makes Discord show `text` as it was typed. discord.js's own escaper lets several kinds of markup through. */
function escapeMarkdown(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return text.replace(INLINE, '\\$&').replace(LINE_START, '$1\\$2').replace(NUMBERED, '$1\\.');
}

/** Nothing can be escaped inside code, so backticks that would close it are parted instead. */
const partBackticks = (text: string): string => text.replace(/`(?=`)/g, `\`${ZERO_WIDTH_SPACE}`);

const codeSpan = (text: string): string =>
  text.includes('`') ? `\`\` ${partBackticks(text)} \`\`` : `\`${text}\``;

const fenced = (text: string): string => `\`\`\`\n${partBackticks(text)}\n\`\`\``;

export interface Reader {
  readonly language: Language;
  /** Buttons that a phrase names in bold are given as a board in this language labels them. */
  readonly boardLanguage?: Language;
  readonly names?: Readonly<Record<string, string>>;
  /** The registered commands' ids, which make their names clickable. */
  readonly commandIds: ReadonlyMap<string, string>;
  /** The commands that have another name on Discord, which is the one that `commandIds` has. */
  readonly commandNames?: ReadonlyMap<string, string>;
  /** Hides every word that a member could have supplied, for a message that a server's filter blocked. */
  readonly masked?: boolean;
  /** Hears of a screen that is wrong, which is still shown as well as it can be. */
  report(flaw: string): void;
}

const say = phrases('bot');

const makeFormats = (language: Language) =>
  ({
    number: new Intl.NumberFormat(language),
    percent: new Intl.NumberFormat(language, { style: 'percent', minimumFractionDigits: 1 }),
    and: new Intl.ListFormat(language === 'en' ? 'en-GB' : language, { type: 'conjunction' }),
    or: new Intl.ListFormat(language === 'en' ? 'en-GB' : language, { type: 'disjunction' }),
  }) as const;

const formats = new Map<Language, ReturnType<typeof makeFormats>>();

function formatsOf(language: Language): ReturnType<typeof makeFormats> {
  const known = formats.get(language) ?? makeFormats(language);
  formats.set(language, known);
  return known;
}

const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]/gu;

const widthOf = (cell: string): number => [...cell.replace(/\p{Mn}/gu, '').replace(WIDE, '..')].length;

function layOut(rows: readonly (readonly string[])[], align: readonly Align[]): string {
  const widths = align.map((_, column) => Math.max(0, ...rows.map((row) => widthOf(row[column] ?? ''))));
  const pad = (cell: string, column: number): string => {
    const gap = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return align[column] === 'right' ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

function styled(style: Style, text: Text, reader: Reader): string {
  if (style === 'code') return codeSpan(toPlain(text, reader));
  if (style === 'block') return fenced(toPlain(text, reader));
  const inner = toMarkdown(text, reader);
  if (style === 'heading') return `# ${inner}`;
  if (style === 'small') return `-# ${inner}`;
  return `**${inner}**`;
}

/** A command that a phrase writes out, as in `/game end`. */
const COMMAND = /(?<=^|[\s`*(])\/([a-z][\w-]*)/g;

const withCommandNames = (template: string, { commandNames: names }: Reader): string =>
  names?.size ? template.replace(COMMAND, (_, name: string) => `/${names.get(name) ?? name}`) : template;

/** A placeholder and the words before it. A template's last piece has only words. */
interface Piece {
  readonly before: string;
  readonly name: string | undefined;
  readonly inCode: boolean;
}

const PIECE = /(.*?)(?:`\{\{(\w+)\}\}`|\{\{(\w+)\}\}|$)/gs;

/** Templates come from the phrase files alone, so there are only so many. */
const pieces = new Map<string, readonly Piece[]>();

function piecesOf(template: string): readonly Piece[] {
  let known = pieces.get(template);
  if (!known) {
    known = [...template.matchAll(PIECE)].map(([, before = '', inCode, bare]) => ({
      before,
      name: inCode ?? bare,
      inCode: inCode !== undefined,
    }));
    pieces.set(template, known);
  }
  return known;
}

function fill({ key, values }: Extract<Text, { kind: 'phrase' }>, reader: Reader, markdown: boolean): string {
  const count = typeof values.count === 'number' ? values.count : undefined;
  const { language, boardLanguage = language } = reader;
  const own = templateOf(language, key, count);
  const template = own && boardLanguage !== language ? withLabelsOf(boardLanguage, own, language, key) : own;
  if (template === undefined) reader.report(`No phrase ${key}`);
  let filled = '';
  // One pass, so a value that looks like a placeholder stays as it is. Code spans take their values unescaped.
  for (const { before, name, inCode } of piecesOf(withCommandNames(template ?? key, reader))) {
    filled += before;
    if (name === undefined) break;
    const value = values[name];
    if (value === undefined) reader.report(`No value for ${name} in ${key}`);
    filled += inCode && markdown ? styled('code', value ?? '', reader) : write(value ?? '', reader, markdown);
  }
  return filled;
}

function write(text: Text, reader: Reader, markdown: boolean): string {
  if (typeof text === 'number') return formatsOf(reader.language).number.format(text);
  if (typeof text === 'string') {
    const shown = reader.masked ? text.replace(/\p{L}/gu, '▪') : text;
    return markdown ? escapeMarkdown(shown) : shown;
  }
  const part = (inner: Text): string => write(inner, reader, markdown);
  switch (text.kind) {
    case 'phrase':
      return fill(text, reader, markdown);
    case 'translated':
      return part(text.into[reader.language] ?? text.original);
    case 'name':
      return part(reader.names?.[text.id] ?? say(text.id === COMPUTER ? 'computer' : 'formerMember'));
    case 'mention':
      return markdown ? `<@${text.id}>` : part({ ...text, kind: 'name' });
    case 'channel':
      return `<#${text.id}>`;
    case 'role':
      return `<@&${text.id}>`;
    case 'time': {
      const seconds = Math.ceil(text.at / 1000);
      return `<t:${seconds}:R> (<t:${seconds}:t>)`;
    }
    case 'date': {
      const seconds = Math.floor(text.at / 1000);
      return `<t:${seconds}:F> (<t:${seconds}:R>)`;
    }
    case 'percent':
      return formatsOf(reader.language).percent.format(text.share);
    case 'command': {
      const [first = '', ...rest] = text.name.split(' ');
      const root = reader.commandNames?.get(first) ?? first;
      const [name, id] = [`/${[root, ...rest].join(' ')}`, reader.commandIds.get(root)];
      if (!markdown) return name;
      return id === undefined ? codeSpan(name) : `<${name}:${id}>`;
    }
    case 'link':
      return markdown ? `[${part(text.label)}](${text.url})` : part(text.label);
    case 'styled':
      return markdown ? styled(text.style, text.text, reader) : part(text.text);
    case 'joined':
      return text.parts.map(part).join(text.separator);
    case 'list':
      return formatsOf(reader.language)[text.word].format(text.items.map(part));
    case 'table': {
      const cells = text.rows.map((row) => row.map((cell) => toPlain(cell, reader)));
      return markdown ? fenced(layOut(cells, text.align)) : layOut(cells, text.align);
    }
  }
}

/** For content, titles, descriptions and fields. */
export const toMarkdown = (text: Text, reader: Reader): string => write(text, reader, true);

/** For labels, footers, forms and captions, where Discord reads no markup. */
export const toPlain = (text: Text, reader: Reader): string => write(text, reader, false);

/** Cuts `text` to one of Discord's limits. A screen is meant to fit, so a cut is also reported. */
export function fit(text: string, limit: number, part: string, reader: Reader): string {
  if (text.length <= limit) return text;
  reader.report(`The ${part} has ${text.length} characters, over the limit of ${limit}`);
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}
