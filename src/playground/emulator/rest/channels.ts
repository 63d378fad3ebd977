import { PermissionFlagsBits as Can, ChannelType } from 'discord-api-types/v10';
import { z } from 'zod';
import { parseMessageBody } from '../checks/message.js';
import { parse } from '../checks/parse.js';
import { refuse, refuseField } from '../errors.js';
import { blankMessage, type Draft, deleteMessage, editMessage, sendMessage, timeline } from '../messages.js';
import type { Channel, Message } from '../model.js';
import { channelPayload, messagePayload, readablePayload } from '../payloads.js';
import { has, isUserInstall, sendPermission } from '../permissions.js';
import type { World } from '../world.js';
import { type Call, checkBody, type Route, route } from './route.js';

const historyQuery = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(50),
  before: z.coerce.bigint().optional(),
  after: z.coerce.bigint().optional(),
});

function may(channel: Channel, permission: bigint): boolean {
  return !channel.guild || has(channel.botPermissions, permission);
}

function channelOf(world: World, { params }: Call): Channel {
  const channel = world.channels.get(params.channel ?? '') ?? refuse(10003);
  if (isUserInstall(channel) || !may(channel, Can.ViewChannel)) refuse(50001);
  return channel;
}

function messageOf(world: World, call: Call): Message {
  const channel = channelOf(world, call);
  const message = world.messages.get(call.params.message ?? '');
  if (!message || message.channel !== channel || message.visibleTo !== undefined) refuse(10008);
  return message;
}

function draftOf(channel: Channel, { body: raw, parts }: Call): Draft {
  const body = parseMessageBody(raw);
  if (parts.size > 0 && !may(channel, Can.AttachFiles)) refuse(50013);
  if (body.embeds?.length && !may(channel, Can.EmbedLinks)) refuse(50013);
  return { body, parts, via: 'channel' };
}

function read(world: World, message: Message): object {
  return readablePayload(world, message, world.options.messageContent ?? false);
}

function history(world: World, call: Call): object {
  const channel = channelOf(world, call);
  const { limit, before, after } = parse(historyQuery, Object.fromEntries(call.query));
  if (channel.type === ChannelType.GuildVoice && !may(channel, Can.Connect)) refuse(50001);
  if (!may(channel, Can.ReadMessageHistory)) return [];
  const found = timeline(world, channel).filter(
    ({ id, visibleTo }) =>
      visibleTo === undefined && (!before || BigInt(id) < before) && BigInt(id) > (after ?? 0n),
  );
  return (after === undefined ? found.slice(-limit) : found.slice(0, limit))
    .reverse()
    .map((it) => read(world, it));
}

function send(world: World, call: Call): object {
  const channel = channelOf(world, call);
  if (channel.type === ChannelType.GuildForum || channel.type === ChannelType.GuildMedia) refuse(40058);
  if (!may(channel, sendPermission(channel))) refuse(50013);
  checkBody(world, 'CreateMessage', call.body);
  const draft = draftOf(channel, call);
  const reference = draft.body.message_reference;
  const replyTo = reference ? world.messages.get(reference.message_id)?.id : undefined;
  if (reference && !may(channel, Can.ReadMessageHistory)) refuse(50013);
  if (reference && !replyTo && reference.fail_if_not_exists !== false) {
    refuseField(['message_reference'], 'Unknown message');
  }
  return messagePayload(
    world,
    sendMessage(world, { ...blankMessage(world, channel, world.bot), replyTo }, draft),
  );
}

const MESSAGE = '/channels/:channel/messages/:message';

export const channelRoutes: readonly Route[] = [
  route('lookup', 'GET /channels/:channel', (world, call) => channelPayload(world, channelOf(world, call))),
  route('channel-history', 'GET /channels/:channel/messages', history),
  route('channel-send', 'POST /channels/:channel/messages', send),
  route('channel-get', `GET ${MESSAGE}`, (world, call) => {
    const message = messageOf(world, call);
    if (!may(message.channel, Can.ReadMessageHistory)) refuse(50001);
    return read(world, message);
  }),
  route('channel-edit', `PATCH ${MESSAGE}`, (world, call) => {
    const message = messageOf(world, call);
    if (message.author !== world.bot) refuse(50005);
    checkBody(world, 'EditMessage', call.body);
    return messagePayload(world, editMessage(world, message, draftOf(message.channel, call)));
  }),
  route('channel-delete', `DELETE ${MESSAGE}`, (world, call) => {
    const { id, author, channel } = messageOf(world, call);
    if (author !== world.bot && !has(channel.botPermissions, Can.ManageMessages)) refuse(50013);
    deleteMessage(world, id);
    return undefined;
  }),
];
