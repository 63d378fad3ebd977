import type { Client, REST, RESTOptions, RequestData } from 'discord.js';
import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import type { Posted } from '../../core/session.js';
import { type Clock, MINUTE, SECOND } from '../../core/time.js';
import { codeOf } from '../../fatal.js';
import type { MessageSender } from '../messages/message-sender.js';
import type { Message } from '../render/message.js';
import { failureOf } from './error-codes.js';

type MakeRequest = RESTOptions['makeRequest'];

/** `REST` sends a request again, up to three times, when it fails with this code. */
export const worthRetrying = (message: string): Error =>
  Object.assign(new Error(message), { code: 'ECONNRESET' });

/** `REST` retries a 5xx and a connection that was reset. This adds one that was closed, and Cloudflare's 403. */
export const withRetries =
  (send: MakeRequest): MakeRequest =>
  async (url, init) => {
    const response = await send(url, init).catch((error: unknown) => {
      const closed = codeOf(error) === 'UND_ERR_SOCKET' || codeOf(error) === 'EPIPE';
      throw closed ? worthRetrying('The connection was closed') : error;
    });
    if (response.status !== 403) return response;
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    const text = await response.text();
    if (!isJson || JSON.parse(text).code === RESTJSONErrorCodes.CloudflareIsBlockingYourRequest)
      throw worthRetrying('Cloudflare blocked the request');
    return new Response(text, { status: 403, headers: [...response.headers] }) as typeof response;
  };

/** Each interaction token gets a rate-limit queue of its own, which by default is kept for an hour. */
export const REST_TIMES = { timeout: 10 * SECOND, handlerSweepInterval: MINUTE };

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

/** Both use the client's own copy of discord.js, with its address for the API and its proxy. */
export function makeApi({ rest, options }: Client, clock: Clock, applicationId: () => string): Api {
  const Rest = rest.constructor as typeof REST;
  const inherited = { ...options.rest, ...rest.options };
  const interactionRest = new Rest({
    ...inherited,
    ...REST_TIMES,
    ...(inherited.makeRequest && { makeRequest: withRetries(inherited.makeRequest) }),
    agent: rest.agent ?? inherited.agent,
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
    rejectOnRateLimit: null,
  });
  return { bot: rest, interactionRest, clock, applicationId };
}

export const requestFor = ({ body, files }: Message, flags?: number): RequestData => ({
  body: flags ? { ...body, flags } : body,
  // Early releases of discord.js 14 send any other array of bytes as text.
  files: files.map(({ name, data }) => ({
    name,
    data: Buffer.from(data.buffer, data.byteOffset, data.length),
  })),
});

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

/** The most messages that Discord gives at once. */
export const PAGE = 100;

/** A channel's latest messages, or those before one of them, newest first. */
export function readPage({ bot }: Api, channelId: string, before?: string): Promise<APIMessage[]> {
  const query = new URLSearchParams({ limit: String(PAGE), ...(before && { before }) });
  return bot.get(Routes.channelMessages(channelId), { query }) as Promise<APIMessage[]>;
}

const TIMEOUT_MS = 5 * SECOND;
/** How long a result is reused, so that a busy bot does not ask at every poll. */
const FRESH_MS = 5 * SECOND;

/** Makes a check that Discord answers at all. An error code from Discord counts as an answer. */
export function makeReachabilityCheck(
  { interactionRest, clock }: Api,
  { note }: MessageSender,
): () => Promise<boolean> {
  let last = { answered: true, at: Number.NEGATIVE_INFINITY };

  async function ask(): Promise<boolean> {
    try {
      await interactionRest.get(Routes.gateway(), { auth: false, signal: AbortSignal.timeout(TIMEOUT_MS) });
    } catch (error) {
      if (failureOf(error) !== 'away') return true;
      note(error, 'reach Discord, so deadlines wait');
      return false;
    }
    return true;
  }

  return async () => {
    if (clock.now() - last.at >= FRESH_MS) last = { answered: await ask(), at: clock.now() };
    return last.answered;
  };
}
