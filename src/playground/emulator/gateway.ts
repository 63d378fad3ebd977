import type { Server } from 'node:http';
import type { Duplex } from 'node:stream';
import {
  GatewayCloseCodes as Close,
  GatewayIntentBits as Intent,
  GatewayOpcodes as Op,
} from 'discord-api-types/v10';
import { type WebSocket, WebSocketServer } from 'ws';
import { z } from 'zod';
import { applicationPayload, guildPayload, userPayload } from './payloads.js';
import type { World } from './world.js';

const REPLAYABLE_EVENTS = 2000;

interface Frame {
  readonly seq: number;
  readonly text: string;
  readonly onSent: (() => void) | undefined;
}

/** Outlives its socket, so that a bot can resume it. */
export interface GatewaySession {
  readonly id: string;
  readonly shard: number;
  readonly shardCount: number;
  readonly intents: number;
  readonly frames: Frame[];
  socket: WebSocket | undefined;
  seq: number;
}

function ownsGuild(session: GatewaySession, guildId: string | undefined): boolean {
  if (session.shardCount === 1) return true;
  return session.shard === (guildId ? Number((BigInt(guildId) >> 22n) % BigInt(session.shardCount)) : 0);
}

function transmit({ socket }: GatewaySession, frame: Frame): void {
  if (!socket || socket.readyState !== socket.OPEN || socket.isPaused) return;
  socket.send(frame.text);
  frame.onSent?.();
}

function sendEvent(session: GatewaySession, name: string, data: unknown, onSent?: () => void): void {
  const seq = ++session.seq;
  const frame = { seq, text: JSON.stringify({ op: 0, t: name, s: seq, d: data }), onSent };
  if (session.frames.push(frame) > REPLAYABLE_EVENTS) session.frames.shift();
  transmit(session, frame);
}

function canReplay({ frames }: GatewaySession, seq: number): boolean {
  return (frames[0]?.seq ?? 0) <= seq + 1;
}

function replay(session: GatewaySession, seq: number): void {
  for (const frame of session.frames) if (frame.seq > seq) transmit(session, frame);
}

const HEARTBEAT_MS = 41_250;

const command = z.discriminatedUnion('op', [
  z.object({ op: z.literal([Op.Heartbeat, Op.PresenceUpdate, Op.VoiceStateUpdate, Op.RequestGuildMembers]) }),
  z.object({
    op: z.literal(Op.Identify),
    d: z.object({ token: z.string(), intents: z.int(), shard: z.tuple([z.int(), z.int()]).default([0, 1]) }),
  }),
  z.object({
    op: z.literal(Op.Resume),
    d: z.object({ token: z.string(), session_id: z.string(), seq: z.int() }),
  }),
]);

type Command = z.infer<typeof command>;
type Data<Code> = Extract<Command, { op: Code; d: unknown }>['d'];

export interface GatewayEvent {
  readonly name: string;
  readonly guildId: string | undefined;
  readonly intent?: Intent;
  readonly data: (intents: number) => unknown;
  readonly onSent?: () => void;
}

export interface Drop {
  /** Every shard, if not given. */
  readonly shard?: number;
  /**
   * `cut` loses the connection, `reconnect` asks for a resume, and `invalidate` ends the session. `silence` leaves
   * the socket open, and lets nothing through either way.
   */
  readonly how?: 'cut' | 'reconnect' | 'invalidate' | 'silence';
}

/** What a new connection meets: no answer to its handshake, an open socket with no Hello, or Cloudflare's 403. */
export type Obstacle = 'noHandshake' | 'noHello' | 'blockPage';

export interface Gateway {
  dispatch(event: GatewayEvent): void;
  drop(drop?: Drop): void;
  obstruct(obstacle: Obstacle | undefined): void;
  connectedShards(): number[];
  close(): void;
}

type Sessions = Map<string, GatewaySession>;

export function gatewayUrl(world: World): string {
  return world.origin.replace('http', 'ws');
}

function parseCommand(text: string): Command | undefined {
  try {
    return command.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function objection(
  world: World,
  { token, intents, shard: [shard, count] }: Data<Op.Identify>,
): Close | undefined {
  const unapproved =
    Intent.GuildMembers | Intent.GuildPresences | (world.options.messageContent ? 0 : Intent.MessageContent);
  if (token.replace(/^Bot /, '') !== world.token) return Close.AuthenticationFailed;
  if (shard < 0 || shard >= count) return Close.InvalidShard;
  if (intents < 0 || intents >= 1 << 26) return Close.InvalidIntents;
  return intents & unapproved ? Close.DisallowedIntents : undefined;
}

function identify(world: World, sessions: Sessions, socket: WebSocket, data: Data<Op.Identify>): void {
  const code = objection(world, data);
  if (code) {
    socket.close(code);
    return;
  }
  const [shard, shardCount] = data.shard;
  world.events.emit('identify', shard);
  // Past the day's allowance, Discord resets the bot's token.
  if (world.identifies.left === 0) {
    socket.close(Close.AuthenticationFailed);
    return;
  }
  world.identifies.left--;
  if (world.identifies.refused) {
    socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
    return;
  }
  for (const old of sessions.values()) if (!old.socket && old.shard === shard) sessions.delete(old.id);
  const session = {
    id: world.nextId(),
    shard,
    shardCount,
    intents: data.intents,
    frames: [],
    socket,
    seq: 0,
  };
  sessions.set(session.id, session);
  const guilds = [...world.guilds.values()].filter((it) => it.installed && ownsGuild(session, it.id));
  sendEvent(session, 'READY', {
    v: 10,
    user: userPayload(world.bot),
    application: applicationPayload(world),
    guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    session_id: session.id,
    resume_gateway_url: gatewayUrl(world),
    shard: data.shard,
  });
  for (const guild of data.intents & Intent.Guilds ? guilds : []) {
    if (!guild.unavailable) sendEvent(session, 'GUILD_CREATE', guildPayload(world, guild));
  }
  world.events.emit('ready', shard);
}

function resume(world: World, sessions: Sessions, socket: WebSocket, data: Data<Op.Resume>): void {
  const session = sessions.get(data.session_id);
  if (data.token.replace(/^Bot /, '') !== world.token) socket.close(Close.AuthenticationFailed);
  else if (!session || !canReplay(session, data.seq))
    socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
  else if (data.seq > session.seq) socket.close(Close.InvalidSeq);
  else {
    session.socket?.terminate();
    session.socket = socket;
    replay(session, data.seq);
    sendEvent(session, 'RESUMED', {});
    world.events.emit('resume', session.shard);
  }
}

function greet(world: World, sessions: Sessions, socket: WebSocket): void {
  const current = (): GatewaySession | undefined => [...sessions.values()].find((it) => it.socket === socket);
  socket.on('error', () => socket.terminate());
  socket.on('message', (raw) => {
    const received = parseCommand(String(raw));
    if (!received) socket.close(Close.DecodeError);
    else if (received.op === Op.Heartbeat) socket.send(JSON.stringify({ op: Op.HeartbeatAck }));
    else if (received.op === Op.Resume) resume(world, sessions, socket, received.d);
    else if (received.op === Op.Identify && current()) socket.close(Close.AlreadyAuthenticated);
    else if (received.op === Op.Identify) identify(world, sessions, socket, received.d);
    else if (!current()) socket.close(Close.NotAuthenticated);
  });
  socket.on('close', (code) => {
    const session = current();
    if (!session) return;
    session.socket = undefined;
    if (code === 1000 || code === 1001) sessions.delete(session.id);
    world.events.emit('disconnect', session.shard);
  });
  socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: HEARTBEAT_MS } }));
}

export function openGateway(world: World, server: Server): Gateway {
  const sessions: Sessions = new Map();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 4096 });
  const stalled = new Set<Duplex>();
  let obstacle: Obstacle | undefined;
  function obstruct(next: Obstacle | undefined): void {
    obstacle = next;
    for (const stream of stalled) stream.destroy();
    stalled.clear();
  }
  server.on('upgrade', (request, stream, head) => {
    if (obstacle) stalled.add(stream.on('error', () => {}));
    if (request.headers.origin) stream.destroy();
    else if (obstacle === 'blockPage') stream.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
    else if (obstacle !== 'noHandshake')
      sockets.handleUpgrade(request, stream, head, (socket) => obstacle ?? greet(world, sessions, socket));
    world.events.emit('connection');
  });
  return {
    obstruct,
    dispatch({ name, guildId, intent, data, onSent }) {
      for (const session of sessions.values()) {
        if ((intent && !(session.intents & intent)) || !ownsGuild(session, guildId)) continue;
        sendEvent(session, name, data(session.intents), onSent);
      }
    },
    drop({ shard, how = 'cut' } = {}) {
      for (const session of sessions.values()) {
        if (shard !== undefined && shard !== session.shard) continue;
        if (how === 'cut') session.socket?.terminate();
        else if (how === 'silence') session.socket?.pause();
        else
          session.socket?.send(
            JSON.stringify({ op: how === 'reconnect' ? Op.Reconnect : Op.InvalidSession, d: false }),
          );
        if (how !== 'invalidate') continue;
        sessions.delete(session.id);
        world.events.emit('disconnect', session.shard);
      }
    },
    connectedShards: () =>
      [...sessions.values()]
        .filter(({ socket }) => socket && socket.readyState === socket.OPEN)
        .map((it) => it.shard),
    close() {
      obstruct(undefined);
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}
