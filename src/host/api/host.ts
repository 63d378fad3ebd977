import type { Logger } from 'pino';
import type { Parent } from '../../core/session.js';
import type { Clock } from '../../core/time.js';
import type { UploadQueue } from '../../files/upload-queue.js';
import type { Database } from '../../store/db/schema.js';
import { Unsupported } from '../../store/db/unreadable.js';
import type { Assets } from '../runtime/assets.js';
import type { FairLimiter } from '../runtime/fair-limiter.js';
import type { Outages } from '../runtime/outages.js';
import type { Queue } from '../runtime/queue.js';
import type { Command, Feature, ParentKind } from './command.js';
import type { AnyGame } from './game.js';
import type { Channels, Workers } from './ports.js';

/** The parts of a running bot. */
export interface Host {
  readonly db: Database;
  readonly assets: Assets;
  readonly features: readonly Feature[];
  readonly games: readonly AnyGame[];
  readonly commands: readonly Command[];
  readonly channels: Channels;
  readonly workers: Workers;
  readonly uploads: UploadQueue;
  /** Takes the steps of one session or event in turn, by its id. Nothing in it may wait for Discord. */
  readonly queue: Queue;
  /** Takes the loads that clicks cause in turn, by server, so that no burst takes every database connection. */
  readonly loads: FairLimiter;
  /** Looks for due jobs at once, and not at the next poll. Call it after a transaction that scheduled some. */
  runDueJobs(): void;
  /** When the bot last came back from being unable to hear this server: a start, a reconnection or an outage. */
  backSince(guildId: string | null): number;
  readonly outages: Outages;
  readonly clock: Clock;
  readonly log: Logger;
}

export function gameOf(host: Host, id: string): AnyGame {
  const game = host.games.find(({ rules }) => rules.id === id);
  if (!game) throw new Unsupported(`No game is called ${id}`);
  return game;
}

export function parentKindOf({ features }: Host, { kind }: Parent): ParentKind {
  const found = features.flatMap(({ parents = [] }) => parents).find((parent) => parent.kind === kind);
  if (!found) throw new Unsupported(`No event is called ${kind}`);
  return found;
}
