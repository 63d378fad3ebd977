// What Parlor hears through a discord.js client. It only listens, and sends a heartbeat before a deadline.
import type { EventEmitter } from 'node:events';
import type { Client, WebSocketShard } from 'discord.js';
import {
  type APIInteraction,
  GatewayDispatchEvents as Dispatch,
  type GatewayGuildDeleteDispatchData,
  GatewayOpcodes,
  type GatewayReadyDispatchData,
} from 'discord-api-types/v10';
import type { Logger } from 'pino';
import { type Clock, SECOND } from '../../core/time.js';
import type { Connection } from '../../host/timers/poller.js';
import { shardKey } from '../../store/db/shards.js';

export interface Listeners {
  /** One that `isReplayed` was sent while its shard was cut off, and has waited for it to come back. */
  interaction(interaction: APIInteraction, isReplayed: boolean): void;
  /** A shard has connected, and these are all the servers that it has the bot in, available or not. */
  servers(guildIds: readonly string[], shard: { readonly id: number; readonly count: number }): void;
  joined(guildId: string): void;
  removed(guildId: string): void;
}

export interface Gateway extends Connection {
  /** Empty until a shard is ready. */
  ids(): { readonly application: string; readonly bot: string };
  /** True when every shard of this process is connected. */
  isUp(): boolean;
  listen(listeners: Listeners): void;
  /** Takes every listener off the client. */
  stop(): void;
}

const HEARTBEAT_WAIT_MS = 5 * SECOND;
/** After this many at once, a shard gets one heartbeat a second: half of all that Discord lets it send. */
const HEARTBEAT_BURST = 5;

/** discord.js's `Status.Ready` and `Status.WaitingForGuilds`. */
const CONNECTED: readonly number[] = [0, 6];

/** This line for debugging is the only word that a `Client` gives of an answered heartbeat. */
const ANSWERED = /^\[WS => Shard (\d+)\] Heartbeat acknowledged/;

export function watchGateway(client: Client, clock: Clock, log: Logger): Gateway {
  const connectedSince = new Map<number, number>();
  /** The shards whose sockets are open, but left our heartbeat unanswered. */
  const silent = new Set<number>();
  const sequences = new Map<number, number>();
  /** When each shard's last heartbeat was sent, and how many more could have been. */
  const lastSent = new Map<number, { readonly at: number; readonly spare: number }>();
  const waiting = new Map<number, { readonly answer: Promise<boolean>; settle(heard: boolean): void }>();
  const serverIds = new Set<string>();
  const removers: (() => void)[] = [];
  let ids = { application: '', bot: '' };

  const shardCount = (): number => client.options.shardCount ?? 1;

  function on<Values extends unknown[]>(
    source: Client | Client['ws'],
    event: string,
    listener: (...values: Values) => void,
  ): void {
    const [emitter, untyped] = [source as EventEmitter, listener as (...values: unknown[]) => void];
    emitter.on(event, untyped);
    removers.push(() => emitter.off(event, untyped));
  }

  function markUp(shard: number): void {
    silent.delete(shard);
    connectedSince.set(shard, clock.now());
  }

  function markDown(shard: number): void {
    silent.delete(shard);
    lastSent.delete(shard);
    if (connectedSince.delete(shard)) log.info({ shard }, 'Lost the connection to Discord');
    waiting.get(shard)?.settle(false);
  }

  function noteAnswer(shard: WebSocketShard): void {
    const { id, ping, lastPingTimestamp } = shard;
    if (!waiting.has(id) && !silent.has(id)) return;
    // discord.js is about to time this answer from its own last heartbeat, which would spoil a host's `ws.ping`.
    queueMicrotask(() => Object.assign(shard, { ping, lastPingTimestamp }));
    if (silent.has(id)) markUp(id);
    waiting.get(id)?.settle(true);
  }

  /** discord.js's own heartbeats are some 40 seconds apart, which is too long for a deadline to wait. */
  function sendHeartbeat(shard: number): Promise<boolean> {
    let resolve = (_heard: boolean): void => {};
    const answer = new Promise<boolean>((settled) => {
      resolve = settled;
    });
    const cancel = clock.after(HEARTBEAT_WAIT_MS, () => {
      markDown(shard);
      silent.add(shard);
    });
    function settle(heard: boolean): void {
      cancel();
      waiting.delete(shard);
      resolve(heard);
    }
    waiting.set(shard, { answer, settle });
    client.ws.shards.get(shard)?.send({ op: GatewayOpcodes.Heartbeat, d: sequences.get(shard) ?? null });
    return answer;
  }

  async function hasHeardUpTo(shard: number, time: number): Promise<boolean> {
    if (!connectedSince.has(shard)) return false;
    const [now, last, answer] = [clock.now(), lastSent.get(shard), waiting.get(shard)?.answer];
    if (last && time <= last.at && last.at <= now) return answer ?? true;
    if (answer) return (await answer) && hasHeardUpTo(shard, time);
    const spare = Math.min(
      HEARTBEAT_BURST,
      last ? last.spare + Math.abs(now - last.at) / SECOND : HEARTBEAT_BURST,
    );
    if (spare < 1) return false;
    lastSent.set(shard, { at: now, spare: spare - 1 });
    return sendHeartbeat(shard);
  }

  function listen(listeners: Listeners): void {
    function ready(shard: number, found: typeof ids, guildIds: readonly string[]): void {
      ids = found;
      for (const id of guildIds) serverIds.add(id);
      markUp(shard);
      listeners.servers(guildIds, { id: shard, count: shardCount() });
    }
    // Discord sends what a shard has missed before it says that the session is resumed.
    on(client.ws, Dispatch.InteractionCreate, (interaction: APIInteraction, shard: number) =>
      listeners.interaction(interaction, !connectedSince.has(shard)),
    );
    on(client.ws, Dispatch.Ready, ({ application, user, guilds }: GatewayReadyDispatchData, shard: number) =>
      ready(
        shard,
        { application: application.id, bot: user.id },
        guilds.map(({ id }) => id),
      ),
    );
    on(client.ws, Dispatch.Resumed, (_: unknown, shard: number) => markUp(shard));
    on(client.ws, Dispatch.GuildCreate, ({ id }: { id: string }) => {
      if (!serverIds.has(id)) listeners.joined(id);
      serverIds.add(id);
    });
    on(client.ws, Dispatch.GuildDelete, ({ id, unavailable }: GatewayGuildDeleteDispatchData) => {
      if (unavailable) return;
      serverIds.delete(id);
      listeners.removed(id);
    });
    on(client, 'raw', ({ s }: { s?: number }, shard: number) => s && sequences.set(shard, s));
    on(client, 'shardReconnecting', markDown);
    on(client, 'shardDisconnect', (_: unknown, shard: number) => markDown(shard));
    on(client, 'debug', (line: string) => {
      const shard = client.ws.shards.get(Number(ANSWERED.exec(line)?.[1]));
      if (shard) noteAnswer(shard);
    });

    const { application, user } = client;
    if (!application || !user) return;
    ids = { application: application.id, bot: user.id };
    for (const { id, status } of client.ws.shards.values()) {
      const isHere = (guildId: string): boolean => shardKey(guildId) % shardCount() === id;
      if (CONNECTED.includes(status)) ready(id, ids, [...client.guilds.cache.keys()].filter(isHere));
    }
  }

  return {
    shardCount,
    connectedSince,
    hasHeardUpTo,
    ids: () => ids,
    isUp: () => connectedSince.size > 0 && connectedSince.size === client.ws.shards.size,
    listen,
    stop() {
      for (const remove of removers.splice(0)) remove();
      for (const { settle } of waiting.values()) settle(false);
      connectedSince.clear();
    },
  };
}
