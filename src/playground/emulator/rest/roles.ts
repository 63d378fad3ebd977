import { PermissionFlagsBits as Can } from 'discord-api-types/v10';
import { refuse } from '../errors.js';
import type { Guild } from '../model.js';
import { channelPayload } from '../payloads.js';
import { has, isThread } from '../permissions.js';
import type { World } from '../world.js';
import { type Call, type Route, route } from './route.js';

function guildOf(world: World, { params }: Call): Guild {
  const guild = world.guilds.get(params.guild ?? '');
  return guild?.installed ? guild : refuse(10004);
}

/** The bot needs Manage Roles, and a role above the one that it gives or takes. */
function setRole(world: World, call: Call, holds: boolean): undefined {
  const guild = guildOf(world, call);
  const member = world.members.get(call.params.user ?? '') ?? refuse(10007);
  const role = world.roles.get(call.params.role ?? '');
  if (role?.guild !== guild) refuse(10011);
  const own = world.bot.roles.filter((it) => it.guild === guild);
  const may =
    own.some((it) => has(it.permissions, Can.ManageRoles)) && own.some((it) => it.position > role.position);
  if (!may || role.managed) refuse(50013);
  member.roles = [...member.roles.filter((it) => it !== role), ...(holds ? [role] : [])];
}

function listChannels(world: World, call: Call): object {
  const guild = guildOf(world, call);
  return [...world.channels.values()]
    .filter((channel) => channel.guild === guild && !isThread(channel))
    .map((channel) => ({
      ...channelPayload(world, channel),
      permission_overwrites: [...world.roles.values()].flatMap(({ id, allowedIn }) =>
        allowedIn.has(channel) ? { id, type: 0, allow: String(allowedIn.get(channel)), deny: '0' } : [],
      ),
    }));
}

const MEMBER_ROLE = '/guilds/:guild/members/:user/roles/:role';

export const roleRoutes: readonly Route[] = [
  route('role', `PUT ${MEMBER_ROLE}`, (world, call) => setRole(world, call, true)),
  route('role', `DELETE ${MEMBER_ROLE}`, (world, call) => setRole(world, call, false)),
  route('lookup', 'GET /guilds/:guild/channels', listChannels),
];
