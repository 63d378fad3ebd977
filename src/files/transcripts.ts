// What was said in subtitles and exported chats, without timings, senders or placeholders.
import { parseString } from 'whatsapp-chat-parser';
import { z } from 'zod';
import { joinMessages } from './chat.js';
import { HTML, textOfMarkup } from './markup.js';
import { parseCsv } from './table.js';

const TIMING = /^[ \t]*(?:\d+:)?\d+:\d+[,.:]\d+ *--> *\d/;
const CUE_MARKUP = /<\/?[a-z\d][^<>\n]{0,200}>|\{\\[^{}\n]{0,200}\}|\[[^[\]\n]{0,80}\]/gi;
const SPEAKER = /^[-> ]*\p{Lu}[\p{Lu}\d .'#-]{1,30}:(?= |$)/u;

/** SubRip and WebVTT. A cue runs from its timing to a blank line, and sentences run on from cue to cue. */
export function textOfSubtitles(text: string): string {
  // YouTube's automatic captions time each word, and show each line again above the next.
  const rolling = /<\d\d:\d\d:\d\d\.\d+><c>/.test(text);
  const lines = text.split('\n');
  const said: string[] = [];
  let inCue = false;
  for (const [at, line] of lines.entries()) {
    if (TIMING.test(line)) inCue = true;
    else if (line === '') inCue = false;
    else if (inCue && !(/^[\d\s]+$/.test(line) && TIMING.test(lines[at + 1] ?? ''))) {
      const words = line.replace(CUE_MARKUP, '').replace(SPEAKER, '').replaceAll('\\N', ' ').trim();
      if (words && !(rolling && words === said.at(-1))) said.push(words);
    }
  }
  return textOfMarkup(said.join('\n').replaceAll('<', '&lt;'), HTML);
}

/** An iPhone starts each placeholder with a direction mark. Android puts most of them in angle brackets. */
const WHATSAPP_PLACEHOLDERS = [
  /^\u200e.*|\u200e[^\u200e\n]{0,80}$/gm,
  /<\p{L}[^<>\n]{1,80}>/gu,
  /^\S[^\n]{0,200}\.\w{2,5} \([^()\n]{1,40}\)$/gm,
  /@\u2068[^\u2069\n]{0,80}\u2069|@\d{7,}/g,
  /^(?:null|POLL:|OPTION:|(?:live )?location(?: shared|:)|Missed (?:voice|video) call)(?= https|$)/gm,
  /^(?:This message was deleted|You deleted this message|Se eliminó este mensaje|Eliminaste este mensaje)\.?$/g,
  /^(?:Mensagem apagada|Es[st]a mensagem foi apagada|Você apagou es[st]a mensagem)\.?$/g,
  /^(?:Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht)\.?$/g,
  /^(?:Ce message a été supprimé|Vous avez supprimé ce message)\.?$/g,
];

/** Undefined for a text that only starts its lines with dates, such as a diary or a log. */
export function textOfWhatsApp(text: string): string | undefined {
  const all = parseString(text);
  const sent = all.filter(({ author }) => author !== null);
  if (2 * sent.length < all.length || sent.length === 0) return undefined;
  return joinMessages(
    sent.map(({ message }) =>
      WHATSAPP_PLACEHOLDERS.reduce((rest, it) => rest.replace(it, ''), message.trim()),
    ),
  );
}

const namedUser = z.object({ name: z.string().optional(), nickname: z.string().optional() });

/** A message of DiscordChatExporter, of Discord's API, or of the data package that Discord sends a member. */
const jsonMessage = z.union([
  z.object({
    content: z.string(),
    type: z.unknown().optional(),
    mentions: z.array(namedUser).catch([]),
  }),
  z.object({ Contents: z.string() }),
]);
const jsonChat = z.union([z.array(z.unknown()), z.object({ messages: z.array(z.unknown()) })]);

/** The other types are notices, such as "Pinned a message." */
const WRITTEN_TYPES: readonly unknown[] = [undefined, 'Default', 'Reply', 0, 19];

function writtenIn(message: z.infer<typeof jsonMessage>): string {
  if ('Contents' in message) return message.Contents;
  if (!WRITTEN_TYPES.includes(message.type)) return '';
  return message.mentions.reduce(
    (content, { name, nickname }) => content.replaceAll(`@${nickname ?? name}`, ''),
    message.content,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const JSON_EXPORT = /^\s*(?:\{\s*"guild"\s*:|\[\s*\{[^{}]{0,8000}"(?:Contents|channel_id)"\s*:)/;

/** Undefined for JSON that is not a chat, and null for a damaged export. A message may have no content. */
export function textOfDiscordJson(text: string): string | null | undefined {
  const json = parseJson(text);
  if (json === undefined && JSON_EXPORT.test(text)) return null;
  const chat = jsonChat.safeParse(json).data;
  const entries = (Array.isArray(chat) ? chat : chat?.messages) ?? [];
  const messages: string[] = [];
  for (const entry of entries) {
    const message = jsonMessage.safeParse(entry).data;
    if (message) messages.push(writtenIn(message));
  }
  return messages.length > 0 && 2 * messages.length >= entries.length ? joinMessages(messages) : undefined;
}

const EXPORTED_NOTICE =
  /^(?:Pinned a message|Joined the server|Started a (?:thread|call that lasted .*))\.$/gm;
/** An export writes a mention as the member's name. */
const EXPORTED_MENTION = /(?<!\S)@[\p{L}\p{N}_.]+/gu;

const withoutNotices = (chat: string): string =>
  chat.replace(EXPORTED_NOTICE, '').replace(EXPORTED_MENTION, '');

/** Null for a file that breaks off inside a quote, of which a part would be lost. */
export function textOfDiscordCsv(text: string): string | null {
  const { rows, unclosedQuote } = parseCsv(text);
  const column = rows[0]?.cells.findIndex((cell) => /^contents?$/i.test(cell)) ?? 0;
  if (unclosedQuote) return null;
  return withoutNotices(joinMessages(rows.slice(1).map(({ cells }) => cells[column] ?? '')));
}

const RULE = /^={20,}$/m;
const SENDER_LINE = /^\[[^\]\n]{0,30}\d[:.]\d\d[^\]\n]{0,12}\] .+$/m;
const EXTRAS = /^\{(?:Attachments|Embed|Reactions|Stickers)\}$/m;

/** DiscordChatExporter's plain text: a header and a footer between rules, and a sender's line above each message. */
export function textOfDiscordLog(text: string): string {
  const [, ...messages] = text.split(SENDER_LINE);
  return withoutNotices(
    joinMessages(messages.map((message) => message.split(RULE)[0]?.split(EXTRAS)[0] ?? '')),
  );
}

export const textOfDiscordPage = (html: string): string =>
  textOfMarkup(
    // Spoilers get their bars back, so that a public count can leave them out.
    html.replace(/<span class="?chatlog__markdown-spoiler[^>]{0,200}>([^<]{0,4000})/g, '<span>||$1||'),
    {
      ...HTML,
      holdsText: (_, attributes) => /\bchatlog__content\b/.test(attributes.class ?? ''),
      isSkipped: (name, attributes) =>
        HTML.isSkipped(name, attributes) || /mention|timestamp/.test(attributes.class ?? ''),
    },
  );
