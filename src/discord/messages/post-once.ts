// Posts by the bot that may be tried again, after a lost answer or a kill, and must appear once.
import { createHash } from 'node:crypto';
import { type APIMessage, Routes } from 'discord-api-types/v10';
import type { Posted } from '../../core/session.js';
import { MINUTE } from '../../core/time.js';
import type { Once } from '../../host/api/ports.js';
import { makeCustomId } from '../render/custom-id.js';
import { type Message, shows } from '../render/message.js';
import { type Api, PAGE, readPage, requestFor } from '../rest/api.js';

/** Discord says only that it remembers a nonce for a few minutes. */
const NONCE_LIFE_MS = MINUTE;
/** How far this machine's clock may be ahead of Discord's. */
const CLOCKS_DIFFER_MS = MINUTE;

/** Discord takes 25 characters at most. */
const nonceOf = (key: string): string => createHash('sha256').update(key).digest('base64url').slice(0, 25);

const postedByBot = ({ id }: APIMessage): Posted => ({
  messageId: id,
  token: null,
  original: false,
  inChannel: true,
});

export const isKeyForgotten = ({ clock }: Api, { since }: Once): boolean =>
  clock.now() > since + NONCE_LIFE_MS;

export async function postWithKey(
  { bot }: Api,
  channelId: string,
  message: Message,
  { key }: Once,
): Promise<Posted> {
  const body = { ...message.body, nonce: nonceOf(key), enforce_nonce: true };
  const made = await bot.post(Routes.channelMessages(channelId), { ...requestFor(message), body });
  return postedByBot(made as APIMessage);
}

/** Reads back from the latest message. The bot's own messages come whole without the Message Content intent. */
export async function findPosted(
  api: Api,
  channelId: string,
  body: Message['body'],
  { since, control, replaces }: Once,
): Promise<Posted | undefined> {
  const customId = control && JSON.stringify(makeCustomId(control));
  const isRecent = ({ timestamp }: APIMessage): boolean => Date.parse(timestamp) >= since - CLOCKS_DIFFER_MS;
  const isIt = (message: APIMessage): boolean =>
    customId
      ? JSON.stringify(message.components ?? []).includes(customId)
      : message.author.bot === true && isRecent(message) && shows(message, body);
  let before: string | undefined;
  while (true) {
    const page = await readPage(api, channelId, before);
    const found = page.find(isIt);
    if (found) return found.id === replaces ? undefined : postedByBot(found);
    const oldest = page[PAGE - 1];
    if (!oldest || !isRecent(oldest)) return undefined;
    before = oldest.id;
  }
}
