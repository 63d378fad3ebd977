import type { Logger } from 'pino';
import type { Parent, Session } from '../../core/session.js';
import { type Clock, MINUTE } from '../../core/time.js';
import type { UploadQueue } from '../../files/upload-queue.js';
import type { GameCall, GameData } from '../../kit/call.js';
import type { AnyGame } from '../../kit/game.js';
import type { Interaction } from '../../kit/interaction.js';
import type { Database } from '../../store/db/schema.js';
import { NotInstalled } from '../../store/db/unreadable.js';
import { storageOf } from '../../store/game-values.js';
import { listCollections } from '../../store/servers/collections.js';
import type { Assets } from '../runtime/assets.js';
import type { Outages } from '../runtime/outages.js';
import type { FairLimiter, Queue } from '../runtime/queues.js';
import type { Command, Feature, ParentKind } from './command.js';
import type { Channels, Reply, Workers } from './ports.js';

/** The parts of a running bot. */
export interface Host {
  readonly db: Database;
  /** Resolves once all that has been saved is on the disk. Whatever is shown waits for it. */
  synced(): Promise<void>;
  readonly assets: Assets;
  readonly features: readonly Feature[];
  readonly games: readonly AnyGame[];
  readonly commands: readonly Command[];
  /** A command's name on Discord, which a host may have changed. Undefined if the host's own has that name. */
  commandName(name: string): string | undefined;
  /** A call as the kit gives it to a game. */
  callFor(game: AnyGame, call: Call): GameCall;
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
  if (!game) throw new NotInstalled(`No game is called ${id}`);
  return game;
}

export function parentKindOf({ features }: Host, { kind }: Parent): ParentKind {
  const found = features.flatMap(({ parents = [] }) => parents).find((parent) => parent.kind === kind);
  if (!found) throw new NotInstalled(`No event is called ${kind}`);
  return found;
}

/** One interaction as the host's own code sees it: with the running bot, and every way to answer. */
export interface Call extends Interaction {
  /** When the member clicked or typed, however long the interaction then waited. */
  readonly at?: number;
  readonly reply: Reply;
  readonly host: Host;
}

/** What a game may read and write in a server, through the database or a transaction on it. */
export const dataOf = ({ clock }: Host, db: Database, game: AnyGame, guildId: string | null): GameData => ({
  storage: storageOf(db, game.rules.id, () => clock.now()),
  savedFiles: (kind) => listCollections(db, guildId, kind),
});

/** Whatever was waiting while the bot was away has at least this long from its return. */
export const GRACE_MS = 5 * MINUTE;

/** The later deadline that a session or event is owed for an outage, if it is owed one. */
export function graceEnd(
  host: Host,
  { guildId, waitingSince }: Pick<Session, 'guildId' | 'waitingSince'>,
): number | undefined {
  const back = host.backSince(guildId);
  return waitingSince <= back && host.clock.now() < back + GRACE_MS ? back + GRACE_MS : undefined;
}
