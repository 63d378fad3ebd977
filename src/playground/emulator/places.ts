import { ChannelType, GatewayIntentBits as Intent } from 'discord-api-types/v10';
import type { Gateway } from './gateway.js';
import { deleteMessage, timeline } from './messages.js';
import type { Channel, Guild, Member, Message, Role } from './model.js';
import { channelPayload, guildPayload, memberPayload, readablePayload } from './payloads.js';
import { BOT_PERMISSIONS, isThread, isUserInstall, MEMBER_PERMISSIONS } from './permissions.js';
import type { World } from './world.js';

/** The guilds, channels and members. Their records are live: change a field and Discord follows. */
export interface Places {
  /** Successive guilds fall on successive shards. */
  addGuild(guild?: Partial<Omit<Guild, 'unavailable'>>): Guild;
  /** Removes the bot from it, or with `unavailable` starts an outage. */
  removeGuild(id: string, how?: { readonly unavailable?: boolean }): void;
  /** Undoes `removeGuild`. */
  restoreGuild(id: string): void;
  addChannel(channel?: Partial<Channel>): Channel;
  deleteChannel(channel: Channel): void;
  addRole(role: Partial<Role> & Pick<Role, 'guild' | 'name'>): Role;
  /** A member of every guild. */
  addMember(member: Partial<Member> & { readonly name: string }): Member;
}

export function saveChannel(world: World, channel: Channel): Channel {
  world.channels.set(channel.id, channel);
  world.timelines.set(channel.id, new Set());
  world.events.emit('channel', channel);
  return channel;
}

export function makePlaces(world: World, gateway: Gateway): Places {
  function announce(name: string, guild: Guild | undefined, data: () => unknown): void {
    if (guild?.installed) gateway.dispatch({ name, guildId: guild.id, intent: Intent.Guilds, data });
  }
  function announceChannel(change: 'CREATE' | 'DELETE', channel: Channel): void {
    announce(`${isThread(channel) ? 'THREAD' : 'CHANNEL'}_${change}`, channel.guild, () =>
      channelPayload(world, channel),
    );
  }
  world.events.on('channel', (channel) => announceChannel('CREATE', channel));
  function guildOf(id: string): Guild {
    const guild = world.guilds.get(id);
    if (!guild) throw new Error(`There is no guild ${id}`);
    return guild;
  }
  return {
    addGuild({
      id = world.stableId.guild(),
      name = 'Server',
      locale = 'en-US',
      installed = true,
      blockedWords = [],
      uploadError,
    } = {}) {
      const guild = { id, name, locale, installed, blockedWords, uploadError, unavailable: false };
      world.guilds.set(id, guild);
      announce('GUILD_CREATE', guild, () => guildPayload(world, guild));
      return guild;
    },
    removeGuild(id, { unavailable = false } = {}) {
      const guild = guildOf(id);
      announce('GUILD_DELETE', guild, () => (unavailable ? { id, unavailable } : { id }));
      Object.assign(guild, unavailable ? { unavailable } : { installed: false });
    },
    restoreGuild(id) {
      const guild = Object.assign(guildOf(id), { installed: true, unavailable: false });
      announce('GUILD_CREATE', guild, () => guildPayload(world, guild));
    },
    addChannel({ id = world.stableId.channel(), guild, parent, name = 'general', ...rest } = {}) {
      const { archived = false, locked = false, botPermissions = BOT_PERMISSIONS } = rest;
      const type = rest.type ?? (guild ? ChannelType.GuildText : ChannelType.DM);
      const channel = { id, guild, parent, name, type, botPermissions, archived, locked };
      return saveChannel(world, channel);
    },
    deleteChannel(channel) {
      if (!world.channels.delete(channel.id)) return;
      for (const { id } of timeline(world, channel)) deleteMessage(world, id);
      world.timelines.delete(channel.id);
      announceChannel('DELETE', channel);
    },
    addRole({
      id = world.stableId.role(),
      guild,
      name,
      mentionable = true,
      position = 1,
      permissions = 0n,
      managed = false,
    }) {
      const role = { id, guild, name, mentionable, position, permissions, managed, allowedIn: new Map() };
      world.roles.set(id, role);
      return role;
    },
    addMember({
      id = world.stableId.member(),
      name,
      locale = 'en-US',
      bot = false,
      permissions = MEMBER_PERMISSIONS,
      roles = [],
    }) {
      const member = { id, name, locale, bot, permissions, roles };
      world.members.set(id, member);
      return member;
    },
  };
}

/** Sends message events to the bots that asked for them. */
export function relayMessages(world: World, gateway: Gateway): void {
  function relay(name: string, { channel, visibleTo }: Message, data: (intents: number) => object): void {
    if (visibleTo !== undefined || isUserInstall(channel)) return;
    const intent = channel.guild ? Intent.GuildMessages : Intent.DirectMessages;
    gateway.dispatch({ name, guildId: channel.guild?.id, intent, data });
  }
  world.events.on('message', (message, previous) => {
    relay(previous ? 'MESSAGE_UPDATE' : 'MESSAGE_CREATE', message, (intents) => ({
      ...readablePayload(world, message, (intents & Intent.MessageContent) !== 0),
      ...(message.channel.guild && { member: memberPayload(message.author, message.channel.guild) }),
    }));
  });
  world.events.on('delete', (message) => {
    const { id, channel } = message;
    relay('MESSAGE_DELETE', message, () => ({ id, channel_id: channel.id, guild_id: channel.guild?.id }));
  });
}
