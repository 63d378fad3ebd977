// The champion's role, which moves to each night's winner. Discord checks nothing about who asked the bot to give a
// role, so Parlor does: when a manager sets it, and of the role again each time.
import { z } from 'zod';
import type { EventRules } from '../../core/events/rules.js';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import type { Field } from '../../core/screen.js';
import { commandLink, joined, roleName } from '../../core/text.js';
import { defineCommand, defineJobRunner, type JobRunner } from '../../host/api/command.js';
import type { Call, Host } from '../../host/api/host.js';
import type { ServerRoles } from '../../host/api/ports.js';
import { Busy } from '../../host/runtime/limits.js';
import { serverOf } from '../../kit/interaction.js';
import type { Database } from '../../store/db/schema.js';
import { scheduleJobs } from '../../store/due-jobs.js';
import { readEvent } from '../../store/events/events.js';
import {
  addChampion,
  type Champion,
  championsWhere,
  deleteChampion,
  noteRoleProblem,
  type RoleProblem,
  readChampionRole,
  saveChampionRole,
} from '../../store/nights.js';
import { championsOf, type NightState } from './rules.js';

const say = phrases('night');

const COMMAND = 'parlor champion';
const JOB = 'champion-role';
/** Each takes five requests or more. */
const CROWNINGS_PER_SECOND = 2;
/** More who share the first place are no champions. */
const MOST_CHAMPIONS = 5;

/** Whether the holder of these roles could give that one in Discord. */
function canGive({ roles }: ServerRoles, held: readonly string[], roleId: string): boolean {
  const own = roles.filter(({ id, isEveryone }) => isEveryone || held.includes(id));
  const position = roles.find(({ id }) => id === roleId)?.position ?? 0;
  return own.some((role) => role.managesRoles) && own.some((role) => role.position > position);
}

function problemWith(server: ServerRoles, roleId: string): RoleProblem | null {
  const role = server.roles.find(({ id }) => id === roleId);
  if (!role) return 'gone';
  if (role.isEveryone || role.isManaged) return 'managed';
  if (role.moderates) return 'moderates';
  return canGive(server, server.botRoles, roleId) ? null : 'outOfReach';
}

function answered<T>(answer: T | 'away'): T {
  if (answer === 'away') throw new Busy();
  return answer;
}

/** Takes the role back. A holder whom Discord will not let go of stays noted, for the next time. */
async function uncrown({ db, channels }: Host, holder: Champion): Promise<void> {
  const failure = answered(
    await channels.roles.set(holder.guild_id, holder.member_id, holder.role_id, false),
  );
  if (failure !== 'refused') await deleteChampion(db, holder);
}

/** Moves the role to the winners. One who has it from somebody else is not noted, and so never loses it. */
async function crown(host: Host, guildId: string, winners: readonly string[]): Promise<void> {
  const {
    db,
    channels: { roles },
  } = host;
  const roleId = (await readChampionRole(db, guildId))?.role_id;
  const holders = await championsWhere(db, { guild_id: guildId });
  for (const holder of holders) {
    if (holder.role_id !== roleId || (winners.length > 0 && !winners.includes(holder.member_id)))
      await uncrown(host, holder);
  }
  if (roleId === undefined || winners.length === 0) return;
  const server = answered(await roles.read(guildId));
  let problem = typeof server === 'string' ? 'outOfReach' : problemWith(server, roleId);
  for (const memberId of problem ? [] : winners) {
    const held = answered(await roles.of(guildId, memberId));
    if (typeof held === 'string' || held.includes(roleId)) continue;
    // Noted first, so that a kill leaves nobody with a role that is never taken back.
    const holder = { guild_id: guildId, member_id: memberId, role_id: roleId };
    await addChampion(db, holder);
    const failure = answered(await roles.set(guildId, memberId, roleId, true));
    if (failure) await deleteChampion(db, holder);
    if (failure === 'refused') problem = 'outOfReach';
  }
  await noteRoleProblem(db, guildId, roleId, problem);
}

/** With no night, the job only takes back a role that is no longer the champion's. A later night replaces an earlier. */
export async function scheduleCrowning(
  db: Database,
  guildId: string,
  nightId: string | null,
  now: number,
): Promise<void> {
  if (nightId !== null && !(await readChampionRole(db, guildId))) return;
  const id = nightId === null ? `${guildId} changed` : guildId;
  await scheduleJobs(db, [{ name: JOB, id, guildId, dueAt: now, data: [guildId, nightId] }]);
}

export const crowningJob = (rules: EventRules<NightState>): JobRunner =>
  defineJobRunner({
    name: JOB,
    data: z.tuple([z.string(), z.string().nullable()]),
    perSecond: CROWNINGS_PER_SECOND,
    async run([guildId, nightId], host) {
      const night = nightId === null ? undefined : await readEvent(host.db, rules, nightId);
      const winners = night ? championsOf(night.state) : [];
      await crown(host, guildId, winners.length > MOST_CHAMPIONS ? [] : winners);
    },
  });

/** Once a member's rows are gone, nothing would take the role back. Their deletion does not depend on Discord. */
export async function forgetChampion({ db, channels }: Host, { id }: Member): Promise<void> {
  for (const holder of await championsWhere(db, { member_id: id }))
    await channels.roles.set(holder.guild_id, id, holder.role_id, false);
}

export async function championFields(call: Call): Promise<Field[]> {
  const chosen = await readChampionRole(call.host.db, serverOf(call));
  if (!chosen) return [];
  const role = roleName(chosen.role_id);
  const problem = chosen.problem ? [joined(['⚠️', say(`role.problem.${chosen.problem}`, { role })])] : [];
  return [{ name: say('role.name'), value: joined([say('role.on', { role }), ...problem], '\n') }];
}

export const championCommand = defineCommand({
  name: COMMAND,
  phraseFile: 'night',
  needs: 'manageServer',
  options: { role: { type: 'role' }, off: { type: 'boolean' } },
  examples: ['off:true'],
  isPrivate: () => true,
  async run({ role: roleId, off }, call): Promise<void> {
    const { host, member, reply } = call;
    const guildId = serverOf(call);
    if (roleId !== undefined && off)
      return reply.tell(phrases('session')('refuse.eitherOr', { one: 'role', other: 'off' }));
    if (roleId !== undefined) {
      const server = answered(await host.channels.roles.read(guildId));
      const role = roleName(roleId);
      if (typeof server === 'string') return reply.tell(say('role.problem.outOfReach', { role }));
      if (server.ownerId !== member.id && !canGive(server, member.roles, roleId))
        return reply.tell(say('role.notYours', { role }));
      const problem = problemWith(server, roleId);
      if (problem) return reply.tell(say(`role.problem.${problem}`, { role }));
    }
    if (roleId !== undefined || off)
      await host.db.transaction().execute(async (transaction) => {
        await saveChampionRole(transaction, guildId, roleId ?? null);
        await scheduleCrowning(transaction, guildId, null, host.clock.now());
      });
    const fields = await championFields(call);
    await reply.post(
      fields.length > 0 ? { fields } : { content: say('role.off', { command: commandLink(COMMAND) }) },
      'private',
    );
  },
});
