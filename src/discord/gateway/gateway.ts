import { REST } from '@discordjs/rest';
import {
  type IIdentifyThrottler,
  type SessionInfo,
  SimpleIdentifyThrottler,
  WebSocketManager,
  WebSocketShardEvents,
} from '@discordjs/ws';
import {
  type APIInteraction,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  GatewayIntentBits,
} from 'discord-api-types/v10';
import type { Logger } from 'pino';
import type { Config } from '../../config.js';
import type { Clock } from '../../core/time.js';
import { Fatal } from '../../fatal.js';
import type { Connection } from '../../host/timers/poller.js';
import type { Api } from '../rest/api.js';
import { restOptions } from '../rest/api.js';
import { watchShards } from './shard-watch.js';
import { checkLoginBudget, explainClose, explainFailure, WRONG_TOKEN } from './startup-errors.js';

export interface Listeners {
  interaction(interaction: APIInteraction): void;
  /** A shard has connected, and these are all the servers that it has the bot in, available or not. */
  servers(guildIds: readonly string[], shard: { readonly id: number; readonly count: number }): void;
  joined(guildId: string): void;
  removed(guildId: string): void;
}

export interface Gateway {
  readonly api: Api;
  botId(): string;
  connection(): Connection;
  /** True when every shard of this process is connected. */
  isUp(): boolean;
  /** Resolves when the first shard is ready. */
  connect(listeners: Listeners): Promise<void>;
  /** Resolves when this connection will not come back. */
  readonly lost: Promise<Fatal>;
  close(): Promise<void>;
}

/** A shard reconnects after any error in one of its hooks. Only a hook that never answers stops it. */
const neverResolve = (): Promise<never> => new Promise(() => {});

/**
 * discord.js's gateway and REST packages, without its `Client`: an interaction brings all that is needed to
 * answer it, so nothing is cached but the ids of the bot's servers.
 */
export function makeGateway(config: Config & { readonly token: string }, clock: Clock, log: Logger): Gateway {
  let lose = (_fatal: Fatal): void => {};
  const lost = new Promise<Fatal>((resolve) => {
    lose = resolve;
  });
  const bot = new REST(restOptions(config, () => lose(new Fatal(WRONG_TOKEN)))).setToken(config.token);
  const interactionRest = new REST({
    ...restOptions(config),
    globalRequestsPerSecond: Number.POSITIVE_INFINITY,
  });
  const shards = watchShards(clock, log, lose);
  const sessions = new Map<number, SessionInfo | null>();
  const serverIds = new Set<string>();
  let ids = { application: '', bot: '' };
  let shardCount = config.shards?.count ?? 1;
  let closed = false;

  const manager = new WebSocketManager({
    token: config.token,
    // Not privileged. It tells us when the bot is removed from a server.
    intents: GatewayIntentBits.Guilds,
    rest: bot,
    shardCount: config.shards?.count ?? null,
    shardIds: config.shards ? [...config.shards.ids] : null,
    buildIdentifyThrottler,
    // By default all managers share one store, and a new bot would resume the session of the one it replaces.
    retrieveSessionInfo: (shard) => (closed ? neverResolve() : (sessions.get(shard) ?? null)),
    updateSessionInfo: (shard, session) => void sessions.set(shard, session),
  });

  async function checkBudget(needed: number): Promise<void> {
    checkLoginBudget((await manager.fetchGatewayInformation(true)).session_start_limit, needed);
  }

  /** Left alone, a shard that Discord turns away logs in again every few seconds, without limit. */
  async function buildIdentifyThrottler(): Promise<IIdentifyThrottler> {
    const { session_start_limit: limit } = await manager.fetchGatewayInformation();
    const spacing = new SimpleIdentifyThrottler(limit.max_concurrency);
    const tried = new Set<number>();
    return {
      async waitForIdentify(shard, signal) {
        if (tried.has(shard)) {
          log.warn({ shard }, 'Discord ended or refused the session; logging in again');
          await checkBudget(1).catch((error: unknown) => {
            lose(explainFailure(error));
            return neverResolve();
          });
        }
        tried.add(shard);
        await spacing.waitForIdentify(shard, signal);
        if (closed) await neverResolve();
      },
    };
  }

  function receive(event: GatewayDispatchPayload, shard: number, listeners: Listeners): void {
    if (event.t === GatewayDispatchEvents.InteractionCreate) listeners.interaction(event.d);
    else if (event.t === GatewayDispatchEvents.Resumed) shards.markUp(shard);
    else if (event.t === GatewayDispatchEvents.Ready) {
      const guildIds = event.d.guilds.map(({ id }) => id);
      for (const id of guildIds) serverIds.add(id);
      ids = { application: event.d.application.id, bot: event.d.user.id };
      shards.markUp(shard);
      listeners.servers(guildIds, { id: shard, count: shardCount });
    } else if (event.t === GatewayDispatchEvents.GuildCreate && !serverIds.has(event.d.id)) {
      serverIds.add(event.d.id);
      listeners.joined(event.d.id);
    } else if (event.t === GatewayDispatchEvents.GuildDelete && !event.d.unavailable) {
      serverIds.delete(event.d.id);
      listeners.removed(event.d.id);
    }
  }

  async function logIn(): Promise<void> {
    const { session_start_limit: limit } = await manager.fetchGatewayInformation();
    const shardIds = await manager.getShardIds();
    shardCount = await manager.getShardCount();
    checkLoginBudget(limit, shardIds.length);
    shards.expect(shardIds);
    await manager.connect();
  }

  function connect(listeners: Listeners): Promise<void> {
    manager.on(WebSocketShardEvents.Error, ({ error: err, shardId: shard }) =>
      log.warn({ err, shard }, 'The connection to Discord failed'),
    );
    manager.on(WebSocketShardEvents.Closed, ({ code, shardId }) => {
      const fatal = explainClose(code);
      if (fatal) lose(fatal);
      shards.markDown(shardId);
    });
    return new Promise((resolve, reject) => {
      manager.on(WebSocketShardEvents.Dispatch, ({ data, shardId }) => {
        receive(data, shardId, listeners);
        if (data.t === GatewayDispatchEvents.Ready) resolve();
      });
      lost.then(reject, reject);
      // A later shard can still fail after the first is ready.
      logIn().catch((error: unknown) => lose(explainFailure(error)));
    });
  }

  return {
    api: { bot, interactionRest, clock, applicationId: () => ids.application },
    botId: () => ids.bot,
    connection: () => ({ shardCount, connectedSince: shards.connectedSince }),
    isUp: shards.areAllUp,
    connect,
    lost,
    async close() {
      const wasUp = shards.areAllUp();
      closed = true;
      shards.stop();
      manager.removeAllListeners(WebSocketShardEvents.Dispatch);
      for (const rest of [bot, interactionRest]) {
        rest.clearHashSweeper();
        rest.clearHandlerSweeper();
      }
      const destroyed = manager.destroy();
      // For a shard that is in the middle of logging in, this promise may never settle.
      if (wasUp) await destroyed;
    },
  };
}
