import { createHash } from 'node:crypto';
import { type CompiledQuery, sql } from 'kysely';
import { dayOf } from '../../core/period.js';
import { DAY } from '../../core/time.js';
import type { Statement } from '../db/batch.js';
import type { Database, Tables } from '../db/schema.js';
import { countsOf, type DecidedGame } from './results.js';

type Rivalry = Tables['rivalries'];

/** The same record from the side of `memberId`, who is one of its two members. */
export function seenBy(memberId: string, rivalry: Rivalry): Rivalry {
  const { member_id: first, won, lost } = rivalry;
  return first === memberId
    ? rivalry
    : { ...rivalry, member_id: memberId, rival_id: first, won: lost, lost: won };
}

const keyOf = (
  scope: string,
  one: string,
  other: string,
): Pick<Rivalry, 'scope' | 'member_id' | 'rival_id'> =>
  one < other ? { scope, member_id: one, rival_id: other } : { scope, member_id: other, rival_id: one };

/** A member's record against one rival, by game. */
export async function readRivalries(
  db: Database,
  scope: string,
  memberId: string,
  rivalId: string,
): Promise<Rivalry[]> {
  const rows = await db
    .selectFrom('rivalries')
    .selectAll()
    .where((where) => where.and(keyOf(scope, memberId, rivalId)))
    .execute();
  return rows.map((row) => seenBy(memberId, row));
}

const hashOf = ({
  scope,
  day,
  member_id,
  rival_id,
}: Pick<Rivalry, 'scope' | 'day' | 'member_id' | 'rival_id'>): string =>
  createHash('sha256').update(`${scope} ${day} ${member_id} ${rival_id}`).digest('base64url');

export type RankedCount = Pick<Tables['deleted_rivalries'], 'game' | 'ranked'>;

/** Two members' ranked games against each other today, with those from before either deleted their data. */
export function rankedTodayQuery(
  db: Database,
  scope: string,
  [one, other]: readonly [string, string],
  now: number,
): CompiledQuery<RankedCount> {
  const today = { ...keyOf(scope, one, other), day: dayOf(now) };
  const deleted = db
    .selectFrom('deleted_rivalries')
    .select(['game', 'ranked'])
    .where((where) => where.and({ scope, hash: hashOf(today) }));
  return db
    .selectFrom('rivalries')
    .select(['game', 'ranked_that_day as ranked'])
    .where((where) => where.and(today))
    .unionAll(deleted)
    .compile();
}

/** Deletes a member's rivalries that have ranked games today, and keeps those counts so that the day's cap holds. */
export function keepRankedToday(db: Database, memberId: string, now: number): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const rivalries = await transaction
      .deleteFrom('rivalries')
      .where((where) => where.or({ member_id: memberId, rival_id: memberId }))
      .where('day', '=', dayOf(now))
      .where('ranked_that_day', '>', 0)
      .returningAll()
      .execute();
    for (const rivalry of rivalries) {
      const { scope, game, day, ranked_that_day: ranked } = rivalry;
      await transaction
        .insertInto('deleted_rivalries')
        .values({ scope, hash: hashOf(rivalry), game, ranked, expires_at: (day + 1) * DAY })
        .onConflict((conflict) =>
          conflict
            .columns(['scope', 'hash', 'game'])
            .doUpdateSet({ ranked: sql`deleted_rivalries.ranked + excluded.ranked` }),
        )
        .execute();
    }
  });
}

const addRivalry = (db: Database, row: Rivalry): Statement =>
  db
    .insertInto('rivalries')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'rival_id', 'scope', 'game']).doUpdateSet({
        won: sql`rivalries.won + excluded.won`,
        lost: sql`rivalries.lost + excluded.lost`,
        drawn: sql`rivalries.drawn + excluded.drawn`,
        day: row.day,
        ranked_that_day: sql`excluded.ranked_that_day + case when rivalries.day = excluded.day then rivalries.ranked_that_day else 0 end`,
      }),
    )
    .compile();

/** Adds a game between two members. */
export function rivalryWrite(db: Database, { scope, game, ranked, at, members }: DecidedGame): Statement {
  const [first, second] = members;
  if (!first || !second) throw new RangeError('A rivalry takes two members');
  const today = { day: dayOf(at), ranked_that_day: Number(ranked) };
  return addRivalry(db, {
    member_id: first.id,
    rival_id: second.id,
    scope,
    game,
    ...countsOf(first.outcome),
    ...today,
  });
}
