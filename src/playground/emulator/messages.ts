import { MessageFlags as Flags, PermissionFlagsBits } from 'discord-api-types/v10';
import { checkFlags, checkMessage, type MessageBody } from './checks/message.js';
import { displayedText, referencedFiles } from './components.js';
import { refuse, refuseField } from './errors.js';
import { type Parts, resolveFiles } from './files.js';
import type { Channel, Member, Message } from './model.js';
import { appPermissions, has } from './permissions.js';
import type { World } from './world.js';

type Allowed = NonNullable<MessageBody['allowed_mentions']>;

const TOKEN_ROUTE_MENTIONS: Allowed = { parse: ['users'] };
export const CHANNEL_ROUTE_MENTIONS: Allowed = { parse: ['users', 'roles', 'everyone'] };

/** Member ids, `&` and a role id, and `everyone`, each once. */
export function parseMentions(text: string, allowed: Allowed, mayPingEveryone: boolean): string[] {
  const found = new Set<string>();
  for (const [, sigil, id] of text.matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)) {
    if (id === undefined) {
      if (mayPingEveryone && allowed.parse?.includes('everyone')) found.add('everyone');
      continue;
    }
    const kind = sigil === '&' ? 'roles' : 'users';
    if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id))
      found.add(sigil === '&' ? `&${id}` : id);
  }
  return [...found];
}

const EDITABLE_FLAGS = Flags.SuppressEmbeds | Flags.IsComponentsV2;

/** What the bot asks a message to hold, and by which kind of route. */
export interface Draft {
  readonly body: MessageBody;
  readonly parts: Parts;
  readonly via: 'token' | 'channel';
}

export function blankMessage(world: World, channel: Channel, author: Member): Message {
  if (!world.channels.has(channel.id)) refuse(10003);
  const empty = { content: '', embeds: [], components: [], files: [], pinged: [], mentioned: [], flags: 0 };
  return { id: world.nextId(), channel, author, createdAt: world.now(), ...empty };
}

/** The server's own restrictions. AutoMod reads only what the channel would see. */
function checkServerRules(
  { channel: { guild }, content, embeds, components, visibleTo }: Message,
  parts: Parts,
): void {
  if (guild?.uploadError && parts.size > 0) refuse(guild.uploadError);
  if (!guild?.blockedWords.length || visibleTo !== undefined) return;
  const embedded = embeds.flatMap(({ title, description, footer, author, fields = [] }) => [
    title,
    description,
    footer?.text,
    author?.name,
    ...fields.flatMap(({ name, value }) => [name, value]),
  ]);
  const shown = [content, ...embedded, ...displayedText(components)].join('\n').toLowerCase();
  if (guild.blockedWords.some((word) => shown.includes(word.toLowerCase()))) refuse(200000);
}

function compose(world: World, base: Message, { body, parts, via }: Draft): Message {
  const content = body.content === undefined ? base.content : (body.content?.trim() ?? '');
  const embeds = body.embeds === undefined ? base.embeds : (body.embeds ?? []);
  const components = body.components === undefined ? base.components : (body.components ?? []);
  const files = resolveFiles(world, base.files, body.attachments, parts);
  const flags = (base.flags | (body.flags ?? 0)) & ~Flags.Loading;
  const layout = flags & Flags.IsComponentsV2 ? components : [];
  const dangling = referencedFiles([body.embeds, layout]).find(
    (name) => !files.some((it) => it.name === name),
  );
  if (dangling) refuseField(['attachments'], `attachment://${dangling} is not attached`);
  const mayPingEveryone = has(appPermissions(base.channel), PermissionFlagsBits.MentionEveryone);
  const mentioned = parseMentions(
    [content, ...displayedText(layout)].join('\n'),
    body.allowed_mentions ?? (via === 'token' ? TOKEN_ROUTE_MENTIONS : CHANNEL_ROUTE_MENTIONS),
    mayPingEveryone,
  ).filter((id) => mayPingEveryone || world.roles.get(id.replace('&', ''))?.mentionable !== false);
  const message = { ...base, content, embeds, components, files, flags, mentioned };
  checkMessage(message);
  checkServerRules(message, parts);
  return message;
}

export function sendMessage(world: World, blank: Message, draft: Draft): Message {
  const ephemeral = draft.via === 'token' ? Flags.Ephemeral : 0;
  checkFlags(draft.body.flags ?? 0, EDITABLE_FLAGS | Flags.SuppressNotifications | ephemeral);
  const message = compose(world, blank, draft);
  if (message.visibleTo === undefined) {
    if (message.channel.locked) refuse(160005);
    message.channel.archived = false;
  }
  return saveMessage(world, { ...message, pinged: message.mentioned });
}

export function editMessage(world: World, old: Message, draft: Draft): Message {
  if (old.channel.archived && old.visibleTo === undefined) refuse(50083);
  checkFlags(draft.body.flags ?? 0, EDITABLE_FLAGS | old.flags);
  const message = compose(world, old, draft);
  return saveMessage(world, old.flags & Flags.Loading ? message : { ...message, editedAt: world.now() });
}

export function saveMessage(world: World, message: Message): Message {
  const previous = world.messages.get(message.id);
  for (const file of previous?.files ?? []) world.files.delete(file.id);
  for (const file of message.files) world.files.set(file.id, file);
  world.messages.delete(message.id);
  world.messages.set(message.id, message);
  world.timelines.get(message.channel.id)?.add(message.id);
  if (world.messages.size > world.capacity) {
    const [stalest] = world.messages.values();
    if (stalest) deleteMessage(world, stalest.id);
  }
  world.events.emit('message', message, previous);
  return message;
}

export function deleteMessage(world: World, id: string): void {
  const message = world.messages.get(id);
  if (!message) return;
  for (const file of message.files) world.files.delete(file.id);
  world.messages.delete(id);
  world.timelines.get(message.channel.id)?.delete(id);
  world.events.emit('delete', message);
}

export function timeline(world: World, channel: Channel): Message[] {
  return [...(world.timelines.get(channel.id) ?? [])].flatMap((id) => world.messages.get(id) ?? []);
}
