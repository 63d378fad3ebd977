import { DAY } from '../../core/time.js';
import type { Database } from '../../store/db/schema.js';
import {
  type Erasure,
  erase,
  expiredRows,
  recordsOutsideServers,
  serverData,
} from '../../store/privacy/erase.js';
import { lapsedMember } from '../../store/records/results.js';
import { joinedServers, lapsedServer, markJoined, markRemoved } from '../../store/servers/servers.js';
import { pruneAssets } from '../../store/sessions/assets.js';
import type { Host } from '../api/host.js';

export const DAYS_KEPT_AFTER_REMOVAL = 30;
/** For records that no removal will ever end: outside servers, and in servers that never added the bot. */
export const DAYS_KEPT_IDLE = 365;

/** A shutdown waits for a run, so what does not fit in one is left for the next. */
const BATCHES_PER_RUN = 250;

async function nextLapsed(db: Database, now: number): Promise<Erasure | undefined> {
  const idleSince = now - DAYS_KEPT_IDLE * DAY;
  const guildId = await lapsedServer(db, now - DAYS_KEPT_AFTER_REMOVAL * DAY, idleSince);
  if (guildId !== undefined) return serverData(guildId);
  const memberId = await lapsedMember(db, idleSince);
  return memberId === undefined ? undefined : recordsOutsideServers(memberId);
}

/** Deletes what is no longer needed. Every process runs it once a minute, so it must be cheap and safe to repeat. */
export async function prune({ db, clock }: Pick<Host, 'db' | 'clock'>): Promise<void> {
  const now = clock.now();
  let budget = await erase(db, expiredRows(now), BATCHES_PER_RUN);
  while (budget > 0) {
    const lapsed = await nextLapsed(db, now);
    if (!lapsed) break;
    budget = await erase(db, lapsed, budget);
  }
  await pruneAssets(db, now);
}

const IDS_PER_STATEMENT = 500;

const inBatches = (ids: readonly string[]): string[][] =>
  Array.from({ length: Math.ceil(ids.length / IDS_PER_STATEMENT) }, (_, batch) =>
    ids.slice(batch * IDS_PER_STATEMENT, (batch + 1) * IDS_PER_STATEMENT),
  );

/** Catches up on the joins and removals that a shard missed. Discord's list includes servers in an outage. */
export async function noteServers(
  { db, clock }: Host,
  guildIds: readonly string[],
  shard: { readonly id: number; readonly count: number },
): Promise<void> {
  const now = clock.now();
  const known = await joinedServers(db, shard);
  const knownIds = new Set(known.map(({ id }) => id));
  const present = new Set(guildIds);
  const added = guildIds.filter((id) => !knownIds.has(id));
  // A server that has joined since Discord made its list is not missing from it.
  const missing = known.filter(({ id, joined_at: joinedAt }) => !present.has(id) && (joinedAt ?? now) < now);
  for (const ids of inBatches(added)) await markJoined(db, ids, now);
  for (const ids of inBatches(missing.map(({ id }) => id))) await markRemoved(db, ids, now);
}

export const noteJoined = ({ db, clock }: Host, guildId: string): Promise<void> =>
  markJoined(db, [guildId], clock.now());

export const noteRemoved = ({ db, clock }: Host, guildId: string): Promise<void> =>
  markRemoved(db, [guildId], clock.now());
