import { type RawBuilder, sql } from 'kysely';
import type { GameResult, Outcome } from '../../core/lifecycle/outcome.js';
import type { Member } from '../../core/options.js';
import { HOUR } from '../../core/time.js';
import type { Statement } from '../db/batch.js';
import type { Database, Tables } from '../db/schema.js';
import type { OutcomeCounts } from './tables.js';

/** The one scope of every game in a direct message or a group. */
export const OUTSIDE_SERVERS = 'dm';

export const scopeOf = (guildId: string | null): string => guildId ?? OUTSIDE_SERVERS;

export const countsOf = (outcome: Outcome): OutcomeCounts => ({
  won: Number(outcome === 'won'),
  lost: Number(outcome === 'lost'),
  drawn: Number(outcome === 'drawn'),
});

export interface DecidedGame {
  readonly sessionId: string;
  readonly scope: string;
  readonly game: string;
  readonly versus: GameResult['versus'];
  readonly counted: boolean;
  readonly ranked: boolean;
  readonly at: number;
  /** In the order of their ids, so that two transactions never wait for each other's rows. */
  readonly members: readonly { readonly id: string; readonly outcome: Outcome }[];
}

const STREAK = sql<number>`(totals.streak + 1) * excluded.won`;

const addToTotals = (db: Database, rows: readonly Total[]): Statement =>
  db
    .insertInto('totals')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'scope', 'game', 'versus']).doUpdateSet({
        won: sql`totals.won + excluded.won`,
        lost: sql`totals.lost + excluded.lost`,
        drawn: sql`totals.drawn + excluded.drawn`,
        streak: STREAK,
        best_streak: sql`case when ${STREAK} > totals.best_streak then ${STREAK} else totals.best_streak end`,
      }),
    )
    .compile();

/** Writes each member's result and, if the game counts, adds it to their totals. */
export function resultWrites(db: Database, decided: DecidedGame): Statement[] {
  const { sessionId, scope, game, versus, counted, ranked, at, members } = decided;
  const results = members.map(({ id, outcome }) => ({
    member_id: id,
    outcome,
    session_id: sessionId,
    scope,
    game,
    versus,
    counted: Number(counted),
    ranked: Number(ranked),
    ended_at: at,
  }));
  const totals = members.map(({ id, outcome }) => {
    const { won, lost, drawn } = countsOf(outcome);
    return { member_id: id, scope, game, versus, won, lost, drawn, streak: won, best_streak: won };
  });
  return [db.insertInto('results').values(results).compile(), counted ? addToTotals(db, totals) : undefined];
}

export type Total = Tables['totals'];

export function readTotals(db: Database, scope: string, memberId: string): Promise<Total[]> {
  return db
    .selectFrom('totals')
    .selectAll()
    .where('member_id', '=', memberId)
    .where('scope', '=', scope)
    .execute();
}

/** For an upsert. `played_at` is only kept to the hour, which spares most endings from rewriting the row and its index. */
export const playedLongBefore = (table: 'members' | 'servers'): RawBuilder<boolean> =>
  sql`coalesce(${sql.table(table)}.played_at, 0) <= excluded.played_at - ${sql.lit(HOUR)}`;

/** Notes when members played, and under what names. */
export const memberWrite = (db: Database, scope: string, members: readonly Member[], at: number): Statement =>
  db
    .insertInto('members')
    .values(members.map(({ id, name }) => ({ member_id: id, scope, name, played_at: at })))
    .onConflict((conflict) =>
      conflict
        .columns(['member_id', 'scope'])
        .doUpdateSet({ name: sql`excluded.name`, played_at: sql`excluded.played_at` })
        .where(sql<boolean>`members.name <> excluded.name or ${playedLongBefore('members')}`),
    )
    .compile();

/** Corrects the stored name of a member who has one. */
export async function rename(db: Database, scope: string, { id, name }: Member): Promise<void> {
  await db
    .updateTable('members')
    .set({ name })
    .where('member_id', '=', id)
    .where('scope', '=', scope)
    .where('name', '!=', name)
    .execute();
}

/** A member whose last game outside servers was no later than `idleSince`. */
export async function lapsedMember(db: Database, idleSince: number): Promise<string | undefined> {
  const row = await db
    .selectFrom('members')
    .select('member_id')
    .where('scope', '=', OUTSIDE_SERVERS)
    .where('played_at', '<=', idleSince)
    .limit(1)
    .executeTakeFirst();
  return row?.member_id;
}

export async function addTournamentWin(
  transaction: Database,
  guildId: string,
  memberId: string,
  game: string,
): Promise<void> {
  await transaction
    .insertInto('tournament_wins')
    .values({ member_id: memberId, scope: guildId, game, wins: 1 })
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'scope', 'game']).doUpdateSet({ wins: sql`tournament_wins.wins + 1` }),
    )
    .execute();
}

export const readTournamentWins = (
  db: Database,
  scope: string,
  memberId: string,
): Promise<Tables['tournament_wins'][]> =>
  db
    .selectFrom('tournament_wins')
    .selectAll()
    .where('member_id', '=', memberId)
    .where('scope', '=', scope)
    .execute();
