// The discord.js client of `parlor run`. A host's own client gets none of this.
import { createRequire } from 'node:module';
import type { WebSocketManager } from '@discordjs/ws';
import type { Client, REST, RESTOptions, WebSocketOptions } from 'discord.js';
import { GatewayDispatchEvents, GatewayIntentBits, Routes } from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { type Dispatcher, getGlobalDispatcher, Headers } from 'undici';
import { type Config, requireToken } from '../../config.js';
import { type Clock, MINUTE } from '../../core/time.js';
import { EXIT_TRY_LATER, Fatal } from '../../fatal.js';
import { REST_TIMES, withRetries, worthRetrying } from '../rest/api.js';
import { checkLoginBudget, explainClose, explainFailure, WRONG_TOKEN } from './startup-errors.js';

// An `import` would parse all of its packages a second time, to list their exports.
const discordJs: typeof import('discord.js') = createRequire(import.meta.url)('discord.js');

/**
 * As discord.js's own, whose answer has a getter. V8 allocates a getter among long-lived objects, from where it holds
 * each request and its body until the next full collection.
 */
const sendRequest: RESTOptions['makeRequest'] = async (url, init) => {
  const { origin, pathname, search } = new URL(url);
  const {
    statusCode: status,
    headers,
    body,
  } = await getGlobalDispatcher().request({
    origin,
    path: pathname + search,
    method: init.method ?? 'GET',
    headers: init.headers,
    body: init.body,
    signal: init.signal,
  } as Dispatcher.RequestOptions);
  return {
    status,
    statusText: `Discord answered ${status}`,
    ok: status >= 200 && status < 300,
    headers: new Headers(headers as Record<string, string>),
    body,
    bodyUsed: false,
    arrayBuffer: () => body.arrayBuffer(),
    json: () => body.json(),
    text: () => body.text(),
  };
};

/** `REST` forgets the bot's token at the first 401. It gets to see one only if a second check agrees. */
function restOptions({ apiUrl }: Config, onTokenRefused: () => void): Partial<RESTOptions> {
  const { DefaultRestOptions: defaults } = discordJs;
  const api = apiUrl ?? defaults.api;
  const send = withRetries(sendRequest);
  const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
    const response = await send(url, init);
    if (response.status !== 401) return response;
    const { Authorization, 'User-Agent': agent = '' } = init.headers as Readonly<Record<string, string>>;
    if (Authorization === undefined) return response;
    const check = await send(`${api}/v${defaults.version}${Routes.user()}`, {
      headers: { Authorization, 'User-Agent': agent },
      signal: init.signal,
    });
    await check.arrayBuffer();
    if (check.status === 401) {
      onTokenRefused();
      return response;
    }
    await response.arrayBuffer();
    throw worthRetrying('Discord answered 401, but still takes the token');
  };
  return { api, makeRequest, ...REST_TIMES };
}

/** For the owner's commands, which need no gateway. */
export const makeRest = (config: Config): REST =>
  new discordJs.REST(restOptions(config, () => {})).setToken(requireToken(config));

export interface OwnClient {
  readonly client: Client;
  /** Resolves when the client will not connect, or not again: with what the owner must do or wait for. */
  readonly lost: Promise<Fatal>;
  logIn(): void;
  close(): Promise<void>;
}

/** A session that cannot be resumed for this long is dropped, in case its address is what fails. */
const RESUME_MS = 2 * MINUTE;

/** A shard reconnects after any error in one of its hooks. Only a hook that never answers stops it. */
const neverResolve = (): Promise<never> => new Promise(() => {});

/** Once it has reached the gateway, discord.js reconnects it for as long as it takes, within the day's logins. */
export function makeOwnClient(config: Config, clock: Clock, log: Logger): OwnClient {
  const token = requireToken(config);
  let lose = (_fatal: Fatal): void => {};
  const lost = new Promise<Fatal>((resolve) => {
    lose = resolve;
  });
  /** The shards that are not connected, and since when. */
  const downSince = new Map<number, number>();
  let lastFailure = '';
  let closed = false;

  async function checkBudget(manager: WebSocketManager, needed: number, fresh: boolean): Promise<void> {
    checkLoginBudget((await manager.fetchGatewayInformation(fresh)).session_start_limit, needed);
  }

  async function waitForBudget(manager: WebSocketManager, signal: AbortSignal): Promise<void> {
    const fault = await checkBudget(manager, 1, true).catch(explainFailure);
    if (!fault) return;
    if (fault.exitCode === EXIT_TRY_LATER) log.warn(fault.message);
    else lose(fault);
    await new Promise<void>((resolve) => clock.after(MINUTE, resolve));
    signal.throwIfAborted();
    return closed ? neverResolve() : waitForBudget(manager, signal);
  }

  const ws: WebSocketOptions = {
    // Left alone, a shard that Discord turns away logs in again every few seconds, without limit.
    async buildIdentifyThrottler(manager) {
      const { session_start_limit: limit } = await manager.fetchGatewayInformation();
      const spacing = new discordJs.SimpleIdentifyThrottler(limit.max_concurrency);
      const tried = new Set<number>();
      return {
        async waitForIdentify(shard, signal) {
          if (tried.has(shard)) {
            log.warn({ shard }, 'Discord ended or refused the session; logging in again');
            await waitForBudget(manager, signal);
          }
          tried.add(shard);
          await spacing.waitForIdentify(shard, signal);
          if (closed) await neverResolve();
        },
      };
    },
    buildStrategy(manager) {
      const { retrieveSessionInfo, updateSessionInfo } = manager.options;
      manager.options.retrieveSessionInfo = (shard) => (closed ? neverResolve() : retrieveSessionInfo(shard));
      client.on('shardReconnecting', (shard) => {
        const since = downSince.get(shard) ?? clock.now();
        downSince.set(shard, since);
        if (clock.now() - since >= RESUME_MS) updateSessionInfo(shard, null);
      });
      const strategy = new discordJs.SimpleShardingStrategy(manager);
      const connect = strategy.connect.bind(strategy);
      const spawn = strategy.spawn.bind(strategy);
      return Object.assign(strategy, {
        async spawn(shards: number[]): Promise<void> {
          await checkBudget(manager, shards.length, false);
          for (const shard of shards) downSince.set(shard, clock.now());
          await spawn(shards);
        },
        // The error is logged below, and its shard tries again. If it reached `login`, that would destroy the client.
        connect: () => connect().catch(() => {}),
      });
    },
  };

  const client: Client = new discordJs.Client({
    // Not privileged. It tells us when the bot is removed from a server.
    intents: GatewayIntentBits.Guilds,
    shards: config.shards?.ids ?? 'auto',
    // Given the default of 1, discord.js would read SHARD_COUNT by itself, and throw if that is blank.
    shardCount: 2,
    rest: restOptions(config, () => lose(new Fatal(WRONG_TOKEN))),
    ws,
    waitGuildTimeout: 0,
    // An interaction brings all that is needed to answer it.
    makeCache: discordJs.Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: 0,
    }),
  });
  client.options.shardCount = config.shards?.count ?? 1;
  // discord.js has no setting that keeps a server's channels and roles out of its cache.
  client.ws.on(GatewayDispatchEvents.GuildCreate, (guild) => {
    for (const [name, value] of Object.entries(guild))
      if (Array.isArray(value) && name !== 'features') value.length = 0;
  });
  // Nor has it one for leaving an interaction raw, which is how Parlor reads it. Without this, it only costs more.
  Object.assign(Reflect.get(client, 'actions')?.InteractionCreate ?? {}, { handle() {} });
  for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed])
    client.ws.on(event, (_, shard) => {
      downSince.delete(shard);
      lastFailure = '';
    });
  client.on('shardError', (err, shard) => {
    if (!closed && err.message !== lastFailure) log.warn({ err, shard }, 'The connection to Discord failed');
    lastFailure = err.message;
  });
  client.on('shardDisconnect', ({ code }) => lose(explainClose(code)));

  return {
    client,
    lost,
    logIn: () => void client.login(token).catch((error: unknown) => lose(explainFailure(error))),
    async close() {
      closed = true;
      // Destroying a shard that is still connecting raises an error that nothing hears, which ends the process.
      if (downSince.size === 0) return client.destroy();
      client.rest.clearHashSweeper();
      client.rest.clearHandlerSweeper();
    },
  };
}
