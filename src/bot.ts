// Parlor as a bot of its own: a client, with Parlor mounted on it.
import type { Config } from './config.js';
import { inviteLink } from './discord/commands/registration.js';
import { makeOwnClient } from './discord/gateway/own-client.js';
import type { DiscordParts } from './discord/index.js';
import type { Fatal } from './fatal.js';
import { featuresOf, loadGames } from './features.js';
import type { Feature } from './host/api/command.js';
import type { AnyGame } from './kit/game.js';
import { type Mounted, mount } from './mount.js';

export interface BotParts extends Pick<DiscordParts, 'clock' | 'log' | 'workers' | 'onAnswer'> {
  readonly config: Config;
  /** Left out, they are the built-in ones and the config's plug-ins. */
  readonly games?: readonly AnyGame[];
  /** Added to those of the games and the host. */
  readonly features?: readonly Feature[];
}

export interface Bot extends Omit<Mounted, 'ready'> {
  readonly invite: string;
  /** Resolves when its connection to Discord will not come back. */
  readonly lost: Promise<Fatal>;
}

/** Resolves once it has logged in. Rejects with a `Fatal` that says what is wrong. */
export async function startBot({ config, ...parts }: BotParts): Promise<Bot> {
  const { databaseUrl, backupDir, guildId, plugins } = config;
  const games = parts.games ?? (await loadGames(plugins));
  const features = [...featuresOf(games), ...(parts.features ?? [])];
  const { client, lost, logIn, close } = makeOwnClient(config, parts.clock, parts.log);
  const mounted = await mount({ ...parts, client, databaseUrl, backupDir, guildId, games, features });
  const stop = (): Promise<void> => mounted.stop().finally(close);
  try {
    logIn();
    const fault = await Promise.race([mounted.ready, lost]);
    if (fault) throw fault;
    return { ...mounted, invite: inviteLink(client.application?.id ?? ''), lost, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
