import { type SelectQueryBuilder, sql } from 'kysely';
import type { Database, Tables } from './schema.js';

export type Standing = Tables['standings'];

/** Names one leaderboard. */
export type Ladder = Pick<Standing, 'scope' | 'game' | 'period'>;

export interface Placing extends Pick<Standing, 'member_id' | 'score' | 'games'> {
  /** Members with equal scores share a place. */
  readonly place: number;
}

export function readStandings(
  db: Database,
  { scope, game }: Omit<Ladder, 'period'>,
  periods: readonly string[],
  memberIds: readonly string[],
): Promise<Standing[]> {
  return db
    .selectFrom('standings')
    .selectAll()
    .where('member_id', 'in', memberIds)
    .where('scope', '=', scope)
    .where('game', '=', game)
    .where('period', 'in', periods)
    .execute();
}

export async function saveStandings(db: Database, standings: readonly Standing[]): Promise<void> {
  await db
    .insertInto('standings')
    .values(standings)
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'scope', 'game', 'period']).doUpdateSet({
        score: sql`excluded.score`,
        games: sql`excluded.games`,
        mu: sql`excluded.mu`,
        sigma: sql`excluded.sigma`,
      }),
    )
    .execute();
}

const on = (db: Database, { scope, game, period }: Ladder): SelectQueryBuilder<Tables, 'standings', object> =>
  db.selectFrom('standings').where('scope', '=', scope).where('game', '=', game).where('period', '=', period);

/** How many members are on a leaderboard, counting no further than `most`. */
export async function countStandings(db: Database, ladder: Ladder, most: number): Promise<number> {
  const { members } = await db
    .selectFrom(on(db, ladder).select('score').limit(most).as('listed'))
    .select(({ fn }) => fn.countAll<number>().as('members'))
    .executeTakeFirstOrThrow();
  return members;
}

async function placeOf(db: Database, ladder: Ladder, score: number): Promise<number> {
  const { ahead } = await on(db, ladder)
    .where('score', '>', score)
    .select(({ fn }) => fn.countAll<number>().as('ahead'))
    .executeTakeFirstOrThrow();
  return ahead + 1;
}

export async function readPlacing(
  db: Database,
  ladder: Ladder,
  memberId: string,
): Promise<Placing | undefined> {
  const [standing] = await readStandings(db, ladder, [ladder.period], [memberId]);
  return standing && { ...standing, place: await placeOf(db, ladder, standing.score) };
}

/** A stretch of a leaderboard, best first. */
export async function readPlacings(
  db: Database,
  ladder: Ladder,
  offset: number,
  limit: number,
): Promise<(Placing & { readonly name: string })[]> {
  const stretch = on(db, ladder)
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
  const topPlace = await placeOf(db, ladder, top.score);
  return rows.map((row) => {
    const firstEqual = rows.findIndex(({ score }) => score === row.score);
    return { ...row, place: firstEqual === 0 ? topPlace : offset + firstEqual + 1 };
  });
}
