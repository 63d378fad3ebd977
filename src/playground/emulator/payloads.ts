import {
  type APIEmbed,
  type APIUser,
  ApplicationFlags,
  InteractionType,
  MessageReferenceType,
} from 'discord-api-types/v10';
import { referencedFiles } from './components.js';
import { attachmentPayload } from './files.js';
import type { Channel, Guild, Member, Message, Origin, Role } from './model.js';
import { BOT_PERMISSIONS, isThread, isUserInstall, MEMBER_PERMISSIONS } from './permissions.js';
import type { World } from './world.js';

const LONG_AGO = '2024-01-01T00:00:00.000Z';

export function userPayload({ id, name, bot }: Member): APIUser {
  return { id, username: name, global_name: bot ? null : name, discriminator: '0', avatar: null, bot };
}

/** A guild member without its user, as `resolved` holds it. */
export function membershipPayload({ permissions, roles }: Member, guild: Guild): object {
  const roleIds = roles.filter((role) => role.guild === guild).map(({ id }) => id);
  const voice = { deaf: false, mute: false };
  return {
    roles: roleIds,
    nick: null,
    joined_at: LONG_AGO,
    flags: 0,
    permissions: String(permissions),
    ...voice,
  };
}

export function memberPayload(member: Member, guild: Guild): object {
  return { ...membershipPayload(member, guild), user: userPayload(member) };
}

export function rolePayload({
  id,
  name,
  mentionable,
  position,
  permissions,
  managed,
}: Omit<Role, 'guild' | 'allowedIn'>): object {
  const colors = { primary_color: 0, secondary_color: null, tertiary_color: null };
  const looks = { position, flags: 0, color: 0, colors, hoist: false, managed };
  return { id, name, mentionable, permissions: String(permissions), ...looks };
}

export function applicationPayload({ bot, options, application }: World): object {
  const scopes = options.installScopes ?? ['applications.commands', 'bot'];
  const permissions = String(scopes.includes('bot') ? BOT_PERMISSIONS : 0n);
  return {
    id: bot.id,
    name: bot.name,
    icon: null,
    description: '',
    bot: userPayload(bot),
    bot_public: true,
    bot_require_code_grant: false,
    flags: options.messageContent ? ApplicationFlags.GatewayMessageContentLimited : 0,
    interactions_endpoint_url: options.endpoint ?? null,
    integration_types_config: { 0: { oauth2_install_params: { scopes, permissions } }, 1: {} },
    ...application,
  };
}

export function channelPayload(world: World, channel: Channel): object {
  const { id, type, name, guild, archived, locked, botPermissions } = channel;
  if (!guild) return { id, type, recipients: [] };
  const base = { id, type, name, guild_id: guild.id, parent_id: channel.parent?.id ?? null, flags: 0 };
  if (isThread(channel)) {
    const timer = { auto_archive_duration: 1440, archive_timestamp: LONG_AGO };
    return { ...base, thread_metadata: { archived, locked, ...timer } };
  }
  const deny = String(MEMBER_PERMISSIONS & ~botPermissions);
  const overwrite = { id: world.bot.id, type: 1, allow: String(botPermissions), deny };
  return { ...base, position: 0, permission_overwrites: [overwrite] };
}

export function guildPayload(world: World, guild: Guild): object {
  const channels = [...world.channels.values()].filter((channel) => channel.guild === guild);
  const everyone = rolePayload({
    id: guild.id,
    name: '@everyone',
    mentionable: false,
    position: 0,
    permissions: MEMBER_PERMISSIONS,
    managed: false,
  });
  const roles = [...world.roles.values()].filter((role) => role.guild === guild);
  return {
    id: guild.id,
    name: guild.name,
    icon: null,
    owner_id: '1',
    preferred_locale: guild.locale,
    unavailable: false,
    joined_at: LONG_AGO,
    member_count: world.members.size,
    features: [],
    emojis: [],
    stickers: [],
    roles: [everyone, ...roles.map((role) => rolePayload(role))],
    members: [memberPayload(world.bot, guild)],
    channels: channels.filter((it) => !isThread(it)).map((it) => channelPayload(world, it)),
    threads: channels.filter(isThread).map((it) => channelPayload(world, it)),
  };
}

export function ownersPayload(channel: Channel, member: Member): object {
  return isUserInstall(channel) ? { 1: member.id } : { 0: channel.guild?.id ?? '0' };
}

function embedPayload(world: World, embed: APIEmbed, { files }: Message): APIEmbed {
  const payload = { ...embed };
  for (const place of ['image', 'thumbnail'] as const) {
    const file = files.find(({ name }) => embed[place]?.url === `attachment://${name}`);
    if (file) payload[place] = { url: attachmentPayload(world, file).url };
  }
  return payload;
}

function originPayload(world: World, channel: Channel, { id, type, member, command }: Origin): object {
  const user = userPayload(member);
  return {
    webhook_id: world.bot.id,
    application_id: world.bot.id,
    interaction_metadata: { id, type, user, authorizing_integration_owners: ownersPayload(channel, member) },
    ...(type === InteractionType.ApplicationCommand && {
      type: 20,
      interaction: { id, type, name: command, user },
    }),
  };
}

function forwardPayload(world: World, forwarded: Message): object {
  const reference = { message_id: forwarded.id, channel_id: forwarded.channel.id };
  // A snapshot does not say who wrote the message.
  const message = { ...messagePayload(world, forwarded), id: undefined, author: undefined };
  return {
    message_reference: { type: MessageReferenceType.Forward, ...reference },
    message_snapshots: [{ message }],
  };
}

export function messagePayload(world: World, message: Message): object {
  const { channel, files, origin, forwarded } = message;
  const thread = world.channels.get(message.id);
  const shownInside = files.length > 0 ? referencedFiles([message.embeds, message.components]) : [];
  return {
    id: message.id,
    type: 0,
    channel_id: channel.id,
    guild_id: channel.guild?.id,
    author: userPayload(message.author),
    content: message.content,
    embeds: message.embeds.map((embed) => embedPayload(world, embed, message)),
    components: message.components,
    attachments: files
      .filter(({ name }) => !shownInside.includes(name))
      .map((it) => attachmentPayload(world, it)),
    flags: message.flags,
    timestamp: new Date(message.createdAt).toISOString(),
    edited_timestamp: message.editedAt === undefined ? null : new Date(message.editedAt).toISOString(),
    mentions: message.mentioned.flatMap((id) => world.members.get(id) ?? []).map(userPayload),
    mention_roles: message.mentioned.filter((id) => id.startsWith('&')).map((id) => id.slice(1)),
    mention_everyone: message.mentioned.includes('everyone'),
    tts: false,
    pinned: false,
    ...(thread && { thread: channelPayload(world, thread) }),
    ...(forwarded && forwardPayload(world, forwarded)),
    ...(origin && originPayload(world, channel, origin)),
  };
}

/** Without Message Content, other people's messages come back blank, with no error. */
export function readablePayload(world: World, message: Message, messageContent: boolean): object {
  const exempt =
    message.author === world.bot || !message.channel.guild || message.mentioned.includes(world.bot.id);
  if (messageContent || exempt) return messagePayload(world, message);
  return messagePayload(world, {
    ...message,
    content: '',
    embeds: [],
    components: [],
    files: [],
    forwarded: undefined,
  });
}
