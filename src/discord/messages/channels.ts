import { setTimeout as sleep } from 'node:timers/promises';
import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord-api-types/v10';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Screen } from '../../core/screen.js';
import type { Posted } from '../../core/session.js';
import { SECOND } from '../../core/time.js';
import { codeOf } from '../../fatal.js';
import type { Channel, Channels, ChatMessage } from '../../host/api/ports.js';
import { makeFairLimiter } from '../../host/runtime/queues.js';
import { textOf } from '../interactions/interaction.js';
import { fitPlain, type Message } from '../render/message.js';
import {
  type Api,
  liveToken,
  makeReachabilityCheck,
  PAGE,
  readPage,
  requestFor,
  requestOwnMessage,
} from '../rest/api.js';
import { hasMessageContent, readApplication } from '../rest/application.js';
import { failureOf } from '../rest/error-codes.js';
import { makeRoles } from '../roles.js';
import { type MessageSender, type OutgoingMessage, undeliveredBy } from './message-sender.js';
import { findPosted, isKeyForgotten, postWithKey } from './post-once.js';

const say = phrases('bot');

async function sendAfter(
  api: Api,
  channelId: string,
  board: Posted,
  message: Message,
): Promise<Posted | undefined> {
  const token = liveToken(api, board);
  const posted = (made: unknown, through: Posted['token']): Posted => ({
    messageId: (made as APIMessage).id,
    token: through,
    original: false,
    inChannel: board.inChannel,
  });
  if (token !== undefined) {
    try {
      const route = Routes.webhook(api.applicationId(), token);
      return posted(
        await api.interactionRest.post(route, { ...requestFor(message), auth: false }),
        board.token,
      );
    } catch (error) {
      if (failureOf(error) !== 'tokenDead') throw error;
    }
  }
  if (!board.inChannel) return undefined;
  return posted(await api.bot.post(Routes.channelMessages(channelId), requestFor(message)), null);
}

async function readHistory(
  api: Api,
  channelId: string,
  limit: number,
  wanted: (message: ChatMessage) => boolean,
  within: number,
): Promise<Result<ChatMessage[]>> {
  // REST follows the portal's switch, whatever intents the gateway was given. It may be turned on at any time.
  if (!hasMessageContent(await readApplication(api.bot))) return refuse(say('history.intentOff'));
  const found: ChatMessage[] = [];
  let before: string | undefined;
  for (let read = 0; read < within && found.length < limit; read += PAGE) {
    const page = await readPage(api, channelId, before);
    const messages = page.map((message) => ({
      authorId: message.author.id,
      fromBot: message.author.bot === true,
      content: textOf(message),
    }));
    found.push(...messages.filter(wanted));
    before = page[PAGE - 1]?.id;
    if (before === undefined) break;
  }
  return ok(found.slice(0, limit));
}

/** Discord takes 50 requests a second on the bot's routes. A few are left for roles and commands. */
const CALLS_PER_SECOND = 45;

/**
 * discord.js counts in fixed seconds, and so can send twice the limit across the edge of one. Here a call takes one
 * of a few places, which is free again a second after its answer. The second is Discord's, and so on the real clock.
 */
function makePace(): <T>(call: () => Promise<T>) => Promise<T> {
  const places = makeFairLimiter({ atOnce: CALLS_PER_SECOND, atOncePerKey: CALLS_PER_SECOND });
  return (call) =>
    new Promise((resolve, reject) => {
      void places('', () =>
        call()
          .then(resolve, reject)
          .then(() => sleep(SECOND, undefined, { ref: false })),
      );
    });
}

export function makeChannels(api: Api, sender: MessageSender): Channels {
  const { note } = sender;
  // discord.js sends the bot's requests in order at 50 a second, so few may wait there. Tokens have no such limit.
  const asBot = makeFairLimiter({ atOnce: 16, atOncePerKey: 4, newcomersFirst: true });
  const paced = makePace();
  const byToken = makeFairLimiter({ atOnce: 64, atOncePerKey: 32, newcomersFirst: true });

  const queued = <T>(where: Channel, message: Posted | undefined, task: () => Promise<T>): Promise<T> =>
    message && liveToken(api, message)
      ? byToken(where.guildId ?? where.channelId, task)
      : asBot(where.guildId ?? where.channelId, () => paced(task));

  const outgoing = (
    { channelId }: Channel,
    screen: Screen,
    send: OutgoingMessage['send'],
  ): OutgoingMessage => ({
    screen,
    language: screen.language ?? 'en',
    channelId,
    canAttach: true,
    send,
  });

  return {
    roles: makeRoles(api),
    check: (screen) => void sender.render(screen, screen.language ?? 'en'),
    areReachable: makeReachabilityCheck(api, sender),
    edit(where, posted, screen, revision) {
      const edit = outgoing(where, screen, async (message) => {
        const edited = await requestOwnMessage(api, 'patch', where.channelId, posted, requestFor(message));
        return edited && { ...posted, messageId: edited.id };
      });
      return queued(where, posted, async () => {
        try {
          // A message's edits are kept in order by its id, which a board that was only just posted may lack.
          const id = posted.messageId ?? (await requestOwnMessage(api, 'get', where.channelId, posted))?.id;
          return id === undefined ? 'refused' : sender.edit(id, edit, { revision });
        } catch (error) {
          note(error, 'find a board');
          return undeliveredBy(error);
        }
      });
    },
    async post(where, screen, once) {
      const { channelId } = where;
      const { body } = sender.render(screen, screen.language ?? 'en');
      const look = (): Promise<Posted | undefined> => findPosted(api, channelId, body, once);
      const found = isKeyForgotten(api, once) && (await queued(where, undefined, look).catch(undeliveredBy));
      if (found && found !== 'refused') return found;
      const send: OutgoingMessage['send'] = (message) => postWithKey(api, channelId, message, once);
      return queued(where, undefined, () => sender.post(outgoing(where, screen, send)));
    },
    whyUnreadable: (where) =>
      queued(where, undefined, () => readPage(api, where.channelId)).then(() => undefined, undeliveredBy),
    postAfter: (where, board, screen) =>
      queued(where, board, () =>
        sender.post(outgoing(where, screen, (message) => sendAfter(api, where.channelId, board, message))),
      ),
    startThread: (where, messageId, name, language) =>
      queued(where, undefined, async () => {
        const body = { name: fitPlain(name, 100, 'thread name', sender.reader(language)) };
        try {
          await api.bot.post(Routes.threads(where.channelId, messageId), { body });
        } catch (error) {
          if (Number(codeOf(error)) !== RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage) {
            note(error, 'start a thread');
            return undeliveredBy(error);
          }
        }
        // A thread has the id of the message that it starts from.
        return { guildId: where.guildId, channelId: messageId };
      }),
    async remove(where, posted) {
      await queued(where, posted, () => requestOwnMessage(api, 'delete', where.channelId, posted)).catch(
        (error: unknown) => note(error, 'delete a message'),
      );
    },
    isGone: (where, posted) =>
      queued(where, posted, () => requestOwnMessage(api, 'get', where.channelId, posted)).then(
        () => false,
        (error: unknown) => failureOf(error) === 'gone',
      ),
    history: (channelId, limit, wanted = () => true, within = limit) =>
      readHistory(api, channelId, limit, wanted, within).catch((error: unknown) => {
        if (failureOf(error) !== 'denied') throw error;
        return refuse(say('history.denied'));
      }),
  };
}
