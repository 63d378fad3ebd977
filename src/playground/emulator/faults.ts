import { setTimeout as sleep } from 'node:timers/promises';
import MersenneTwister from 'mersenne-twister';
import type { ErrorCode } from './errors.js';
import type { Gateway } from './gateway.js';
import { deleteMessage } from './messages.js';
import type { Exchange, Request, RouteName } from './model.js';
import { isThread } from './permissions.js';
import type { Places } from './places.js';
import type { World } from './world.js';

/** A route's name, a pattern for `METHOD /path`, or a test. */
export type Match = RouteName | RegExp | ((request: Request) => boolean);

/** With `applied`, Discord does the work and only the answer is lost. */
export type Failure =
  | { readonly code: ErrorCode }
  /** Cloudflare's own page: a 403 in HTML, with no code. */
  | { readonly blockPage: true }
  | { readonly retryAfter: number; readonly global?: boolean }
  | { readonly status: 401 | 500 | 502 | 503 | 504; readonly applied?: boolean }
  | { readonly drop: true; readonly applied?: boolean };

export interface Hold {
  readonly arrived: Promise<Request>;
  /** Lets the request go on, or fails it. */
  release(failure?: Failure): void;
}

const REQUEST_FAULTS = {
  rateLimit: { retryAfter: 0.1 },
  serverError: { status: 503 },
  serverErrorApplied: { status: 502, applied: true },
  cloudflarePage: { blockPage: true },
  cloudflareCode: { code: 40333 },
  dropRequest: { drop: true },
  dropRequestApplied: { drop: true, applied: true },
} as const satisfies Record<string, Failure>;

/** These strike just after an interaction is answered. */
const MISHAPS = [
  'expireToken',
  'deleteMessage',
  'deleteChannel',
  'archiveThread',
  'losePermissions',
] as const;

type Mishap = (typeof MISHAPS)[number];
type Chance = keyof typeof REQUEST_FAULTS | Mishap | 'duplicate' | 'dropGateway';
type Delay = number | readonly [min: number, max: number];

/** Chances from 0 to 1: for each request in `REQUEST_FAULTS`, and for each interaction otherwise. */
export interface Chaos extends Readonly<Partial<Record<Chance, number>>> {
  readonly seed?: number;
  /** Milliseconds before a request takes effect. A range reorders requests. */
  readonly latency?: Delay;
  /** Milliseconds before an interaction reaches the bot. A range reorders events. */
  readonly eventLatency?: Delay;
}

export interface FaultControls {
  /** Fails the next matching request, or `times` of them. Returns a function that calls it off. */
  fail(match: Match, failure: Failure, times?: number): () => void;
  /** Keeps the next matching request from taking effect until it is released. */
  hold(match: Match): Hold;
  /** Replaces the seeded faults; `chaos({})` ends them. */
  chaos(chaos: Chaos): void;
}

export interface Faults {
  readonly controls: FaultControls;
  intercept(request: Request, exchange: Exchange | undefined): Promise<Failure | undefined>;
  /** Sends an interaction to the bot, through whatever faults are on. */
  deliver(exchange: Exchange): void;
}

interface Trap {
  readonly match: Match;
  readonly spring: (request: Request) => Failure | Promise<Failure | undefined>;
  times: number;
}

function matches(match: Match, request: Request): boolean {
  if (typeof match === 'string') return match === request.route;
  return match instanceof RegExp ? match.test(`${request.method} ${request.path}`) : match(request);
}

export function dispatchInteraction(world: World, gateway: Gateway, exchange: Exchange): void {
  gateway.dispatch({
    name: 'INTERACTION_CREATE',
    guildId: exchange.channel.guild?.id,
    data: () => exchange.payload,
    onSent: () => {
      exchange.deliveredAt ??= world.now();
    },
  });
}

function befall(world: World, places: Places, exchange: Exchange, mishap: Mishap): void {
  const { channel, originalId } = exchange;
  if (mishap === 'expireToken') exchange.expired = true;
  if (mishap === 'deleteMessage') deleteMessage(world, originalId ?? '');
  if (mishap === 'deleteChannel') places.deleteChannel(channel);
  if (mishap === 'archiveThread') channel.archived = isThread(channel);
  if (mishap === 'losePermissions') channel.botPermissions = 0n;
}

export function makeFaults(world: World, gateway: Gateway, places: Places): Faults {
  const traps = new Set<Trap>();
  let chaos: Chaos = {};
  let chances: Readonly<Record<string, unknown>> = {};
  let random = new MersenneTwister(1);

  function note(name: string, exchange: Exchange | undefined): true {
    exchange?.faults.push(name);
    world.events.emit('fault', name, exchange);
    return true;
  }
  function strikes(name: string, exchange: Exchange | undefined): boolean {
    const chance = chances[name];
    return typeof chance === 'number' && random.random() < chance && note(name, exchange);
  }
  function draw(delay: Delay = 0): number {
    return typeof delay === 'number' ? delay : delay[0] + random.random() * (delay[1] - delay[0]);
  }
  function dispatchLater(exchange: Exchange): void {
    const delay = draw(chaos.eventLatency);
    if (delay > 0) setTimeout(dispatchInteraction, delay, world, gateway, exchange).unref();
    else dispatchInteraction(world, gateway, exchange);
  }

  const controls: FaultControls = {
    fail(match, failure, times = 1) {
      const trap = { match, spring: () => failure, times };
      traps.add(trap);
      return () => void traps.delete(trap);
    },
    hold(match) {
      let release: Hold['release'] = () => {};
      const released = new Promise<Failure | undefined>((resolve) => {
        release = resolve;
      });
      const arrived = new Promise<Request>((resolve) => {
        const spring: Trap['spring'] = (request) => {
          resolve(request);
          return released;
        };
        traps.add({ match, spring, times: 1 });
      });
      return { arrived, release };
    },
    chaos(next) {
      chaos = next;
      chances = { ...next };
      random = new MersenneTwister(next.seed ?? 1);
    },
  };

  return {
    controls,
    async intercept(request, exchange) {
      for (const trap of traps) {
        if (!matches(trap.match, request)) continue;
        if (--trap.times <= 0) traps.delete(trap);
        note('trap', exchange);
        return trap.spring(request);
      }
      const failure = Object.entries(REQUEST_FAULTS).find(([name]) => strikes(name, exchange))?.[1];
      const delay = draw(chaos.latency);
      if (delay > 0) await sleep(delay);
      return failure;
    },
    deliver(exchange) {
      if (strikes('dropGateway', exchange)) gateway.drop();
      dispatchLater(exchange);
      if (strikes('duplicate', exchange)) dispatchLater(exchange);
      const mishap = MISHAPS.find((name) => strikes(name, exchange));
      if (mishap) void exchange.answered.then(() => befall(world, places, exchange, mishap));
    },
  };
}
