import { type APIApplication, ApplicationFlags, REST, Routes } from 'discord.js';
import { type Config, requireToken } from '../config.js';
import type { Definition } from './definitions.js';
import { explainFailure } from './faults.js';
import { inviteLink, type Registration, readRegistration, register } from './registration.js';
import { restOptions } from './rest.js';

/** What an owner's commands do with Discord, over REST alone. Every failure is a `Fatal`. */
export interface Admin {
  readonly name: string;
  readonly invite: string;
  readonly readsMessages: boolean;
  /** Set in the portal, it takes every interaction away from the gateway. */
  readonly endpoint: string | undefined;
  check(definitions: readonly Definition[]): Promise<Registration>;
  register(definitions: readonly Definition[]): Promise<Registration>;
}

/** Without this switch in the portal, Discord gives empty messages and no error. */
export const hasMessageContent = ({ flags }: APIApplication): boolean =>
  (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;

export async function signIn(config: Config): Promise<Admin> {
  const rest = new REST(restOptions(config)).setToken(requireToken(config));
  const application = (await rest.get(Routes.currentApplication()).catch((error: unknown) => {
    throw explainFailure(error);
  })) as APIApplication;
  const scope = { applicationId: application.id, guildId: config.guildId };
  const fail = (error: unknown): never => {
    throw explainFailure(error, scope);
  };
  return {
    name: application.name,
    invite: inviteLink(application.id),
    readsMessages: hasMessageContent(application),
    endpoint: application.interactions_endpoint_url ?? undefined,
    check: (definitions) => readRegistration(rest, scope, definitions).catch(fail),
    register: (definitions) => register(rest, scope, definitions).catch(fail),
  };
}
