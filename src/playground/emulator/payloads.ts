import { type APIEmbed, type APIUser, ApplicationFlags, InteractionType } from 'discord-api-types/v10';
import { referencedFiles } from './components.js';
import { attachmentPayload } from './files.js';
import type { Channel, Guild, Member, Message, Origin } from './model.js';
import { isThread, isUserInstall, MEMBER_PERMISSIONS } from './permissions.js';
import type { World } from './world.js';

const LONG_AGO = '2024-01-01T00:00:00.000Z';

export function userPayload({ id, name, bot }: Member): APIUser {
  return { id, username: name, global_name: bot ? null : name, discriminator: '0', avatar: null, bot };
}

/** A guild member without its user, as `resolved` holds it. */
export function membershipPayload({ permissions }: Member): object {
  const voice = { deaf: false, mute: false };
  return { roles: [], nick: null, joined_at: LONG_AGO, flags: 0, permissions: String(permissions), ...voice };
}

export function memberPayload(member: Member): object {
  return { ...membershipPayload(member), user: userPayload(member) };
}

export function applicationPayload({ bot, options }: World): object {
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
    integration_types_config: { 0: {}, 1: {} },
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
  const colors = { primary_color: 0, secondary_color: null, tertiary_color: null };
  const permissions = String(MEMBER_PERMISSIONS);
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
    roles: [{ id: guild.id, name: '@everyone', permissions, position: 0, flags: 0, color: 0, colors }],
    members: [memberPayload(world.bot)],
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

export function messagePayload(world: World, message: Message): object {
  const { channel, files, origin } = message;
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
    ...(origin && originPayload(world, channel, origin)),
  };
}

/** Without Message Content, other people's messages come back blank, with no error. */
export function readablePayload(world: World, message: Message, messageContent: boolean): object {
  const exempt =
    message.author === world.bot || !message.channel.guild || message.mentioned.includes(world.bot.id);
  if (messageContent || exempt) return messagePayload(world, message);
  return messagePayload(world, { ...message, content: '', embeds: [], components: [], files: [] });
}
