import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import { decodeText } from './decode.js';
import { checkText, identify } from './file-kind.js';

const say = phrases('upload');

/** What a file can be taken for. */
export const PROSE_KINDS = [
  'text',
  'docx',
  'odt',
  'pdf',
  'epub',
  'xlsx',
  'html',
  'subtitles',
  'whatsapp',
  'discord',
  'telegram',
  'messenger',
  'markdown',
  'xml',
] as const;

export type ProseKind = (typeof PROSE_KINDS)[number];

/** The words of a file, with a blank line between paragraphs or messages. */
export interface Prose {
  readonly kind: ProseKind;
  readonly text: string;
}

/** Undefined if the text is not in the format after all, and null if it is but is damaged. */
type Reading = Prose | null | undefined;

/** A format that is saved as text. */
interface TextFormat {
  /** Judges by the text's start. */
  fits(start: string, name: string): boolean;
  read(text: string): Promise<Reading>;
}

const START_CHARACTERS = 16_384;
const TERMINAL_COLOURS = new RegExp(`${'\u001b'}\\[[\\d;]{0,40}[mK]`, 'g');

const markup = (): Promise<typeof import('./markup.js')> => import('./markup.js');
const subtitles = (): Promise<typeof import('./subtitles.js')> => import('./subtitles.js');
const chats = (): Promise<typeof import('./chat-exports.js')> => import('./chat-exports.js');

const prose = (kind: ProseKind, text: string | null | undefined): Reading =>
  typeof text === 'string' ? { kind, text } : text;

/** Plain text has one of these now and then, so it takes two. */
const MARKDOWN_SIGNS = [
  /^#{1,6} \S/m,
  /^\S.*\n(?:={3,}|-{3,})$/m,
  /\*\*\S[^*\n]{0,200}\*\*/,
  /`[^`'\n]{1,200}`/,
  /^<!--|^<(?:p|div|img|h1) /m,
  /^\|? ?:?-{3,}:? ?\|/m,
  /^---\n\w+:/,
];
const SURE_MARKDOWN =
  /(?<![\w\]])\[[^[\]\n]{1,200}\]\([^\s()]*[./#][^\s()]*(?: "[^"\n]*")?\)|^```\w*$|^ {0,3}\[[^\]\n]{1,80}\]: +[^\s./#]*[./#]\S+$|^\[\^\w+\]: /m;

const isMarkdown = (start: string, name: string): boolean =>
  SURE_MARKDOWN.test(start) ||
  MARKDOWN_SIGNS.filter((sign) => sign.test(start)).length >= (/\.(md|markdown|mdx)$/i.test(name) ? 0 : 2);

/** A declaration, comments and a document type may stand before the first element. */
const PROLOG = String.raw`^(?:<\?[^>]*>\s*|<!--(?:(?!-->)[\s\S])*-->\s*|<!doctype (?!html)[^>[]*(?:\[[^\]]*\])?>\s*)*`;
const PAGE = new RegExp(String.raw`${PROLOG}<(?:!doctype html|(?:html|head|body|meta)[\s>])`, 'i');
const ROOT = new RegExp(String.raw`${PROLOG}<([\p{L}_][\p{L}\d_:.-]*)(?:\s+[\w:.-]+\s*=|\s*>)`, 'iu');
const HTML_ELEMENT =
  /^(?:div|p|h[1-6]|table|[ou]l|span|a|b|br|img|link|script|style|title|center|font|main)$/i;

async function readHtml(text: string): Promise<Reading> {
  const { HTML, textOfMarkup } = await markup();
  return (await chats()).proseOfChatPage(text) ?? prose('html', textOfMarkup(text, HTML));
}

async function readXml(text: string): Promise<Reading> {
  const root = ROOT.exec(startOf(text))?.[1] ?? '';
  if (!/^\s*<\?xml/.test(text) && !text.slice(-200).includes(`</${root}>`)) return undefined;
  if (/(^|:)tt$/.test(root)) return prose('subtitles', (await subtitles()).textOfTtml(text));
  const { DOCX, HTML, ODT, XML, textOfMarkup } = await markup();
  if (root === 'office:document') return prose('odt', textOfMarkup(text, ODT));
  if (/^(w:(wordD|d)ocument|pkg:package)$/.test(root)) return prose('docx', textOfMarkup(text, DOCX));
  const words = textOfMarkup(text, XML);
  // A feed holds its articles as escaped HTML.
  return prose('xml', /<\/(?:p|a|div)>|<br ?\/?>|&#?\w+;/.test(words) ? textOfMarkup(words, HTML) : words);
}

const readWhatsApp = async (text: string): Promise<Reading> =>
  prose('whatsapp', (await import('./whatsapp.js')).textOfWhatsApp(text));

const starting =
  (pattern: RegExp): TextFormat['fits'] =>
  (start) =>
    pattern.test(start);

/** The first that fits and reads is taken. */
const TEXT_FORMATS: readonly TextFormat[] = [
  { fits: starting(PAGE), read: readHtml },
  {
    fits: starting(/^WEBVTT|^(?:.*\n){0,4}(?:\d+:)?\d+:\d+[,.:]\d+(?: *--> *\d|,\d+:\d+:\d+\.\d+\n)/),
    read: async (text) => prose('subtitles', (await subtitles()).textOfCues(text)),
  },
  {
    fits: starting(/^(?:;.*\n)*\[(?:Script Info|V4\+? Styles|Events)\] *\n/i),
    read: async (text) => prose('subtitles', (await (await subtitles()).textOfSubStation(text)) || undefined),
  },
  {
    fits: starting(/^={20,}\nGuild: /),
    read: async (text) => prose('discord', (await chats()).textOfDiscordLog(text)),
  },
  {
    fits: starting(/^"?(?:AuthorID\W+Author\W+Date|ID\W+Timestamp)\W+Contents?\b/i),
    read: async (text) => prose('discord', (await chats()).textOfDiscordCsv(text)),
  },
  {
    fits: starting(/^\{\s*"|^\[\s*\{.*"(?:Contents|channel_id|author|sender_name|from_id)"/s),
    read: async (text) => (await chats()).proseOfJson(text),
  },
  {
    // A title may stand above the first message. Only an iPhone gives seconds, and it uses brackets.
    fits: starting(
      /^(?:.*\n){0,3}\u200e?(?:\[\d{1,4}(?:[-/.] ?\d{1,4}){2}[^\]\n]{4,24}\]|\d{1,4}(?:[-/.] ?\d{1,4}){2}(?!.{1,4}\d:\d\d:\d).{4,24} -) /,
    ),
    read: readWhatsApp,
  },
  { fits: (start) => !HTML_ELEMENT.test(ROOT.exec(start)?.[1] ?? 'p'), read: readXml },
  {
    fits: (start, name) => !/^[{[]\s*["{]/.test(start) && isMarkdown(start, name),
    read: async (text) => prose('markdown', (await import('./markdown.js')).textOfMarkdown(text)),
  },
  {
    fits: (start, name) => HTML_ELEMENT.test(ROOT.exec(start)?.[1] ?? '') || /\.x?html?$/i.test(name),
    read: readHtml,
  },
];

const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

const startOf = (text: string): string => withPlainLineEnds(text.slice(0, START_CHARACTERS).trimStart());

async function proseOfText(name: string, coloured: string): Promise<Result<Prose>> {
  const text = coloured.replace(TERMINAL_COLOURS, '');
  const start = startOf(text);
  for (const { fits, read } of TEXT_FORMATS) {
    const reading = fits(start, name) ? await read(withPlainLineEnds(text)) : undefined;
    if (reading === null) return refuse(say('damaged', { name }));
    if (reading) return ok(reading);
  }
  return ok({ kind: 'text', text });
}

/** WhatsApp exports a chat as a zip of one text file and its media. No other archive is read. */
async function proseOfZip(file: MemberFile): Promise<Result<Prose>> {
  const parts = await (await import('./zip.js')).unzip(file, /^[^/]+\.txt$/);
  if (!parts.ok) return parts;
  for (const bytes of parts.value.values()) {
    const chat = await readWhatsApp(withPlainLineEnds(decodeText(bytes)));
    if (chat) return ok(chat);
  }
  return refuse(say('format.archive', { name: file.name }));
}

async function proseOfWorkbook(file: MemberFile): Promise<Result<Prose>> {
  const sheets = await (await import('./table.js')).readWorkbook(file);
  if (!sheets.ok) return sheets;
  const lines = sheets.value.flatMap(({ rows }) => rows.map(({ cells }) => cells.join('\t')));
  return ok({ kind: 'xlsx', text: lines.join('\n\n') });
}

async function extract(file: MemberFile): Promise<Result<Prose>> {
  const identified = await identify(file);
  if (!identified.ok) return identified;
  const { value } = identified;
  if (value.kind === 'text') return proseOfText(file.name, value.text);
  if (value.kind === 'zip') return proseOfZip(file);
  if (value.kind === 'xlsx') return proseOfWorkbook(file);
  const text = await (await import('./documents.js')).textOfDocument(file, value.kind);
  return text.ok ? ok({ kind: value.kind, text: text.value }) : text;
}

/** The words of a text, document, page, subtitle file or exported chat. Run it on a worker. */
export async function readProse(file: MemberFile): Promise<Result<Prose>> {
  const read = await extract(file);
  if (!read.ok || read.value.kind === 'text' || !/\S/.test(read.value.text)) return read;
  // Entities and escapes can spell marks that the file's own text did not show.
  const checked = checkText(file.name, read.value.text);
  return checked.ok ? read : checked;
}
