import { type APIApplicationCommand, ApplicationCommandType } from 'discord-api-types/v10';
import { z } from 'zod';
import { type CommandBody, parseCommands } from '../checks/commands.js';
import { distinct, parse, text } from '../checks/parse.js';
import { refuse } from '../errors.js';
import { gatewayUrl } from '../gateway.js';
import { applicationPayload, guildPayload, memberPayload, userPayload } from '../payloads.js';
import type { World } from '../world.js';
import { type Call, checkBody, type Route, route } from './route.js';

function scopeOf(world: World, { params: { app, guild } }: Call): string {
  if (app !== world.bot.id || (guild && !world.guilds.get(guild)?.installed)) refuse(50001);
  return guild ?? '';
}

function rewrite<T>(value: T, drop: (key: string, inner: unknown) => boolean): T {
  return JSON.parse(JSON.stringify(value, (key, inner) => (drop(key, inner) ? undefined : inner)));
}

/** Discord does not echo an option's defaults, so a bot that compares must allow for that. */
function isDefault(key: string, value: unknown): boolean {
  if (key === 'required' || key === 'autocomplete') return !value;
  return (key === 'options' || key === 'choices') && !(Array.isArray(value) && value.length > 0);
}

/** Discord may normalise the whitespace of descriptions, so the emulator always does. */
function normalize(body: CommandBody): CommandBody {
  const tidy = (text: unknown): unknown =>
    typeof text === 'string' ? text.replace(/\s+/g, ' ').trim() : text;
  return JSON.parse(JSON.stringify(body), (key, value) => {
    if (key === 'description') return tidy(value);
    if (key !== 'description_localizations' || !value) return value;
    return Object.fromEntries(Object.entries(value).map(([locale, text]) => [locale, tidy(text)]));
  });
}

function register(world: World, scope: string, body: CommandBody): APIApplicationCommand {
  const old = world.commands.get(scope)?.find(({ type, name }) => type === body.type && name === body.name);
  const {
    integration_types,
    contexts,
    default_member_permissions: permissions,
    ...rest
  } = rewrite(normalize(body), isDefault);
  const global = {
    dm_permission: true,
    contexts: contexts ?? null,
    integration_types: integration_types ?? [0],
  };
  return {
    name_localizations: null,
    description_localizations: null,
    nsfw: false,
    ...(scope ? { guild_id: scope } : global),
    ...rest,
    id: old?.id ?? world.nextId(),
    application_id: world.bot.id,
    version: world.nextId(),
    description: body.description ?? '',
    default_member_permissions: permissions?.toString() ?? null,
  } as APIApplicationCommand;
}

export function addEntryPoint(world: World): void {
  const launch = parseCommands([{ type: 4, name: 'launch', description: 'Launch an activity', handler: 2 }]);
  world.commands.set(
    '',
    launch.map((body) => register(world, '', body)),
  );
}

const hasEntryPoint = (commands: readonly APIApplicationCommand[] = []): boolean =>
  commands.some(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);

function listCommands(world: World, call: Call): object {
  const commands = world.commands.get(scopeOf(world, call)) ?? [];
  if (call.query.get('with_localizations') === 'true') return commands;
  return rewrite(commands, (key) => key.endsWith('_localizations'));
}

function overwriteCommands(world: World, call: Call): object {
  const scope = scopeOf(world, call);
  checkBody(world, 'BulkOverwriteCommands', call.body);
  const commands = parseCommands(call.body).map((body) => register(world, scope, body));
  if (hasEntryPoint(world.commands.get(scope)) && !hasEntryPoint(commands)) refuse(50240);
  world.commands.set(scope, commands);
  world.events.emit('commands', scope || undefined);
  return commands;
}

/** One of the same name and type is overwritten, and keeps its id. */
function createCommand(world: World, call: Call): object {
  const scope = scopeOf(world, call);
  checkBody(world, 'BulkOverwriteCommands', [call.body]);
  const made = parseCommands([call.body]).map((body) => register(world, scope, body));
  const others = (world.commands.get(scope) ?? []).filter(({ id }) => id !== made[0]?.id);
  if (others.filter(({ type }) => type === ApplicationCommandType.ChatInput).length >= 100) refuse(30032);
  world.commands.set(scope, [...others, ...made]);
  world.events.emit('commands', scope || undefined);
  return { ...made[0] };
}

function deleteCommand(world: World, call: Call): undefined {
  const scope = scopeOf(world, call);
  const commands = world.commands.get(scope) ?? [];
  const kept = commands.filter(({ id }) => id !== call.params.command);
  if (kept.length === commands.length) refuse(10063);
  world.commands.set(scope, kept);
  world.events.emit('commands', scope || undefined);
}

function listGuilds(world: World, { query }: Call): object {
  const after = Number(query.get('after'));
  return [...world.guilds.values()]
    .filter(({ id, installed }) => installed && Number(id) > after)
    .slice(0, Number(query.get('limit') ?? 200))
    .map(({ id, name }) => ({ id, name, icon: null, owner: false, features: [] }));
}

const installWith = (scopes: readonly string[], permissions: RegExp): z.ZodType<object> =>
  z.strictObject({
    scopes: z.array(z.enum(scopes)).min(1).refine(distinct),
    permissions: z.string().regex(permissions),
  });

const guildInstall = installWith(['applications.commands', 'bot'], /^\d+$/);
const userInstall = installWith(['applications.commands'], /^0$/);

/** The links to the terms and the privacy policy can be set only in the portal. */
const applicationEdit = z
  .strictObject({
    description: text(0, 400),
    install_params: guildInstall,
    integration_types_config: z
      .strictObject({
        0: z.strictObject({ oauth2_install_params: guildInstall.optional() }),
        1: z.strictObject({ oauth2_install_params: userInstall.optional() }),
      })
      .partial(),
  })
  .partial();

/** A field that is sent replaces the old one whole, so an install type that is left out is turned off. */
function editApplication(world: World, { body }: Call): object {
  Object.assign(world.application, parse(applicationEdit, body));
  return applicationPayload(world);
}

export const applicationRoutes: readonly Route[] = [
  route('commands-get', 'GET /applications/:app(/guilds/:guild)?/commands', listCommands),
  route('commands-put', 'PUT /applications/:app(/guilds/:guild)?/commands', overwriteCommands),
  route('command-create', 'POST /applications/:app(/guilds/:guild)?/commands', createCommand),
  route('command-delete', 'DELETE /applications/:app(/guilds/:guild)?/commands/:command', deleteCommand),
  route('lookup', 'GET (/oauth2)?/applications/@me', applicationPayload),
  route('lookup', 'PATCH /applications/@me', editApplication),
  route('gateway', 'GET /gateway', (world) => ({ url: gatewayUrl(world) })),
  route('lookup', 'GET /gateway/bot', (world) => ({
    url: gatewayUrl(world),
    shards: world.options.shards ?? 1,
    session_start_limit: {
      total: 1000,
      remaining: world.identifies.left,
      reset_after: 86_400_000,
      max_concurrency: 16,
    },
  })),
  route('lookup', 'GET /users/@me/guilds', listGuilds),
  route('lookup', 'GET /users/@me', (world) => userPayload(world.bot)),
  route('lookup', 'GET /users/:user', (world, { params }) =>
    userPayload(world.members.get(params.user ?? '') ?? refuse(10013)),
  ),
  route('lookup', 'GET /guilds/:guild(/members/:user)?', (world, { params }) => {
    const guild = world.guilds.get(params.guild ?? '');
    if (!guild?.installed) refuse(10004);
    return params.user
      ? memberPayload(world.members.get(params.user) ?? refuse(10013), guild)
      : guildPayload(world, guild);
  }),
];
