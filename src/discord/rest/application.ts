import type { REST } from 'discord.js';
import {
  type APIApplication,
  ApplicationFlags,
  ApplicationIntegrationType,
  OAuth2Scopes,
  PermissionFlagsBits,
  Routes,
} from 'discord-api-types/v10';
import type { Config } from '../../config.js';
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

/** The Add App button on the bot's profile uses these settings, and not our invite link. */
function installFaultOf(application: APIApplication): string | undefined {
  const install = application.integration_types_config?.[ApplicationIntegrationType.GuildInstall];
  const defaults = install?.oauth2_install_params ?? application.install_params;
  if (!defaults) return undefined;
  const granted = BigInt(defaults.permissions);
  const isAdministrator = (granted & PermissionFlagsBits.Administrator) !== 0n;
  const lacking = Object.entries(PERMISSIONS).flatMap(([name, bit]) =>
    isAdministrator || granted & bit ? [] : [name],
  );
  const wanted = [...(defaults.scopes.includes(OAuth2Scopes.Bot) ? [] : ['the bot scope']), ...lacking];
  if (wanted.length === 0) return undefined;
  return `Add App would install Parlor incompletely: under Default Install Settings on the developer portal's Installation page, give Guild Install ${new Intl.ListFormat('en-GB').format(wanted)}.`;
}

export const readApplication = async (rest: REST): Promise<APIApplication> =>
  (await rest.get(Routes.currentApplication())) as APIApplication;

export async function signIn(config: Config): Promise<Admin> {
  const rest = (await import('../gateway/own-client.js')).makeRest(config);
  const application = await readApplication(rest).catch((error: unknown) => {
    throw explainFailure(error);
  });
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
    channel: (id) => makeLiveChannel(rest, id),
    check: (definitions) => readRegistration(rest, scope, definitions).catch(fail),
    register: (definitions) => register(rest, scope, definitions).catch(fail),
  };
}
