import type { Config } from '../config.js';
import { type Definition, defineCommands } from '../discord/commands/definitions.js';
import { type Admin, signIn } from '../discord/rest/application.js';
import { featuresOf, loadGames } from '../features.js';

export const whereOf = ({ guildId }: Config): string =>
  guildId === undefined ? 'globally' : `in server ${guildId}`;

export const NO_USER_INSTALL =
  "turn on User Install on the developer portal's Installation page to let members carry them anywhere";

/** Gives what was done, in words. */
export async function registerCommands(
  admin: Admin,
  config: Config,
  ours: readonly Definition[],
): Promise<string> {
  const { commands, state } = await admin.register(ours);
  if (ours.length === 0) return `Removed the commands that were registered ${whereOf(config)}.`;
  const limit = state === 'serversOnly' ? `\nThey work only where the bot is added: ${NO_USER_INSTALL}.` : '';
  return `Registered ${commands.length} commands ${whereOf(config)}.${limit}`;
}

export async function deploy(config: Config, clear: boolean): Promise<void> {
  const admin = await signIn(config);
  const ours = clear ? [] : defineCommands(featuresOf(await loadGames(config.plugins)));
  console.log(await registerCommands(admin, config, ours));
}
