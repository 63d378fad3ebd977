import type { Logger } from 'pino';
import { type Config, requireToken } from './config.js';
import type { Clock } from './core/time.js';
import { makeDiscord } from './discord/index.js';
import type { Fatal } from './fatal.js';
import { featuresOf, loadGames } from './features.js';
import { makeUploadQueue } from './files/upload-queue.js';
import { channelsAfterSync } from './host/api/after-sync.js';
import { commandsOf, type Feature } from './host/api/command.js';
import type { Host } from './host/api/host.js';
import type { Workers } from './host/api/ports.js';
import { gameCall } from './host/games/call.js';
import { makeAssets } from './host/runtime/assets.js';
import { makeOutages } from './host/runtime/outages.js';
import { makeFairLimiter, makeQueue, makeTasks } from './host/runtime/queues.js';
import { startPoller } from './host/timers/poller.js';
import { noteJoined, noteRemoved, noteServers } from './host/timers/prune.js';
import type { AnyGame } from './kit/game.js';
import { openStorage } from './store/db/open.js';

export interface BotParts {
  readonly config: Config;
  readonly clock: Clock;
  readonly log: Logger;
  readonly workers: Workers;
  /** Left out, they are the built-in ones and the config's plug-ins. */
  readonly games?: readonly AnyGame[];
  /** Added to those of the games and the host. */
  readonly features?: readonly Feature[];
  onAnswer?(kind: string, ms: number): void;
}

export interface Bot {
  readonly host: Host;
  readonly invite: string;
  /** Resolves when its connection to Discord will not come back. */
  readonly lost: Promise<Fatal>;
  isConnected(): boolean;
  /** Resolves when nothing is in flight. */
  idle(): Promise<void>;
  /** Takes no new work, finishes what is in flight, and disconnects. */
  stop(): Promise<void>;
}

/** Wires the parts together and connects. Rejects with a `Fatal` that says what is wrong. */
export async function startBot(parts: BotParts): Promise<Bot> {
  const { clock, log, workers, onAnswer = () => {} } = parts;
  const config = { ...parts.config, token: requireToken(parts.config) };
  const games = parts.games ?? (await loadGames(config.plugins));
  const storage = await openStorage(config.databaseUrl, (err) =>
    log.error({ err }, 'Lost a database connection'),
  );
  const features = [...featuresOf(games), ...(parts.features ?? [])];
  const tasks = makeTasks(log);
  const discord = makeDiscord({ config, features, storage, workers, tasks, clock, log, onAnswer });
  const host: Host = {
    db: storage.db,
    assets: makeAssets(storage.db, clock),
    features,
    games,
    commands: commandsOf(features),
    callFor: gameCall,
    synced: storage.synced,
    channels: channelsAfterSync(discord.channels, storage.synced),
    workers,
    uploads: makeUploadQueue(clock),
    queue: makeQueue(),
    // PostgreSQL's pool has ten connections, and most loads are followed by a save.
    loads: makeFairLimiter({ atOnce: 10, atOncePerKey: 4, newcomersFirst: true }),
    runDueJobs: () => poller.runDueJobs(),
    backSince: (guildId) => poller.backSince(guildId),
    outages: makeOutages(clock),
    clock,
    log,
  };
  const poller = startPoller(host, tasks, discord.connection, storage);

  async function stop(): Promise<void> {
    poller.stop();
    discord.drain();
    await tasks.idle();
    await discord.close();
    await tasks.idle();
    await storage.close();
  }

  try {
    const invite = await discord.connect(host, {
      servers: (guildIds, shard) => tasks.run(() => noteServers(host, guildIds, shard)),
      joined: (guildId) => tasks.run(() => noteJoined(host, guildId)),
      removed: (guildId) => tasks.run(() => noteRemoved(host, guildId)),
    });
    return { host, invite, lost: discord.lost, isConnected: discord.isUp, idle: tasks.idle, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
