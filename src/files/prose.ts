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
] as const;

export type ProseKind = (typeof PROSE_KINDS)[number];

/** The words of a file, with a blank line between paragraphs or messages. */
export interface Prose {
  readonly kind: ProseKind;
  readonly text: string;
}

/** A format that is saved as text. It is known by how it starts. */
interface TextFormat {
  readonly kind: ProseKind;
  readonly starts: RegExp;
  readonly names?: RegExp;
  /** Undefined if the text is not in this format after all, and null if it is but is damaged. */
  read(text: string): Promise<string | null | undefined>;
}

const START_CHARACTERS = 4096;
const TERMINAL_COLOURS = new RegExp(`${'\u001b'}\\[[\\d;]{0,40}[mK]`, 'g');

const transcripts = (): Promise<typeof import('./transcripts.js')> => import('./transcripts.js');

const WHATSAPP: TextFormat = {
  kind: 'whatsapp',
  // A title may stand above the first message.
  starts:
    /^(?:.*\n){0,3}\u200e?(?:\[\d{1,4}(?:[-/.] ?\d{1,4}){2}[^\]\n]{4,24}\]|\d{1,4}(?:[-/.] ?\d{1,4}){2}.{4,24} -) /,
  read: async (text) => (await transcripts()).textOfWhatsApp(text),
};

const TEXT_FORMATS: readonly TextFormat[] = [
  {
    kind: 'html',
    starts: /^(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|(?:html|head|body|meta|div|p|h1|table)[\s>])/i,
    names: /\.x?html?$/i,
    async read(text) {
      const { HTML, textOfMarkup } = await import('./markup.js');
      // Markdown may start with a tag too, and then has few others.
      return /<\/(?:html|body)>|>\s*$/i.test(text) || !/^#+ /m.test(text)
        ? textOfMarkup(text, HTML)
        : undefined;
    },
  },
  {
    kind: 'subtitles',
    starts: /^WEBVTT|^(?:.*\n){0,4}(?:\d+:)?\d+:\d+[,.:]\d+ *--> *\d/,
    read: async (text) => (await transcripts()).textOfSubtitles(text),
  },
  {
    kind: 'discord',
    starts: /^={20,}\nGuild: /,
    read: async (text) => (await transcripts()).textOfDiscordLog(text),
  },
  {
    kind: 'discord',
    starts: /^"?(?:AuthorID\W+Author\W+Date|ID\W+Timestamp)\W+Contents?\b/i,
    read: async (text) => (await transcripts()).textOfDiscordCsv(text),
  },
  {
    kind: 'discord',
    starts: /^\{\s*"|^\[\s*\{.*"(?:Contents|channel_id|author)"/s,
    read: async (text) => (await transcripts()).textOfDiscordJson(text),
  },
  WHATSAPP,
];

const startOf = (text: string): string => text.slice(0, START_CHARACTERS).trimStart().replace(/\r\n?/g, '\n');

const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

async function proseOfText(name: string, text: string): Promise<Result<Prose>> {
  const start = startOf(text);
  for (const { kind, starts, names, read } of TEXT_FORMATS) {
    if (!starts.test(start) && !names?.test(name)) continue;
    if (kind === 'html' && /class="?chatlog__content/.test(text))
      return ok({ kind: 'discord', text: (await transcripts()).textOfDiscordPage(text) });
    const words = await read(withPlainLineEnds(text));
    if (words === null) return refuse(say('damaged', { name }));
    if (words !== undefined) return ok({ kind, text: words });
  }
  return ok({ kind: 'text', text: text.replace(TERMINAL_COLOURS, '') });
}

/** WhatsApp exports a chat as a zip of one text file and its media. No other archive is read. */
async function proseOfZip(file: MemberFile): Promise<Result<Prose>> {
  const parts = (await import('./zip.js')).unzip(file, /^(?:_chat|[^/]*WhatsApp[^/]*)\.txt$/);
  if (!parts.ok) return parts;
  const [bytes] = parts.value.values();
  const text = bytes && (await WHATSAPP.read(decodeText(bytes) ?? ''));
  return text ? ok({ kind: 'whatsapp', text }) : refuse(say('format.archive', { name: file.name }));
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
  const prose = await extract(file);
  if (!prose.ok || prose.value.kind === 'text' || !/\S/.test(prose.value.text)) return prose;
  // Entities and escapes can spell marks that the file's own text did not show.
  const checked = checkText(file.name, prose.value.text);
  return checked.ok ? prose : checked;
}
