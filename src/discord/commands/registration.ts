import { isDeepStrictEqual } from 'node:util';
import type { REST } from 'discord.js';
import {
  type APIApplicationCommand,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  OAuth2Scopes,
  PermissionFlagsBits as Permission,
  RESTJSONErrorCodes,
  Routes,
} from 'discord-api-types/v10';
import { isRefusal } from '../rest/error-codes.js';
import type { Definition } from './definitions.js';

/** Where commands are registered: everywhere, or in one server. */
export interface Scope {
  readonly applicationId: string;
  readonly guildId: string | undefined;
}

export const routeOf = ({ applicationId, guildId }: Scope): `/${string}` =>
  guildId === undefined
    ? Routes.applicationCommands(applicationId)
    : Routes.applicationGuildCommands(applicationId, guildId);

const OURS = [
  'type',
  'name',
  'description',
  'description_localizations',
  'options',
  'required',
  'autocomplete',
  'choices',
  'value',
  'min_value',
  'max_value',
  'min_length',
  'max_length',
  'channel_types',
  'default_member_permissions',
];
const GLOBAL_ONLY = ['contexts', 'integration_types'];

const isDefault = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === false ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** Discord may normalise the whitespace of a description or its translations, such as French's no-break spaces. */
function withPlainSpaces(text: string | Readonly<Record<string, string>>): unknown {
  if (typeof text === 'string') return text.replace(/\s+/g, ' ').trim();
  return Object.fromEntries(Object.entries(text).map(([locale, each]) => [locale, withPlainSpaces(each)]));
}

/** Only the fields that we set, less those at their defaults: Discord adds some and leaves out others. */
function comparableFields(part: object, fields: readonly string[]): object {
  const entries = Object.entries(part).filter(
    ([field, value]) => fields.includes(field) && !isDefault(value),
  );
  const kept = entries.map(([field, value]) => {
    if (field === 'options' || field === 'choices')
      return [field, value.map((inner: object) => comparableFields(inner, fields))];
    return [field, field.startsWith('description') ? withPlainSpaces(value) : value];
  });
  return Object.fromEntries(kept);
}

/** A command's type, name and descriptions, the same from Discord's copy as from ours. */
export function descriptionOf(command: APIApplicationCommand | Definition): string {
  const {
    type,
    name,
    description = '',
    description_localizations: others,
  } = command as APIApplicationCommand;
  const translations = Object.entries(others ?? {}).map(([locale, text]) => `${locale} ${text}`);
  return JSON.stringify([String(type), name, description, ...translations.sort()].map(withPlainSpaces));
}

/** An app with Activities has this command, which is not ours, and which no overwrite may drop. */
const isEntryPoint = ({ type }: APIApplicationCommand): boolean =>
  type === ApplicationCommandType.PrimaryEntryPoint;

export function isSame(
  theirs: readonly APIApplicationCommand[],
  ours: readonly Definition[],
  scope: Scope,
): boolean {
  const fields = scope.guildId === undefined ? [...OURS, ...GLOBAL_ONLY] : OURS;
  const comparableList = (commands: readonly { name: string }[]): object[] =>
    commands
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map((command) => comparableFields(command, fields));
  const registered = theirs.filter((command) => !isEntryPoint(command));
  return (
    registered.length === ours.length && isDeepStrictEqual(comparableList(registered), comparableList(ours))
  );
}

export const withoutUserInstall = (definition: Definition): Definition => ({
  ...definition,
  integration_types: [ApplicationIntegrationType.GuildInstall],
  contexts: definition.contexts?.filter((context) => context !== InteractionContextType.PrivateChannel),
});

/** Discord's answer to a command that allows User Install while that is off. */
export const isInvalid = (error: unknown): boolean =>
  isRefusal(error) && error.code === RESTJSONErrorCodes.InvalidFormBodyOrContentType;

export interface Registration {
  readonly commands: readonly APIApplicationCommand[];
  /** `serversOnly`: up to date, but without User Install, which is off in the developer portal. */
  readonly state: 'current' | 'serversOnly' | 'stale';
}

export async function readCommands(rest: REST, scope: Scope): Promise<APIApplicationCommand[]> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  return (await rest.get(routeOf(scope), { query })) as APIApplicationCommand[];
}

export async function readRegistration(
  rest: REST,
  scope: Scope,
  ours: readonly Definition[],
): Promise<Registration> {
  const commands = await readCommands(rest, scope);
  if (isSame(commands, ours, scope)) return { commands, state: 'current' };
  return { commands, state: isSame(commands, ours.map(withoutUserInstall), scope) ? 'serversOnly' : 'stale' };
}

/** Replaces every command in the scope, except an Entry Point. */
export async function register(rest: REST, scope: Scope, ours: readonly Definition[]): Promise<Registration> {
  const entryPoints = (await readCommands(rest, scope))
    .filter(isEntryPoint)
    .map(({ application_id, version, ...writable }) => writable);
  const put = async (definitions: readonly Definition[]): Promise<APIApplicationCommand[]> =>
    (await rest.put(routeOf(scope), { body: [...definitions, ...entryPoints] })) as APIApplicationCommand[];
  try {
    return { commands: await put(ours), state: 'current' };
  } catch (error) {
    if (!isInvalid(error)) throw error;
    return { commands: await put(ours.map(withoutUserInstall)), state: 'serversOnly' };
  }
}

/** What the bot needs for messages that answer no click, by the names that the developer portal gives them. */
export const PERMISSIONS: Readonly<Record<string, bigint>> = {
  'View Channels': Permission.ViewChannel,
  'Send Messages': Permission.SendMessages,
  'Create Public Threads': Permission.CreatePublicThreads,
  'Send Messages in Threads': Permission.SendMessagesInThreads,
  'Embed Links': Permission.EmbedLinks,
  'Attach Files': Permission.AttachFiles,
  'Read Message History': Permission.ReadMessageHistory,
};

export function inviteLink(applicationId: string): string {
  const scope = `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`;
  const permissions = String(Object.values(PERMISSIONS).reduce((all, bit) => all | bit));
  const query = new URLSearchParams({ client_id: applicationId, scope, permissions });
  return `https://discord.com/oauth2/authorize?${query}`;
}
