import { type CompiledQuery, sql } from 'kysely';
import { dayOf } from '../../core/period.js';
import type { Statement } from '../db/batch.js';
import type { Database, Tables } from '../db/schema.js';
import { countsOf, type DecidedGame } from './results.js';

export type Rivalry = Tables['rivalries'];

/** The same record from the side of `memberId`, who is one of its two members. */
export function seenBy(memberId: string, rivalry: Rivalry): Rivalry {
  const { member_id: first, won, lost } = rivalry;
  return first === memberId
    ? rivalry
    : { ...rivalry, member_id: memberId, rival_id: first, won: lost, lost: won };
}

/** Two members' records against each other, by game, as they are stored. */
export const rivalriesQuery = (
  db: Database,
  scope: string,
  one: string,
  other: string,
): CompiledQuery<Rivalry> =>
  db
    .selectFrom('rivalries')
    .selectAll()
    .where('member_id', '=', one < other ? one : other)
    .where('rival_id', '=', one < other ? other : one)
    .where('scope', '=', scope)
    .compile();

/** A member's record against one rival, by game. */
export async function readRivalries(
  db: Database,
  scope: string,
  memberId: string,
  rivalId: string,
): Promise<Rivalry[]> {
  const { rows } = await db.executeQuery(rivalriesQuery(db, scope, memberId, rivalId));
  return rows.map((row) => seenBy(memberId, row));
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
