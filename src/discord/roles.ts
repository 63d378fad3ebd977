import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  type APIUser,
  PermissionFlagsBits as Can,
  RESTJSONErrorCodes as Code,
  Routes,
} from 'discord-api-types/v10';
import { codeOf } from '../fatal.js';
import type { Roles, Undelivered } from '../host/api/ports.js';
import { undeliveredBy } from './messages/message-sender.js';
import type { Api } from './rest/api.js';

const MODERATING =
  Can.Administrator |
  Can.KickMembers |
  Can.BanMembers |
  Can.ModerateMembers |
  Can.MuteMembers |
  Can.DeafenMembers |
  Can.MoveMembers |
  Can.ManageGuild |
  Can.ManageChannels |
  Can.ManageRoles |
  Can.ManageMessages |
  Can.ManageThreads |
  Can.ManageNicknames |
  Can.ManageWebhooks |
  Can.ManageEvents |
  Can.ManageGuildExpressions |
  Can.PinMessages |
  Can.ViewAuditLog;

const failure = (error: unknown): Undelivered =>
  [Code.UnknownMember, Code.UnknownUser, Code.UnknownRole].includes(Number(codeOf(error)))
    ? 'gone'
    : undeliveredBy(error);

export function makeRoles(api: Api): Roles {
  const rolesOf = async (guildId: string, memberId: string): Promise<string[]> =>
    ((await api.bot.get(Routes.guildMember(guildId, memberId))) as APIGuildMember).roles;

  async function read(guildId: string): ReturnType<Roles['read']> {
    const guild = (await api.bot.get(Routes.guild(guildId))) as APIGuild;
    const channels = (await api.bot.get(Routes.guildChannels(guildId))) as {
      permission_overwrites?: APIOverwrite[];
    }[];
    const overwrites = channels.flatMap(({ permission_overwrites: all = [] }) => all);
    // A new role has Mention Everyone wherever all members do.
    const common = BigInt(guild.roles.find(({ id }) => id === guildId)?.permissions ?? 0);
    const moderating = MODERATING | (Can.MentionEveryone & ~common);
    return {
      ownerId: guild.owner_id,
      botRoles: await rolesOf(guildId, ((await api.bot.get(Routes.user())) as APIUser).id),
      roles: guild.roles.map(({ id, position, managed, permissions }) => ({
        id,
        position,
        isEveryone: id === guildId,
        isManaged: managed,
        managesRoles: (BigInt(permissions) & (Can.ManageRoles | Can.Administrator)) !== 0n,
        moderates: [permissions, ...overwrites.filter((it) => it.id === id).map(({ allow }) => allow)].some(
          (bits) => (BigInt(bits) & moderating) !== 0n,
        ),
      })),
    };
  }

  return {
    read: (guildId) => read(guildId).catch(failure),
    of: (guildId, memberId) => rolesOf(guildId, memberId).catch(failure),
    set: (guildId, memberId, roleId, has) =>
      api.bot[has ? 'put' : 'delete'](Routes.guildMemberRole(guildId, memberId, roleId)).then(
        () => undefined,
        failure,
      ),
  };
}
