import { createHash } from 'node:crypto';
import { type CompiledQuery, sql } from 'kysely';
import type { Period } from '../../core/period.js';
import type { Statement } from '../db/batch.js';
import type { Database } from '../db/schema.js';
import { GAME_VALUE_TABLES } from '../game-values.js';
import type { Erasure } from '../privacy/erase.js';

/** The id of the table over all games, among the leaderboards and in `game_values`. */
export const OVERALL = 'overall';

/** How many points a member has had from each rival in a season, under that rival's `rivalKey`. */
export type PointsByRival = Readonly<Record<string, number>>;

/** It holds no id, so it can stay when the rival deletes their data, and the season's limit with it. */
export const rivalKey = (guildId: string, season: Period, rivalId: string): string =>
  createHash('sha256').update(`${guildId} ${season.key} ${rivalId}`).digest('base64url').slice(0, 8);

const rowOf = (
  guildId: string,
  season: Period,
): { guild_id: string; game: string; topic: string; key: string } => ({
  guild_id: guildId,
  game: OVERALL,
  topic: season.key,
  key: 'points by rival',
});

/** Each `value` is the JSON of a member's `PointsByRival`. */
export const pointsByRivalQuery = (
  db: Database,
  guildId: string,
  season: Period,
  memberIds: readonly string[],
): CompiledQuery<{ member_id: string; value: string }> =>
  db
    .selectFrom('game_values')
    .select(['member_id', 'value'])
    .where((where) => where.and(rowOf(guildId, season)))
    .where('member_id', 'in', memberIds)
    .compile();

export function pointsByRivalWrite(
  db: Database,
  guildId: string,
  season: Period,
  members: readonly { readonly id: string; readonly byRival: PointsByRival }[],
): Statement {
  if (members.length === 0) return undefined;
  const rows = members.map(({ id, byRival }) => ({
    ...rowOf(guildId, season),
    member_id: id,
    value: JSON.stringify(byRival),
    expires_at: season.endsAt ?? 0,
  }));
  return db
    .insertInto('game_values')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(GAME_VALUE_TABLES.game_values.key).doUpdateSet({ value: sql`excluded.value` }),
    )
    .compile();
}

export const pointsByRivalIn = (guildId: string): Erasure => [
  ['game_values', sql`guild_id = ${guildId} and game = ${OVERALL}`],
];
