import type { REST } from 'discord.js';
import {
  type APIApplication,
  type APIApplicationInstallParams,
  ApplicationCommandType,
  ApplicationFlags,
  ApplicationIntegrationType,
  OAuth2Scopes,
  PermissionFlagsBits,
  Routes,
} from 'discord-api-types/v10';
import { type Config, requireToken } from '../../config.js';
import { SECOND } from '../../core/time.js';
import { Fatal } from '../../fatal.js';
import type { Definition } from '../commands/definitions.js';
import {
  inviteLink,
  PERMISSIONS,
  type Registration,
  readRegistration,
  register,
} from '../commands/registration.js';
import { explainFailure } from '../gateway/startup-errors.js';
import { type LiveChannel, makeLiveChannel } from './live-check.js';

/** What an owner's commands do with Discord, over REST alone. A failure to check or register is a `Fatal`. */
export interface Admin {
  readonly name: string;
  readonly invite: string;
  readonly readsMessages: boolean;
  readonly hasEndpoint: boolean;
  /** What is wrong with the portal's Default Install Settings, if anything. */
  readonly installFault: string | undefined;
  /** What `changePortal` would change, a sentence each. */
  readonly portalChanges: readonly string[];
  /** How far this machine's clock is ahead of Discord's at least, or behind if negative. Unknown if no date came. */
  readonly clockAheadMs: number | undefined;
  changePortal(): Promise<unknown>;
  /** The names of the registered commands that registering these would remove. */
  commandsBesides(definitions: readonly Definition[]): Promise<string[]>;
  channel(id: string): LiveChannel;
  check(definitions: readonly Definition[]): Promise<Registration>;
  register(definitions: readonly Definition[]): Promise<Registration>;
}

/** Without this switch in the portal, Discord gives empty messages and no error. */
export const hasMessageContent = ({ flags }: APIApplication): boolean =>
  (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;

/** Set in the portal, an endpoint takes every interaction away from the gateway, with no error. */
export const hasEndpoint = (application: APIApplication): boolean =>
  Boolean(application.interactions_endpoint_url);

export const ENDPOINT_SET =
  "Discord sends every click elsewhere: empty the Interactions Endpoint URL on the developer portal's General Information page.";

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const DESCRIPTION = 'Games to play in chat. Type /help to start.';

const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

/** The Add App button on the bot's profile uses these settings, and not our invite link. */
const installOf = (application: APIApplication): APIApplicationInstallParams | undefined =>
  application.integration_types_config?.[GuildInstall]?.oauth2_install_params ?? application.install_params;

function lackingIn({ scopes, permissions }: APIApplicationInstallParams): string[] {
  const granted = BigInt(permissions);
  const isAdministrator = (granted & PermissionFlagsBits.Administrator) !== 0n;
  return [
    ...(scopes.includes(OAuth2Scopes.Bot) ? [] : ['the bot scope']),
    ...Object.entries(PERMISSIONS).flatMap(([name, bit]) => (isAdministrator || granted & bit ? [] : name)),
  ];
}

function installFaultOf(application: APIApplication): string | undefined {
  const install = installOf(application);
  const lacking = install ? lackingIn(install) : [];
  if (lacking.length === 0) return undefined;
  return `Add App would install Parlor incompletely: run "parlor setup", or under Default Install Settings on the developer portal's Installation page, give Guild Install ${listed(lacking)}.`;
}

/** What the portal lacks, in words and as a request. Nothing that the owner has set is taken away. */
function portalEditOf(application: APIApplication): { changes: string[]; body: object } {
  const install = installOf(application) ?? { scopes: [], permissions: '0' };
  const lacking = lackingIn(install);
  const types = application.integration_types_config ?? {};
  const complete = {
    scopes: [...new Set([...install.scopes, OAuth2Scopes.ApplicationsCommands, OAuth2Scopes.Bot])],
    permissions: String(
      Object.values(PERMISSIONS).reduce((all, bit) => all | bit, BigInt(install.permissions)),
    ),
  };
  const forMembers = { scopes: [OAuth2Scopes.ApplicationsCommands], permissions: '0' };
  return {
    changes: [
      ...(lacking.length > 0 ? [`Give Guild Install's default settings ${listed(lacking)}.`] : []),
      ...(types[UserInstall] ? [] : ['Turn on User Install, so that members can play anywhere.']),
      ...(application.description ? [] : [`Describe the bot as "${DESCRIPTION}"`]),
    ],
    body: {
      description: application.description || DESCRIPTION,
      integration_types_config: {
        [GuildInstall]: { oauth2_install_params: lacking.length > 0 ? complete : install },
        [UserInstall]: types[UserInstall] ?? { oauth2_install_params: forMembers },
      },
    },
  };
}

/** The portal's other values that have a Copy button. */
const NOT_TOKENS: readonly (readonly [RegExp, string])[] = [
  [/^\d{17,20}$/, 'an application id'],
  [/^[\da-f]{64}$/i, 'a public key'],
  [/^[\w-]{32}$/, 'a client secret'],
];

export const readApplication = async (rest: REST): Promise<APIApplication> =>
  (await rest.get(Routes.currentApplication())) as APIApplication;

export async function signIn(config: Config): Promise<Admin> {
  const mistaken = NOT_TOKENS.find(([shape]) => shape.test(requireToken(config)));
  if (mistaken)
    throw new Fatal(
      `That is ${mistaken[1]}, not the bot's token: press Reset Token on the developer portal's Bot page and copy what it shows.`,
    );
  const rest = (await import('../gateway/own-client.js')).makeRest(config);
  let theirTime = Number.NaN;
  rest.once('response', (_request, { headers }) => {
    theirTime = Date.parse(headers.get('date') ?? '');
  });
  const askedAt = Date.now();
  const application = await readApplication(rest).catch((error: unknown) => {
    throw explainFailure(error);
  });
  // Discord's date is in whole seconds, and from some moment between the question and the answer.
  const aheadMs = Math.max(0, askedAt - theirTime - SECOND) + Math.min(0, Date.now() - theirTime);
  const { changes, body } = portalEditOf(application);
  const scope = { applicationId: application.id, guildId: config.guildId };
  const fail = (error: unknown): never => {
    throw explainFailure(error, scope);
  };
  return {
    name: application.name,
    invite: inviteLink(application.id),
    readsMessages: hasMessageContent(application),
    hasEndpoint: hasEndpoint(application),
    installFault: installFaultOf(application),
    portalChanges: changes,
    clockAheadMs: Number.isNaN(aheadMs) ? undefined : aheadMs,
    changePortal: () => rest.patch(Routes.currentApplication(), { body }),
    async commandsBesides(definitions) {
      const { commands } = await readRegistration(rest, scope, definitions).catch(fail);
      return commands
        .filter(({ type }) => type !== ApplicationCommandType.PrimaryEntryPoint)
        .flatMap(({ name }) => (definitions.some((ours) => ours.name === name) ? [] : name));
    },
    channel: (id) => makeLiveChannel(rest, id),
    check: (definitions) => readRegistration(rest, scope, definitions).catch(fail),
    register: (definitions) => register(rest, scope, definitions).catch(fail),
  };
}
