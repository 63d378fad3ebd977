import { EventEmitter } from 'node:events';
import { MessageFlags, PermissionFlagsBits } from 'discord-api-types/v10';
import { referencedFiles } from './emulator/components.js';
import {
  type Channel,
  type Emulator,
  type Interaction,
  MEMBER_PERMISSIONS,
  type Member,
  type Message,
  type Refusal,
  type Role,
} from './emulator/index.js';
import type { PageMessage, Scene, Update } from './protocol.js';

const MANAGER = MEMBER_PERMISSIONS | PermissionFlagsBits.ManageGuild | PermissionFlagsBits.ManageMessages;
/** The first is the moderator. Ids follow this order and are stored in the database, so only append. */
const NAMES = ['Alice', 'Bob', 'Carol', 'Dave', 'Erin', 'Frank', 'Grace', 'Hugo'];
/** How many members have the role Players. */
const WITH_ROLE = 4;

/** The one server that every tab shows. */
export interface Room {
  readonly discord: Emulator;
  /** The bot's threads are added as it starts them. */
  readonly channels: Channel[];
  readonly roles: readonly Role[];
  readonly members: readonly Member[];
  /** This run's interactions, by id. */
  readonly interactions: Map<string, Interaction>;
  /** Private messages that their member has dismissed. As on Discord, the bot is not told. */
  readonly dismissed: Set<string>;
  readonly updates: EventEmitter<{ update: [Update] }>;
  scene(): Scene;
  messages(): PageMessage[];
}

export function isPicture(contentType: string): boolean {
  return /^image\/(png|gif|jpeg|webp)$/.test(contentType);
}

function pageMessage(discord: Emulator, message: Message): PageMessage {
  const { id, content, embeds, components, createdAt, pinged, mentioned, visibleTo, origin } = message;
  // A public answer to a click on a private message has no source that its readers could be shown.
  const isSourceHidden = !visibleTo && discord.message(message.replyTo ?? '')?.visibleTo;
  const replyTo = isSourceHidden ? undefined : message.replyTo;
  const embedded = referencedFiles([embeds, components]);
  return {
    ...{ id, content, embeds, components, createdAt, pinged, mentioned, visibleTo, replyTo },
    channel: message.channel.id,
    author: message.author.id,
    loading: (message.flags & MessageFlags.Loading) !== 0,
    edited: message.editedAt !== undefined,
    used: origin?.command ? { member: origin.member.id, command: origin.command } : undefined,
    files: message.files.map(({ id, name, data, contentType, description }) => ({
      name,
      description,
      url: `/files/${id}/${encodeURIComponent(name)}`,
      size: data.length,
      picture: isPicture(contentType),
      embedded: embedded.includes(name),
    })),
  };
}

function refusalUpdate({ request, status, code, message }: Refusal): Update {
  const path = request.path.replace(/^(\/(?:interactions|webhooks)\/\d+)\/[^/]+/, '$1/…');
  const detail = `${message} (${request.method} ${path}: status ${status}, code ${code})`;
  return { kind: 'error', title: 'Discord would refuse a request from the bot', detail };
}

export function makeRoom(discord: Emulator): Room {
  const guild = discord.addGuild({ name: 'Parlor playground' });
  const channels = ['games', 'general'].map((name) => discord.addChannel({ guild, name }));
  const players = discord.addRole({ guild, name: 'Players' });
  const champion = discord.addRole({ guild, name: 'Champion' });
  // The moderator and the bot share it, so that a champion's role can be tried.
  const staff = discord.addRole({
    guild,
    name: 'Staff',
    position: 2,
    permissions: PermissionFlagsBits.ManageRoles,
  });
  const roles = [players, champion, staff];
  discord.bot.roles = [staff];
  const members = NAMES.map((name, at) =>
    discord.addMember({
      name,
      permissions: at === 0 ? MANAGER : MEMBER_PERMISSIONS,
      roles: [...(at < WITH_ROLE ? [players] : []), ...(at === 0 ? [staff] : [])],
    }),
  );
  const room: Room = {
    discord,
    channels,
    roles,
    members,
    interactions: new Map(),
    dismissed: new Set(),
    updates: new EventEmitter(),
    scene: () => ({
      guild: { id: guild.id, name: guild.name },
      channels: channels.map(({ id, name, parent }) => ({ id, name, parent: parent?.id })),
      roles: roles.map(({ id, name }) => ({ id, name })),
      members: [...members, discord.bot].map((it) => ({
        ...it,
        permissions: String(it.permissions),
        roles: it.roles.map(({ id }) => id),
      })),
      commands: [...discord.commands(), ...discord.commands(guild.id)],
      online: discord.connectedShards().length > 0,
    }),
    messages: () =>
      [
        ...new Set(
          channels.flatMap((channel) => members.flatMap((member) => discord.messages(channel, member))),
        ),
      ]
        .filter(({ id }) => !room.dismissed.has(id))
        .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)))
        .map((message) => pageMessage(discord, message)),
  };
  publishChanges(room);
  return room;
}

function publishChanges({ discord, channels, updates, dismissed, interactions, scene }: Room): void {
  const publish = (update: Update): boolean => updates.emit('update', update);

  // The bot is not told of a deleted message, and its database outlives the chat. It can learn that a board or a
  // thread is gone only by reaching for it, so that is not shown as an error.
  function isGone({ code, request: { path } }: Refusal): boolean {
    if (code === 50027) return ![...interactions.values()].some(({ token }) => path.includes(token));
    return code === 10003 || code === 10008;
  }

  discord.on('message', (message) => {
    if (!dismissed.has(message.id)) publish({ kind: 'message', message: pageMessage(discord, message) });
  });
  discord.on('delete', ({ id }) => publish({ kind: 'delete', id }));
  discord.on('refusal', (refusal) => isGone(refusal) || publish(refusalUpdate(refusal)));
  discord.on('channel', (thread) => channels.push(thread));
  for (const name of ['ready', 'resume', 'disconnect', 'commands', 'channel'] as const) {
    discord.on(name, () => publish({ kind: 'scene', scene: scene() }));
  }
}
