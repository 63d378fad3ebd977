import { type Kysely, sql } from 'kysely';
import { required } from './columns.js';

/** Gives every game a place for its values, and moves what the `/guess` packs have learned into it. */
export async function createGameValues(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema
    .createTable('game_values')
    .addColumn('guild_id', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('topic', 'text', required)
    .addColumn('member_id', 'text', required)
    .addColumn('key', 'text', required)
    .addColumn('value', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .addPrimaryKeyConstraint('game_values_key', ['guild_id', 'game', 'topic', 'member_id', 'key'])
    .execute();
  await schema
    .createIndex('game_values_latest')
    .on('game_values')
    .columns(['guild_id', 'game', 'topic', 'expires_at'])
    .execute();
  await schema.createIndex('game_values_member').on('game_values').column('member_id').execute();
  await schema.createIndex('game_values_expiry').on('game_values').column('expires_at').execute();
  await sql`insert into game_values
    select guild_id, 'guess', pack, member_id, entry, votes, expires_at from pack_lessons`.execute(db);
  await schema.dropTable('pack_lessons').execute();
}
