import type { RequestData } from 'discord.js';
import {
  type APIInteraction,
  type APIMessage,
  InteractionResponseType as Callback,
  MessageFlags,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord-api-types/v10';
import type { Posted } from '../../core/session.js';
import type { Visibility } from '../../kit/interaction.js';
import { type Message, shows } from '../render/message.js';
import { type Api, requestFor, requestOwnMessage } from '../rest/api.js';
import { failureOf } from '../rest/error-codes.js';
import { channelIdOf, clickedMessage, isBotPresent, isPrivate } from './interaction.js';

/**
 * `fresh`: no first response yet. `public` and `private`: a deferral's placeholder is waiting to be filled.
 * `update`: `@original` is the clicked message. `done`: it is something else. `dead`: the token is void.
 */
type Stage = 'fresh' | Visibility | 'update' | 'done' | 'dead';

/** The requests that answer one interaction. They run in order, so exactly one is its first response. */
export interface Responder {
  postedAs(how: 'update' | Visibility): Posted;
  /** Whether the member is still waiting: for a first response, or for a deferral's placeholder to be filled. */
  isMemberWaiting(): boolean;
  /** Does nothing once any answer has begun. */
  defer(how: 'update' | Visibility): Promise<void>;
  post(message: Message, visibility: Visibility): Promise<Posted | undefined>;
  update(message: Message): Promise<Posted>;
  /**
   * Whether this message shows the update that is in flight as the first response. Only such an update cannot be
   * made twice: Discord refuses a retry of it.
   */
  isUpdateShownBy(message: APIMessage): boolean;
  /** Gives a first response that is not a message. False when it is too late for one. */
  first(type: Callback, data: unknown): Promise<boolean>;
}

const flagsFor = (visibility: Visibility): number | undefined =>
  visibility === 'private' ? MessageFlags.Ephemeral : undefined;

const WITH_RESPONSE = new URLSearchParams({ with_response: 'true' });

export function makeResponder(
  api: Api,
  interaction: APIInteraction,
  onAnswer: (ms: number) => void,
): Responder {
  const channelId = channelIdOf(interaction);
  const clicked = clickedMessage(interaction);
  const token = { value: interaction.token, at: api.clock.now() };
  let stage: Stage = 'fresh';
  let updating: Message | undefined;
  let last: Promise<unknown> = Promise.resolve();

  function inOrder<T>(task: () => Promise<T>): Promise<T> {
    const result = last.then(task, task);
    last = result;
    return result;
  }

  function postedAs(how: 'update' | Visibility): Posted {
    const hidden = how === 'update' ? clicked !== undefined && isPrivate(clicked) : how === 'private';
    const messageId = how === 'update' ? (clicked?.id ?? null) : null;
    const original = how === 'update' || stage === 'fresh' || stage === how;
    return { messageId, token, original, inChannel: !hidden && isBotPresent(interaction) };
  }

  const postedFrom = (
    message: APIMessage | undefined,
    visibility: Visibility,
    original: boolean,
  ): Posted => ({
    ...postedAs(message && isPrivate(message) ? 'private' : visibility),
    messageId: message?.id ?? null,
    original,
  });

  async function callback(
    type: Callback,
    { body, files, query }: RequestData,
    then: Stage,
  ): Promise<APIMessage | undefined> {
    try {
      const route = Routes.interactionCallback(interaction.id, interaction.token);
      const result = await api.interactionRest.post(route, {
        auth: false,
        files,
        query,
        body: { type, data: body },
      });
      stage = then;
      onAnswer(api.clock.now() - token.at);
      return (result as Partial<RESTPostAPIInteractionCallbackWithResponseResult>).resource?.message;
    } catch (error) {
      const failure = failureOf(error);
      if (failure === 'tokenDead') stage = 'dead';
      if (failure !== 'answered') throw error;
      // discord.js retried after a 5xx or a dropped connection, and the first try had gone through.
      stage = then;
      return undefined;
    }
  }

  async function post(message: Message, visibility: Visibility): Promise<Posted | undefined> {
    const request = requestFor(message, flagsFor(visibility));
    const original = { ...postedAs(visibility), original: true };
    if (stage === 'dead') return undefined;
    if (stage === 'fresh') {
      const made = await callback(
        Callback.ChannelMessageWithSource,
        { ...request, query: WITH_RESPONSE },
        'done',
      );
      return postedFrom(
        made ?? (await requestOwnMessage(api, 'get', channelId, original).catch(() => undefined)),
        visibility,
        true,
      );
    }
    if (stage === visibility) {
      const filled = await requestOwnMessage(api, 'patch', channelId, original, requestFor(message));
      stage = 'done';
      return postedFrom(filled, visibility, true);
    }
    if (stage === 'public' || stage === 'private') {
      // A placeholder's visibility is fixed, so it has to go. One that is already gone is no obstacle.
      await requestOwnMessage(api, 'delete', channelId, original).catch((error: unknown) => {
        if (failureOf(error) !== 'gone') throw error;
      });
      stage = 'done';
    }
    const route = Routes.webhook(api.applicationId(), interaction.token);
    return postedFrom(
      (await api.interactionRest.post(route, { ...request, auth: false })) as APIMessage,
      visibility,
      false,
    );
  }

  async function update(message: Message): Promise<Posted> {
    const request = requestFor(message);
    if (stage === 'fresh') {
      try {
        updating = message;
        await callback(Callback.UpdateMessage, request, 'update');
        return postedAs('update');
      } catch (error) {
        // The move is saved, so it is still worth showing through the channel.
        if (failureOf(error) !== 'tokenDead') throw error;
      } finally {
        updating = undefined;
      }
    }
    const posted = stage === 'update' ? postedAs('update') : { ...postedAs('update'), token: null };
    await requestOwnMessage(api, 'patch', channelId, posted, request);
    return posted;
  }

  async function first(type: Callback, data: unknown, then: Stage): Promise<boolean> {
    if (stage !== 'fresh') return false;
    await callback(type, { body: data }, then);
    return true;
  }

  return {
    postedAs,
    isMemberWaiting: () => stage === 'fresh' || stage === 'public' || stage === 'private',
    post: (message, visibility) => inOrder(() => post(message, visibility)),
    update: (message) => inOrder(() => update(message)),
    // An update that changes no words looks the same whether or not it has been made.
    isUpdateShownBy: (message) =>
      !!updating && !!clicked && shows(message, updating.body) && !shows(clicked, updating.body),
    first: (type, data) => inOrder(() => first(type, data, 'done')),
    async defer(how) {
      await inOrder(() =>
        how === 'update'
          ? first(Callback.DeferredMessageUpdate, undefined, how)
          : first(Callback.DeferredChannelMessageWithSource, { flags: flagsFor(how) }, how),
      );
    },
  };
}
