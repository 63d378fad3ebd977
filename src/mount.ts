import type { BackupSettings } from './backups/folder.js';
import { makeBackups } from './backups/schedule.js';
import { type DiscordParts, makeDiscord } from './discord/index.js';
import type { Offer } from './features.js';
import { makeUploadQueue } from './files/upload-queue.js';
import { channelsAfterSync } from './host/api/after-sync.js';
import { commandsOf } from './host/api/command.js';
import type { Host } from './host/api/host.js';
import { gameCall } from './host/games/call.js';
import { makeAssets } from './host/runtime/assets.js';
import { makeOutages } from './host/runtime/outages.js';
import { makeFairLimiter, makeQueue, makeTasks } from './host/runtime/queues.js';
import { startPoller } from './host/timers/poller.js';
import { noteJoined, noteRemoved, noteServers } from './host/timers/prune.js';
import { openStorage } from './store/db/open.js';

export interface Mounted {
  readonly host: Host;
  /** As `Discord.listen`. */
  readonly ready: Promise<void>;
  isConnected(): boolean;
  /** Resolves when nothing is in flight. */
  idle(): Promise<void>;
  /** Takes no new work, finishes what is in flight, and lets go of the client and the database. */
  stop(): Promise<void>;
}

/** Wires the parts together on a client, which may log in before or after. It is the one way onto Discord. */
export async function mount(parts: DiscordParts & Offer & BackupSettings): Promise<Mounted> {
  const { games, features, workers, clock, log } = parts;
  const isSharded = (parts.client.options.shardCount ?? 1) > 1;
  const onLost = (err: unknown): void => log.error({ err }, 'Lost a database connection');
  const tasks = makeTasks(log);
  const backups = makeBackups(parts, tasks);
  const storage = await openStorage(parts.databaseUrl, onLost, 'latest', isSharded, backups?.beforeMigrating);
  const discord = makeDiscord(parts, storage, tasks);
  const host: Host = {
    db: storage.db,
    assets: makeAssets(storage.db, clock),
    features,
    games,
    commands: commandsOf(features),
    commandName: discord.commandName,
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
  const poller = startPoller(host, tasks, discord.gateway, storage);
  backups?.start(() => parts.client.ws.shards.has(0));

  async function stop(): Promise<void> {
    poller.stop();
    backups?.stop();
    discord.drain();
    await tasks.idle();
    discord.close();
    await tasks.idle();
    await storage.close();
  }

  const ready = discord.listen(host, {
    servers: (guildIds, shard) => tasks.run(() => noteServers(host, guildIds, shard)),
    joined: (guildId) => tasks.run(() => noteJoined(host, guildId)),
    removed: (guildId) => tasks.run(() => noteRemoved(host, guildId)),
  });
  return { host, ready, isConnected: discord.gateway.isUp, idle: tasks.idle, stop };
}
