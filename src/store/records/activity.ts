import { type CompiledQuery, sql } from 'kysely';
import { WEEK, weekStart } from '../../core/period.js';
import type { Database, Tables } from '../db/schema.js';

/** How many weeks are shown, the current one included. Older ones are deleted. */
export const ACTIVITY_WEEKS = 12;

export const EVENT_KINDS = ['tournament', 'race', 'daily'] as const;

export type GameCount = Pick<Tables['game_counts'], 'week_at' | 'kind' | 'started' | 'finished'>;

export interface MemberCount {
  readonly week_at: number;
  readonly played: number;
  readonly came_back: number;
}

const expiryOf = (week: number): number => week + ACTIVITY_WEEKS * WEEK;

/** Notes that members played this week. It reads when they last played, so it goes before `memberWrite`. */
export function activeMemberWrite(
  db: Database,
  guildId: string,
  memberIds: readonly string[],
  now: number,
): CompiledQuery {
  const week = weekStart(now);
  const rows = memberIds.map((id) => ({
    member_id: id,
    scope: guildId,
    week_at: week,
    came_back: sql<number>`(select count(*) from members where member_id = ${id} and scope = ${guildId} and played_at < ${week})`,
    expires_at: expiryOf(week),
  }));
  return db
    .insertInto('active_members')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .compile();
}

/** Both counts go to the week in which the game began, so that no week finishes more than it started. */
export function gameCountWrite(
  db: Database,
  guildId: string,
  startedAt: number,
  { kind, started, finished }: Omit<GameCount, 'week_at'>,
): CompiledQuery {
  const week = weekStart(startedAt);
  return db
    .insertInto('game_counts')
    .values({ scope: guildId, week_at: week, kind, started, finished, expires_at: expiryOf(week) })
    .onConflict((conflict) =>
      conflict.columns(['scope', 'week_at', 'kind']).doUpdateSet({
        started: sql`game_counts.started + excluded.started`,
        finished: sql`game_counts.finished + excluded.finished`,
      }),
    )
    .compile();
}

export interface CountedEvent {
  readonly guildId: string;
  readonly kind: string;
  readonly startedAt: number;
}

/** Counts an event as started, as finished, or as both at once. */
export async function countEvent(
  transaction: Database,
  { guildId, kind, startedAt }: CountedEvent,
  ...stages: readonly ('started' | 'finished')[]
): Promise<void> {
  const counts = {
    kind,
    started: Number(stages.includes('started')),
    finished: Number(stages.includes('finished')),
  };
  await transaction.executeQuery(gameCountWrite(transaction, guildId, startedAt, counts));
}

export const readGameCounts = (db: Database, guildId: string, since: number): Promise<GameCount[]> =>
  db
    .selectFrom('game_counts')
    .select(['week_at', 'kind', 'started', 'finished'])
    .where('scope', '=', guildId)
    .where('week_at', '>=', since)
    .execute();

/** One week at a time, since SQLite counts on the event loop. */
export const readMemberCount = async (db: Database, guildId: string, week: number): Promise<MemberCount> => ({
  week_at: week,
  ...(await db
    .selectFrom('active_members')
    .select([sql<number>`count(*)`.as('played'), sql<number>`coalesce(sum(came_back), 0)`.as('came_back')])
    .where('scope', '=', guildId)
    .where('week_at', '=', week)
    .executeTakeFirstOrThrow()),
});

/** The sessions that began since then and have not ended. */
export async function liveSessionIds(db: Database, guildId: string, since: number): Promise<string[]> {
  const rows = await db
    .selectFrom('sessions')
    .innerJoin('seats', 'seats.session_id', 'sessions.id')
    .select('id')
    .distinct()
    .where('guild_id', '=', guildId)
    .where('created_at', '>=', since)
    .execute();
  return rows.map(({ id }) => id);
}
