import { PermissionFlagsBits as Can, ChannelType, MessageFlags } from 'discord-api-types/v10';
import { z } from 'zod';
import { parseMessageBody } from '../checks/message.js';
import { parse, text } from '../checks/parse.js';
import { refuse, refuseField } from '../errors.js';
import {
  blankMessage,
  type Draft,
  deleteMessage,
  editMessage,
  saveMessage,
  sendMessage,
  timeline,
} from '../messages.js';
import type { Channel, Message } from '../model.js';
import { channelPayload, messagePayload, readablePayload } from '../payloads.js';
import { has, isUserInstall, sendPermission } from '../permissions.js';
import { saveChannel } from '../places.js';
import type { World } from '../world.js';
import { type Call, checkBody, type Route, route } from './route.js';

const historyQuery = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(50),
  before: z.coerce.bigint().optional(),
  after: z.coerce.bigint().optional(),
});

const threadBody = z.strictObject({
  name: text(1, 100),
  auto_archive_duration: z.literal([60, 1440, 4320, 10_080]).nullish(),
  rate_limit_per_user: z.int().min(0).max(21_600).nullish(),
});

/** Discord's documentation says "the past few minutes". */
const NONCE_LIFE_MS = 2 * 60_000;

function may(channel: Channel, permission: bigint): boolean {
  return !channel.guild || has(channel.botPermissions, permission);
}

function channelOf(world: World, { params }: Call): Channel {
  const channel = world.channels.get(params.channel ?? '') ?? refuse(10003);
  if (isUserInstall(channel) || !may(channel, Can.ViewChannel)) refuse(50001);
  // A command in a private thread does not make the bot a member of it.
  if (channel.type === ChannelType.PrivateThread && !may(channel, Can.ManageThreads)) refuse(50001);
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

/** The bot's recent message with this nonce, in any channel, even if it has been deleted. */
function sentWith(world: World, nonce: string): Message | undefined {
  for (const [old, { createdAt }] of world.nonces) {
    if (world.now() - createdAt <= NONCE_LIFE_MS) break;
    world.nonces.delete(old);
  }
  const sent = world.nonces.get(nonce);
  return sent && (world.messages.get(sent.id) ?? sent);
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
  const nonce = draft.body.nonce?.toString();
  const earlier = nonce ? sentWith(world, nonce) : undefined;
  if (earlier && draft.body.enforce_nonce) return { ...messagePayload(world, earlier), nonce };
  const message = sendMessage(world, { ...blankMessage(world, channel, world.bot), replyTo }, draft);
  if (nonce && !earlier) world.nonces.set(nonce, message);
  return { ...messagePayload(world, message), nonce };
}

function startThread(world: World, call: Call): object {
  const message = messageOf(world, call);
  const parent = message.channel;
  const isAnnouncements = parent.type === ChannelType.GuildAnnouncement;
  if (parent.type !== ChannelType.GuildText && !isAnnouncements) refuse(50024);
  if (!may(parent, Can.CreatePublicThreads | Can.ReadMessageHistory)) refuse(50013);
  const { name } = parse(threadBody, call.body);
  if (world.channels.has(message.id)) refuse(160004);
  const type = isAnnouncements ? ChannelType.AnnouncementThread : ChannelType.PublicThread;
  const thread = saveChannel(world, { ...parent, id: message.id, type, name, parent });
  saveMessage(world, { ...message, flags: message.flags | MessageFlags.HasThread });
  return channelPayload(world, thread);
}

const MESSAGE = '/channels/:channel/messages/:message';

export const channelRoutes: readonly Route[] = [
  route('lookup', 'GET /channels/:channel', (world, call) => channelPayload(world, channelOf(world, call))),
  route('channel-history', 'GET /channels/:channel/messages', history),
  route('channel-send', 'POST /channels/:channel/messages', send),
  route('thread-start', `POST ${MESSAGE}/threads`, startThread),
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
