import { DefaultRestOptions, type REST, type RESTOptions, type RequestData } from '@discordjs/rest';
import { type APIMessage, Routes } from 'discord-api-types/v10';
import type { Config } from '../../config.js';
import type { Posted } from '../../core/session.js';
import { type Clock, MINUTE, SECOND } from '../../core/time.js';
import { codeOf } from '../../fatal.js';
import type { MessageSender } from '../messages/message-sender.js';
import type { Message } from '../render/message.js';
import { failureOf } from './error-codes.js';

type MakeRequest = RESTOptions['makeRequest'];

/** `REST` sends a request again, up to three times, when it fails with this code. */
const worthRetrying = (message: string): Error => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** `REST` retries a connection that was reset, but not one that the other side closed. We want both. */
const send: MakeRequest = (url, init) =>
  DefaultRestOptions.makeRequest(url, init).catch((error: unknown) => {
    const closed = codeOf(error) === 'UND_ERR_SOCKET' || codeOf(error) === 'EPIPE';
    throw closed ? worthRetrying('The connection was closed') : error;
  });

/** `REST` forgets the bot's token at the first 401. It gets to see one only if a second check agrees. */
function checkingToken(api: string, onTokenRefused: () => void): MakeRequest {
  return async (url, init) => {
    const response = await send(url, init);
    if (response.status !== 401) return response;
    const { Authorization, 'User-Agent': agent = '' } = init.headers as Readonly<Record<string, string>>;
    if (Authorization === undefined) return response;
    const check = await send(`${api}/v${DefaultRestOptions.version}${Routes.user()}`, {
      headers: { Authorization, 'User-Agent': agent },
      signal: init.signal,
    });
    await check.arrayBuffer();
    if (check.status === 401) {
      onTokenRefused();
      return response;
    }
    await response.arrayBuffer();
    throw worthRetrying('Discord answered 401, but still takes the token');
  };
}

export function restOptions(
  { apiUrl: api = DefaultRestOptions.api }: Pick<Config, 'apiUrl'>,
  onTokenRefused: () => void = () => {},
): Partial<RESTOptions> {
  return {
    api,
    makeRequest: checkingToken(api, onTokenRefused),
    timeout: 10 * SECOND,
    // Each interaction token gets a rate-limit queue of its own, which by default is kept for an hour.
    handlerSweepInterval: MINUTE,
  };
}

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
