import { type SelectQueryBuilder, sql } from 'kysely';
import { DAY } from '../core/time.js';
import type { Storage, Topic } from '../kit/call.js';
import type { Database, TableInfos, Tables } from './db/schema.js';

export interface GameValueTables {
  /** What games keep between sessions. An empty id is no server or no member, and `value` is JSON. */
  game_values: {
    guild_id: string;
    game: string;
    topic: string;
    member_id: string;
    key: string;
    value: string;
    expires_at: number;
  };
}

export const GAME_VALUE_TABLES: TableInfos<GameValueTables> = {
  game_values: {
    key: ['guild_id', 'game', 'topic', 'member_id', 'key'],
    server: 'guild_id',
    member: 'member_id',
    expires: 'expires_at',
  },
};

const MOST_KEPT_MS = 365 * DAY;
/** For what is the server's alone. A time that never comes, so that the values still sort by when they were set. */
const SERVERS_KEPT_MS = 1000 * MOST_KEPT_MS;

type Owner = Pick<GameValueTables['game_values'], 'guild_id' | 'game' | 'topic' | 'member_id'>;

/** One game's part of the table. */
export function storageOf(db: Database, game: string, now: () => number): Storage {
  function ownerOf({ name, guildId, memberId }: Topic): Owner {
    if (!guildId && !memberId) throw new Error(`The topic ${name} of ${game} has no server and no member`);
    return { guild_id: guildId ?? '', game, topic: name, member_id: memberId ?? '' };
  }

  function within(topic: Topic): Partial<Owner> {
    const { member_id, ...anyMember } = ownerOf(topic);
    return member_id === '' ? anyMember : { ...anyMember, member_id };
  }

  const select = (
    columns: Partial<Owner> & { key?: string },
  ): SelectQueryBuilder<Tables, 'game_values', object> =>
    db
      .selectFrom('game_values')
      .where(({ and }) => and(columns))
      .where('expires_at', '>', now());

  return {
    async get(topic, key) {
      const row = await select({ ...ownerOf(topic), key })
        .select('value')
        .executeTakeFirst();
      return row && JSON.parse(row.value);
    },
    async set(topic, key, value, keptMs = MOST_KEPT_MS) {
      const most = topic.memberId ? MOST_KEPT_MS : SERVERS_KEPT_MS;
      const columns = { value: JSON.stringify(value), expires_at: now() + Math.min(keptMs, most) };
      await db
        .insertInto('game_values')
        .values({ ...ownerOf(topic), key, ...columns })
        .onConflict((conflict) => conflict.columns(GAME_VALUE_TABLES.game_values.key).doUpdateSet(columns))
        .execute();
    },
    async list(topic, most) {
      const rows = await select(within(topic))
        .select(['key', 'value', 'member_id'])
        .orderBy('expires_at', 'desc')
        .limit(most)
        .execute();
      return rows.map(({ key, value, member_id }) => ({
        key,
        value: JSON.parse(value),
        ...(member_id && { memberId: member_id }),
      }));
    },
    async count(topic) {
      return (await select(within(topic)).select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow())
        .count;
    },
    async clear(topic, key) {
      await db
        .deleteFrom('game_values')
        .where(({ and }) => and({ ...within(topic), ...(key !== undefined && { key }) }))
        .execute();
    },
  };
}
