import {
  type APIInteraction,
  type APIMessage,
  type APIUser,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits as Permission,
} from 'discord-api-types/v10';
import { languageOf } from '../../core/language.js';
import type { Caller, Place } from '../../kit/interaction.js';
import { ignoresDoubleTap } from '../render/custom-id.js';

export const channelIdOf = (interaction: APIInteraction): string => interaction.channel?.id ?? '';

export const clickedMessage = (interaction: APIInteraction): APIMessage | undefined => interaction.message;

/** A message's text, with that of any message that it forwards. */
export const textOf = (message: APIMessage | undefined): string =>
  [message?.content, ...(message?.message_snapshots ?? []).map((snapshot) => snapshot.message.content)]
    .filter(Boolean)
    .join('\n\n');

export const isPrivate = ({ flags = 0 }: { readonly flags?: number }): boolean =>
  (flags & MessageFlags.Ephemeral) !== 0;

/** False where only a member's own install brings Parlor: it can answer there, and do nothing else. */
export function isBotPresent({ authorizing_integration_owners: owners, context }: APIInteraction): boolean {
  if (context === InteractionContextType.BotDM) return true;
  return (
    ApplicationIntegrationType.GuildInstall in owners || !(ApplicationIntegrationType.UserInstall in owners)
  );
}

/** Outside a server Discord may send no permissions, since nothing there is forbidden. */
function grants(permissions: string | undefined, needed: bigint): boolean {
  if (permissions === undefined) return true;
  const bits = BigInt(permissions);
  return (bits & needed) === needed || (bits & Permission.Administrator) !== 0n;
}

export const displayName = (user: APIUser, nick: string | null | undefined): string =>
  nick ?? user.global_name ?? user.username;

const READ_HISTORY = Permission.ViewChannel | Permission.ReadMessageHistory;

export function callerOf(interaction: APIInteraction): Caller | undefined {
  const { member } = interaction;
  const user = member?.user ?? interaction.user;
  if (!user) return undefined;
  const manages = (needed: bigint): boolean => grants(member?.permissions ?? '0', needed);
  return {
    id: user.id,
    name: displayName(user, member?.nick),
    language: languageOf('locale' in interaction ? interaction.locale : undefined),
    roles: member?.roles ?? [],
    can: {
      manageServer: manages(Permission.ManageGuild),
      manageMessages: manages(Permission.ManageMessages),
      readHistory: grants(member?.permissions, READ_HISTORY),
    },
  };
}

const threadParentOf = ({ channel }: APIInteraction): string | null =>
  channel && 'thread_metadata' in channel ? (channel.parent_id ?? null) : null;

const permissionToPost = (interaction: APIInteraction): bigint =>
  threadParentOf(interaction) === null ? Permission.SendMessages : Permission.SendMessagesInThreads;

const SHOW_BOARDS = Permission.ViewChannel | Permission.EmbedLinks;
const USE_THREADS = SHOW_BOARDS | Permission.CreatePublicThreads | Permission.SendMessagesInThreads;

/** A private thread takes posts only from its members and from those who manage threads, whoever used a command there. */
function permissionToEnter({ channel, application_id: botId }: APIInteraction): bigint {
  const isClosed = channel?.type === ChannelType.PrivateThread && channel.member?.user_id !== botId;
  return isClosed ? Permission.ManageThreads : 0n;
}

function isShared(interaction: APIInteraction): boolean {
  if (interaction.guild_id === undefined)
    return interaction.context === InteractionContextType.PrivateChannel;
  if (isBotPresent(interaction)) return true;
  return grants(interaction.member?.permissions, Permission.UseExternalApps | permissionToPost(interaction));
}

export function placeOf(interaction: APIInteraction, caller: Caller): Place {
  const { guild_id: guildId = null, guild_locale: locale, app_permissions: permissions } = interaction;
  const botMay = (needed: bigint): boolean =>
    isBotPresent(interaction) && (guildId === null || grants(permissions, needed));
  return {
    guildId,
    threadOf: threadParentOf(interaction),
    channelId: channelIdOf(interaction),
    language: guildId === null ? caller.language : languageOf(locale),
    shared: isShared(interaction),
    botCan: {
      attach: grants(permissions, Permission.AttachFiles),
      readHistory: botMay(READ_HISTORY),
      post: botMay(SHOW_BOARDS | permissionToPost(interaction) | permissionToEnter(interaction)),
      startThread: interaction.channel?.type === ChannelType.GuildText && botMay(USE_THREADS),
    },
  };
}

const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

const createdAt = (id: string): number => Number(BigInt(id) >> 22n) + DISCORD_EPOCH;

/** An interaction that is any older on arrival is void, so a longer time only means that the clocks differ. */
const LONGEST_WAY_MS = 3000;

/** When the member acted, for an interaction that arrives `now`. */
export const actedAt = ({ id }: APIInteraction, now: number): number =>
  Math.min(now, Math.max(createdAt(id), now - LONGEST_WAY_MS));

/** Less than it takes to read a question and answer it. */
export const DOUBLE_TAP_MS = 600;

/** Whether a click landed on a guarded button that had only just appeared under the finger. Both times are Discord's. */
export function isDoubleTap(interaction: APIInteraction): boolean {
  if (interaction.type !== InteractionType.MessageComponent || !ignoresDoubleTap(interaction.data.custom_id))
    return false;
  const { edited_timestamp: edited, timestamp } = interaction.message;
  return createdAt(interaction.id) - Date.parse(edited ?? timestamp) < DOUBLE_TAP_MS;
}
