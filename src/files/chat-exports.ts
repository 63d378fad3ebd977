// What was written in the exports of Discord, Telegram and Messenger, without senders, notices or placeholders.
import { z } from 'zod';
import { joinMessages } from './chat.js';
import { HTML, textOfMarkup } from './markup.js';
import type { Prose } from './prose.js';
import { parseCsv } from './table.js';

const namedUser = z.object({ name: z.string().optional(), nickname: z.string().optional() });

/** The other types are notices, such as "Pinned a message." */
const WRITTEN_TYPES: readonly unknown[] = [undefined, 'Default', 'Reply', 0, 19];

/** A message of DiscordChatExporter, of Discord's API, or of the data package that Discord sends a member. */
const discordMessage = z.union([
  z
    .object({
      content: z.string(),
      type: z.unknown().optional(),
      mentions: z.array(namedUser).default([]).catch([]),
    })
    .transform(({ content, type, mentions }) =>
      WRITTEN_TYPES.includes(type)
        ? mentions.reduce((rest, { name, nickname }) => rest.replaceAll(`@${nickname ?? name}`, ''), content)
        : '',
    ),
  z.object({ Contents: z.string() }).transform(({ Contents }) => Contents),
]);

const telegramEntity = z.object({ type: z.string(), text: z.string() }).transform(({ type, text }) => {
  if (/^(mention|mention_name|bot_command|link|email|phone)$/.test(type)) return ' ';
  return type === 'spoiler' ? `||${text}||` : text;
});

const telegramMessage = z
  .object({
    type: z.enum(['message', 'service']),
    date: z.string(),
    text: z.union([z.string(), z.array(z.union([z.string(), telegramEntity]))]).default(''),
    poll: z.object({ question: z.string(), answers: z.array(z.object({ text: z.string() })) }).optional(),
  })
  .transform(({ text, poll }) =>
    poll ? [poll.question, ...poll.answers.map((it) => it.text)].join('\t') : [text].flat().join(''),
  );

/** What Messenger and Instagram write in a member's name, in English. */
const MESSENGER_NOTICE =
  /^(?:Reacted \S+ to your message|Liked a message|.{1,60} (?:sent (?:an? (?:attachment|photo|video|link|sticker|GIF|voice message|live location)|\d+ photos)|reacted \S+ to your message|unsent a message|(?:named|left|created|joined) the (?:group|call|video chat).*|(?:changed|set) (?:the|your|his|her|their) (?:group photo|theme|chat theme|emoji|quick reaction|(?:own )?nickname).*|added .{1,60} to the group)|You are now connected on Messenger)\.? ?$/;

/** The first shape is Facebook's, which writes each byte of UTF-8 as a character. The second is an encrypted chat's. */
const messengerMessage = z.union([
  z
    .object({
      sender_name: z.string(),
      content: z.string().default(''),
      type: z.string().default('Generic'),
      call_duration: z.number().optional(),
    })
    .transform(({ content, type, call_duration }) => {
      const text = /[^\0-\xff]/.test(content) ? content : Buffer.from(content, 'latin1').toString();
      if (call_duration !== undefined || !/Generic|Share/.test(type) || MESSENGER_NOTICE.test(text))
        return '';
      return text.includes('\ufffd') ? content : text;
    }),
  z
    .object({ senderName: z.string(), text: z.string().default(''), isUnsent: z.boolean().optional() })
    .transform(({ text, isUnsent }) => (isUnsent ? '' : text)),
]);

/** Messenger's come first, since they have a `content` as Discord's do. */
const JSON_MESSAGES = [
  ['messenger', messengerMessage],
  ['telegram', telegramMessage],
  ['discord', discordMessage],
] as const;

const entryList = z.custom<unknown[]>(Array.isArray);
const oneChat = z.object({ messages: entryList }).transform(({ messages }) => messages);
const jsonChat = z.union([
  entryList,
  oneChat,
  z.object({ chats: z.object({ list: z.array(oneChat) }) }).transform(({ chats }) => chats.list.flat()),
]);

const JSON_EXPORT =
  /^\s*(?:\{\s*"(?:guild|participants)"\s*:|\[\s*\{[^{}]{0,8000}"(?:Contents|channel_id)"\s*:|\{[^{}]{0,400}"messages"\s*:\s*\[\s*\{[^{}]{0,400}"date_unixtime")/;
/** This many entries tell whose export it is. */
const SAMPLE = 200;

/** Undefined for JSON that is not a chat, and null for a damaged export. A message may have no content. */
export function proseOfJson(text: string): Prose | null | undefined {
  let entries: unknown[];
  try {
    entries = jsonChat.safeParse(JSON.parse(text)).data ?? [];
  } catch {
    return JSON_EXPORT.test(text) ? null : undefined;
  }
  const sample = entries.slice(0, SAMPLE);
  for (const [kind, message] of JSON_MESSAGES) {
    const fitting = sample.filter((entry) => message.safeParse(entry).success).length;
    if (fitting > 0 && 2 * fitting >= sample.length)
      return { kind, text: joinMessages(entries.flatMap((entry) => message.safeParse(entry).data ?? [])) };
  }
  return undefined;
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

/** For each app's saved page: what it is known by, and the classes of what was written and of what was not. */
const PAGES = [
  ['discord', /class="?chatlog__content/, /\bchatlog__content\b/, /mention|timestamp/],
  ['telegram', /class="message default clearfix/, /^(text|question|answer)$/, /details|signature/],
  ['messenger', /class="[^"]{0,40}\b(?:_a6-p|_2let)\b/, /\b(_a6-p|_2let)\b/, /\b(_a6-q|_tqp)\b/],
] as const;

const SPOILER =
  /<span class="?(?:chatlog__markdown-)?spoiler[^>]{0,200}>(?:<span[^>]{0,80}>)?([^<]{0,4000})/g;

/** Undefined for any other page. */
export function proseOfChatPage(html: string): Prose | undefined {
  const page = PAGES.find(([, sign]) => sign.test(html));
  if (!page) return undefined;
  const [kind, , written, unwritten] = page;
  // Spoilers get their bars back, so that a public count can leave them out.
  const barred = html.replace(
    SPOILER,
    (tags, text: string) => `${tags.includes('><span') ? '<span>' : ''}<span>||${text}||`,
  );
  const text = textOfMarkup(barred, {
    ...HTML,
    holdsText: (_, attributes) => written.test(attributes.class ?? ''),
    lookOf: (name, attributes) =>
      unwritten.test(attributes.class ?? '') ? 'hidden' : HTML.lookOf(name, attributes, new Map()),
  });
  return {
    kind,
    text:
      kind === 'messenger'
        ? text.replace(/.+/g, (line) => line.replace(MESSENGER_NOTICE, ''))
        : text.replace(EXPORTED_MENTION, ''),
  };
}
