import type { Config } from '../config.js';
import { defineCommands } from '../discord/commands/definitions.js';
import { signIn } from '../discord/rest/application.js';
import { featuresOf, loadGames } from '../features.js';

export const whereOf = ({ guildId }: Config): string =>
  guildId === undefined ? 'globally' : `in server ${guildId}`;

export const NO_USER_INSTALL =
  "turn on User Install on the developer portal's Installation page to let members carry them anywhere";

export async function deploy(config: Config, clear: boolean): Promise<void> {
  const admin = await signIn(config);
  const { commands, state } = await admin.register(
    clear ? [] : defineCommands(featuresOf(await loadGames(config.plugins))),
  );
  console.log(
    clear
      ? `Removed the commands that were registered ${whereOf(config)}.`
      : `Registered ${commands.length} commands ${whereOf(config)}.`,
  );
  if (state === 'serversOnly') console.log(`They work only where the bot is added: ${NO_USER_INSTALL}.`);
}
