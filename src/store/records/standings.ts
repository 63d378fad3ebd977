import { setImmediate } from 'node:timers/promises';
import { type CompiledQuery, sql } from 'kysely';
import type { Statement } from '../db/batch.js';
import type { Database, Tables } from '../db/schema.js';
import { BATCH, erase } from '../privacy/erase.js';
import { lockServer } from '../servers/servers.js';
import { pointsByRivalIn } from './overall.js';

export type Standing = Tables['standings'];

/** Names one leaderboard. */
export type LeaderboardKey = Pick<Standing, 'scope' | 'game' | 'period'>;

export interface Placing extends Pick<Standing, 'member_id' | 'score' | 'games'> {
  /** Members with equal scores share a place. */
  readonly place: number;
}

export const standingsQuery = (
  db: Database,
  { scope, game }: Omit<LeaderboardKey, 'period'>,
  periods: readonly string[],
  memberIds: readonly string[],
): CompiledQuery<Standing> =>
  db
    .selectFrom('standings')
    .selectAll()
    .where('member_id', 'in', memberIds)
    .where('scope', '=', scope)
    .where('game', '=', game)
    .where('period', 'in', periods)
    .compile();

/** Keeps the counts in step with the standings that are `removed` and `added`. Run it with the server's row locked. */
function scoreCountWrite(db: Database, removed: readonly Standing[], added: readonly Standing[]): Statement {
  const shifts = new Map<string, Tables['tiers']>();
  const shift = ({ scope, game, period, score, expires_at }: Standing, by: number): void => {
    const key = [scope, game, period, score].join();
    shifts.set(key, {
      scope,
      game,
      period,
      score,
      expires_at,
      members: (shifts.get(key)?.members ?? 0) + by,
    });
  };
  for (const standing of removed) shift(standing, -1);
  for (const standing of added) shift(standing, 1);
  const changed = [...shifts.values()].filter(({ members }) => members !== 0);
  if (changed.length === 0) return undefined;
  return db
    .insertInto('tiers')
    .values(changed)
    .onConflict((conflict) =>
      conflict
        .columns(['scope', 'game', 'period', 'score'])
        .doUpdateSet({ members: sql`tiers.members + excluded.members` }),
    )
    .compile();
}

/** How many members a leaderboard has, or how many of them score more than `above`. */
export async function countMembers(
  db: Database,
  { scope, game, period }: LeaderboardKey,
  above?: number,
): Promise<number> {
  const all = db
    .selectFrom('tiers')
    .select(sql<number>`coalesce(sum(members), 0)`.as('members'))
    .where('scope', '=', scope)
    .where('game', '=', game)
    .where('period', '=', period);
  return (await (above === undefined ? all : all.where('score', '>', above)).executeTakeFirstOrThrow())
    .members;
}

/** A `before` of no games is one that is not stored yet. */
export interface StandingChange {
  readonly before: Standing;
  readonly after: Standing;
}

/** Run these with the server's row locked since the standings were read. */
export function standingWrites(db: Database, changes: readonly StandingChange[]): Statement[] {
  if (changes.length === 0) return [];
  const standings = changes.map(({ after }) => after);
  const replaced = changes.map(({ before }) => before).filter(({ games }) => games > 0);
  const upsert = db
    .insertInto('standings')
    .values(standings)
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'scope', 'game', 'period']).doUpdateSet({
        score: sql`excluded.score`,
        games: sql`excluded.games`,
        mu: sql`excluded.mu`,
        sigma: sql`excluded.sigma`,
      }),
    );
  return [scoreCountWrite(db, replaced, standings), upsert.compile()];
}

async function removeBatch(
  transaction: Database,
  scope: string,
  memberId: string | undefined,
): Promise<number> {
  await lockServer(transaction, scope);
  const whose = memberId === undefined ? sql`` : sql`and member_id = ${memberId}`;
  const key = sql`member_id, scope, game, period`;
  const { rows } = await sql<Standing>`delete from standings
    where (${key}) in (select ${key} from standings where scope = ${scope} ${whose} limit ${sql.lit(BATCH)})
    returning *`.execute(transaction);
  const recount = scoreCountWrite(transaction, rows, []);
  if (recount) await transaction.executeQuery(recount);
  return rows.length;
}

/** Takes one member, or everyone, off a server's leaderboards. The places are right after every batch. */
export async function removeStandings(db: Database, scope: string, memberId?: string): Promise<void> {
  while (
    (await db.transaction().execute((transaction) => removeBatch(transaction, scope, memberId))) === BATCH
  ) {
    await setImmediate();
  }
  if (memberId === undefined) await erase(db, pointsByRivalIn(scope));
}

/** The servers on whose leaderboards a member stands. */
export async function serversWithStandings(db: Database, memberId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('standings')
    .select('scope')
    .distinct()
    .where('member_id', '=', memberId)
    .execute();
  return rows.map(({ scope }) => scope);
}

const placeOf = async (db: Database, key: LeaderboardKey, score: number): Promise<number> =>
  (await countMembers(db, key, score)) + 1;

export async function readPlacing(
  db: Database,
  key: LeaderboardKey,
  memberId: string,
): Promise<Placing | undefined> {
  const [standing] = (await db.executeQuery(standingsQuery(db, key, [key.period], [memberId]))).rows;
  return standing && { ...standing, place: await placeOf(db, key, standing.score) };
}

/** A stretch of a leaderboard, best first. */
export async function readPlacings(
  db: Database,
  key: LeaderboardKey,
  offset: number,
  limit: number,
): Promise<(Placing & { readonly name: string })[]> {
  const stretch = db
    .selectFrom('standings')
    .where('scope', '=', key.scope)
    .where('game', '=', key.game)
    .where('period', '=', key.period)
    .select(['member_id', 'scope', 'score', 'games'])
    .orderBy('score', 'desc')
    .orderBy('member_id', 'desc')
    .limit(limit)
    .offset(offset);
  const rows = await db
    .selectFrom(stretch.as('stretch'))
    .leftJoin('members', (join) =>
      join.onRef('members.member_id', '=', 'stretch.member_id').onRef('members.scope', '=', 'stretch.scope'),
    )
    .select(['stretch.member_id', 'score', 'games', sql<string>`coalesce(name, '')`.as('name')])
    .orderBy('score', 'desc')
    .orderBy('stretch.member_id', 'desc')
    .execute();
  const [top] = rows;
  if (!top) return [];
  const topPlace = await placeOf(db, key, top.score);
  return rows.map((row) => {
    const firstEqual = rows.findIndex(({ score }) => score === row.score);
    return { ...row, place: firstEqual === 0 ? topPlace : offset + firstEqual + 1 };
  });
}
