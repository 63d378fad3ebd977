import type { REST, RequestData } from '@discordjs/rest';
import { type APIMessage, Routes } from 'discord-api-types/v10';
import type { Posted } from '../../core/session.js';
import { type Clock, MINUTE } from '../../core/time.js';
import type { Message } from '../render/message.js';
import { failureOf } from './error-codes.js';

/** A token lasts 15 minutes. The margin covers the event's way here and the request's way back. */
const TOKEN_LIFE_MS = 14 * MINUTE;

export interface Api {
  /** For routes that take the bot's token, under Discord's global rate limit. */
  readonly bot: REST;
  /** For routes that take an interaction's token, which that limit exempts. */
  readonly interactionRest: REST;
  readonly clock: Clock;
  applicationId(): string;
}

export function requestFor({ body, files }: Message, flags?: number): RequestData {
  return { body: flags ? { ...body, flags } : body, files: files.map(({ name, data }) => ({ name, data })) };
}

export const liveToken = ({ clock }: Api, { token }: Posted): string | undefined =>
  token && clock.now() < token.at + TOKEN_LIFE_MS ? token.value : undefined;

/**
 * Reads, edits or deletes a message of ours: by its interaction token while that lives, which needs no
 * permission, and else through its channel. Undefined means that neither way is open.
 */
export async function requestOwnMessage(
  api: Api,
  method: 'get' | 'patch' | 'delete',
  channelId: string,
  posted: Posted,
  request: RequestData = {},
): Promise<APIMessage | undefined> {
  const { messageId, original, inChannel } = posted;
  const token = liveToken(api, posted);
  const target = original ? '@original' : messageId;
  const fallback = inChannel && messageId !== null ? Routes.channelMessage(channelId, messageId) : undefined;
  if (token !== undefined && target !== null) {
    try {
      const route = Routes.webhookMessage(api.applicationId(), token, target);
      return (await api.interactionRest[method](route, { ...request, auth: false })) as APIMessage;
    } catch (error) {
      if (!fallback || failureOf(error) !== 'tokenDead') throw error;
    }
  }
  return fallback && ((await api.bot[method](fallback, request)) as APIMessage);
}
