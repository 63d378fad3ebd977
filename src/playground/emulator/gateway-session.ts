import type { WebSocket } from 'ws';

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

export function ownsGuild(session: GatewaySession, guildId: string | undefined): boolean {
  if (session.shardCount === 1) return true;
  return session.shard === (guildId ? Number((BigInt(guildId) >> 22n) % BigInt(session.shardCount)) : 0);
}

function transmit({ socket }: GatewaySession, frame: Frame): void {
  if (!socket || socket.readyState !== socket.OPEN) return;
  socket.send(frame.text);
  frame.onSent?.();
}

export function sendEvent(session: GatewaySession, name: string, data: unknown, onSent?: () => void): void {
  const seq = ++session.seq;
  const frame = { seq, text: JSON.stringify({ op: 0, t: name, s: seq, d: data }), onSent };
  if (session.frames.push(frame) > REPLAYABLE_EVENTS) session.frames.shift();
  transmit(session, frame);
}

export function canReplay({ frames }: GatewaySession, seq: number): boolean {
  return (frames[0]?.seq ?? 0) <= seq + 1;
}

export function replay(session: GatewaySession, seq: number): void {
  for (const frame of session.frames) if (frame.seq > seq) transmit(session, frame);
}
