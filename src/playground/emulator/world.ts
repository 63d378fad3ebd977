import { EventEmitter } from 'node:events';
import type { APIApplicationCommand } from 'discord-api-types/v10';
import type {
  Channel,
  EmulatorOptions,
  Events,
  Exchange,
  Guild,
  Member,
  Message,
  MessageFile,
  Role,
} from './model.js';
import { BOT_PERMISSIONS } from './permissions.js';

const DISCORD_EPOCH = 1_420_070_400_000;
// Divisible by every shard count up to 16, so the nth guild is on shard n modulo the count.
const FIRST_GUILD = 720_720 * 400_000;
const FIRST_CHANNEL = FIRST_GUILD + 1e9;
const FIRST_MEMBER = FIRST_GUILD + 2e9;
const FIRST_ROLE = FIRST_GUILD + 3e9;

export const FILE_SIZE_LIMIT = 10 * 1024 * 1024;

/** Everything that Discord knows. */
export interface World {
  readonly options: EmulatorOptions;
  readonly origin: string;
  readonly token: string;
  readonly capacity: number;
  readonly bot: Member;
  readonly events: EventEmitter<Events>;
  readonly guilds: Map<string, Guild>;
  readonly channels: Map<string, Channel>;
  readonly members: Map<string, Member>;
  readonly roles: Map<string, Role>;
  /** The bot's messages by the nonce that they were sent with, oldest first. */
  readonly nonces: Map<string, Message>;
  /** What the bot has changed of the developer portal's settings, by the API's names. */
  readonly application: Record<string, unknown>;
  readonly identifies: { left: number; refused: boolean };
  /** Least recently changed first. */
  readonly messages: Map<string, Message>;
  /** Each channel's message ids, oldest first. */
  readonly timelines: Map<string, Set<string>>;
  /** By token, oldest first. */
  readonly exchanges: Map<string, Exchange>;
  readonly files: Map<string, MessageFile>;
  readonly uploads: Map<string, MessageFile>;
  /** By guild id; the global commands are under the empty string. */
  readonly commands: Map<string, readonly APIApplicationCommand[]>;
  readonly now: () => number;
  /** From the clock, and always increasing. */
  readonly nextId: () => string;
  /** The same on every run, since a bot's database may outlive the emulator. */
  readonly stableId: Readonly<Record<'guild' | 'channel' | 'member' | 'role', () => string>>;
}

export function makeWorld(options: EmulatorOptions, origin: string): World {
  const now = options.now ?? Date.now;
  const stableId = {
    guild: sequence(FIRST_GUILD),
    channel: sequence(FIRST_CHANNEL),
    member: sequence(FIRST_MEMBER),
    role: sequence(FIRST_ROLE),
  };
  const id = stableId.member();
  const bot = { id, name: 'Parlor', bot: true, locale: 'en-US', permissions: BOT_PERMISSIONS, roles: [] };
  return {
    options,
    origin,
    token: options.token ?? `${Buffer.from(id).toString('base64url')}.emulator.not-a-real-token`,
    capacity: options.capacity ?? 50_000,
    bot,
    events: new EventEmitter<Events>().setMaxListeners(0),
    guilds: new Map(),
    channels: new Map(),
    members: new Map([[id, bot]]),
    roles: new Map(),
    nonces: new Map(),
    application: {},
    identifies: { left: options.identifiesLeft ?? 1000, refused: false },
    messages: new Map(),
    timelines: new Map(),
    exchanges: new Map(),
    files: new Map(),
    uploads: new Map(),
    commands: new Map(),
    now,
    nextId: snowflakes(now),
    stableId,
  };
}

function sequence(first: number): () => string {
  let next = BigInt(first);
  return () => String(next++ << 22n);
}

function snowflakes(now: () => number): () => string {
  let last = 0n;
  return () => {
    const fromClock = BigInt(Math.floor(now()) - DISCORD_EPOCH) << 22n;
    last = fromClock > last ? fromClock : last + 1n;
    return String(last);
  };
}
