import { InteractionResponseType as Callback, InteractionType, MessageFlags } from 'discord-api-types/v10';
import { z } from 'zod';
import { choiceList } from '../checks/commands.js';
import { checkFlags, parseMessageBody } from '../checks/message.js';
import { parseModal } from '../checks/modal.js';
import { parse } from '../checks/parse.js';
import { refuse, refuseField } from '../errors.js';
import {
  blankMessage,
  type Draft,
  deleteMessage,
  editMessage,
  saveMessage,
  sendMessage,
} from '../messages.js';
import type { Exchange, Message } from '../model.js';
import { messagePayload } from '../payloads.js';
import { forcesEphemeral, isUserInstall } from '../permissions.js';
import type { World } from '../world.js';
import { type Call, checkBody, type Route, route } from './route.js';

export const FIRST_RESPONSE_MS = 3000;
export const TOKEN_LIFE_MS = 15 * 60_000;
export const TOKEN_PREFIX = 'aW50ZXJhY3Rpb246';
const USER_INSTALL_FOLLOWUPS = 5;

const callbackBody = z.strictObject({ type: z.enum(Callback), data: z.unknown().optional() });
const deferral = z.strictObject({ flags: z.int().nullish() }).nullish();
const suggestions = z.strictObject({ choices: choiceList });

function allowedCallbacks({ type, clicked }: Exchange): Callback[] {
  if (type === InteractionType.ApplicationCommandAutocomplete)
    return [Callback.ApplicationCommandAutocompleteResult];
  return [
    Callback.ChannelMessageWithSource,
    Callback.DeferredChannelMessageWithSource,
    ...(clicked ? [Callback.DeferredMessageUpdate, Callback.UpdateMessage] : []),
    ...(type === InteractionType.ModalSubmit ? [] : [Callback.Modal]),
  ];
}

function blankReply(world: World, exchange: Exchange, flags: number): Message {
  const { id, type, member, command, channel, clicked } = exchange;
  const ephemeral = flags & MessageFlags.Ephemeral || forcesEphemeral(channel, member);
  const blank = blankMessage(world, channel, world.bot);
  exchange.messageIds.push(blank.id);
  return {
    ...blank,
    origin: { id, type, member, command },
    replyTo: clicked?.id,
    ...(ephemeral ? { flags: MessageFlags.Ephemeral, visibleTo: member.id } : {}),
  };
}

function draftOf(body: unknown, { parts }: Call, prefix: readonly string[] = []): Draft {
  return { body: parseMessageBody(body, prefix), parts, via: 'token' };
}

function reply(world: World, exchange: Exchange, draft: Draft): Message {
  return sendMessage(world, blankReply(world, exchange, draft.body.flags ?? 0), draft);
}

function messageOf(world: World, exchange: Exchange, name: string | undefined): Message {
  if (!world.channels.has(exchange.channel.id)) refuse(10003);
  const id = (name === '@original' ? exchange.originalId : name) ?? '';
  const reachable = id === exchange.originalId || exchange.messageIds.includes(id);
  return (reachable && world.messages.get(id)) || refuse(10008);
}

function applyCallback(
  world: World,
  exchange: Exchange,
  type: Callback,
  data: unknown,
  call: Call,
): Message | undefined {
  switch (type) {
    case Callback.ChannelMessageWithSource:
      return reply(world, exchange, draftOf(data ?? {}, call, ['data']));
    case Callback.UpdateMessage:
      return editMessage(world, messageOf(world, exchange, '@original'), draftOf(data ?? {}, call, ['data']));
    case Callback.DeferredChannelMessageWithSource: {
      const flags = parse(deferral, data, ['data'])?.flags ?? 0;
      checkFlags(flags, MessageFlags.Ephemeral);
      const blank = blankReply(world, exchange, flags);
      return saveMessage(world, { ...blank, flags: blank.flags | MessageFlags.Loading });
    }
    case Callback.Modal:
      exchange.modal = parseModal(data);
      return undefined;
    case Callback.ApplicationCommandAutocompleteResult:
      exchange.choices = parse(suggestions, data, ['data']).choices;
      return undefined;
    default:
      return undefined;
  }
}

function callback(world: World, call: Call): object | undefined {
  const exchange = world.exchanges.get(call.params.token ?? '');
  if (!exchange || exchange.id !== call.params.id) refuse(10062);
  if (exchange.callback) refuse(40060);
  if (exchange.expired || world.now() - exchange.createdAt > FIRST_RESPONSE_MS) refuse(10062);
  checkBody(world, 'InteractionCallback', call.body);
  const { type, data } = parse(callbackBody, call.body);
  const allowed = allowedCallbacks(exchange);
  if (!allowed.includes(type)) refuseField(['type'], `Value must be one of {${allowed.join(', ')}}.`);
  const message = applyCallback(world, exchange, type, data, call);
  exchange.originalId = message?.id ?? exchange.originalId;
  exchange.callback = { type, data };
  exchange.answeredAt = world.now();
  exchange.settle();
  if (call.query.get('with_response') !== 'true') return undefined;
  return {
    interaction: {
      id: exchange.id,
      type: exchange.type,
      response_message_id: message?.id,
      response_message_loading: type === Callback.DeferredChannelMessageWithSource,
      response_message_ephemeral: message?.visibleTo !== undefined,
    },
    resource: { type, message: message && messagePayload(world, message) },
  };
}

function webhookOf(world: World, { params: { app, token = '' } }: Call): Exchange {
  const exchange = world.exchanges.get(token);
  if (app !== world.bot.id || !token.startsWith(TOKEN_PREFIX)) refuse(10015);
  if (!exchange || exchange.expired || world.now() - exchange.createdAt > TOKEN_LIFE_MS) refuse(50027);
  if (!exchange.callback || exchange.choices) refuse(10015);
  return exchange;
}

function followUp(world: World, call: Call): object {
  const exchange = webhookOf(world, call);
  checkBody(world, 'Followup', call.body);
  const draft = draftOf(call.body, call);
  const original = world.messages.get(exchange.originalId ?? '');
  if (original && original.flags & MessageFlags.Loading) {
    const flags = (draft.body.flags ?? 0) & (MessageFlags.SuppressEmbeds | MessageFlags.IsComponentsV2);
    return messagePayload(world, editMessage(world, original, { ...draft, body: { ...draft.body, flags } }));
  }
  if (isUserInstall(exchange.channel) && exchange.followups >= USER_INSTALL_FOLLOWUPS) refuse(40094);
  const message = reply(world, exchange, draft);
  exchange.followups++;
  return messagePayload(world, message);
}

function target(world: World, call: Call): Message {
  return messageOf(world, webhookOf(world, call), call.params.message);
}

const MESSAGE = '/webhooks/:app/:token/messages/:message';

export const interactionRoutes: readonly Route[] = [
  route('callback', 'POST /interactions/:id/:token/callback', callback),
  route('followup', 'POST /webhooks/:app/:token', followUp),
  route('webhook-get', `GET ${MESSAGE}`, (world, call) => messagePayload(world, target(world, call))),
  route('webhook-edit', `PATCH ${MESSAGE}`, (world, call) => {
    const message = target(world, call);
    checkBody(world, 'EditOriginal', call.body);
    return messagePayload(world, editMessage(world, message, draftOf(call.body, call)));
  }),
  route('webhook-delete', `DELETE ${MESSAGE}`, (world, call) => {
    deleteMessage(world, target(world, call).id);
    return undefined;
  }),
];
