import type { Kysely } from 'kysely';
import { key, ofSession, required } from './columns.js';

export async function createSessions({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('assets')
    .addColumn('hash', 'text', key)
    .addColumn('used_at', 'bigint', required)
    .addColumn('content', 'text', required)
    .execute();
  await schema
    .createTable('sessions')
    .addColumn('id', 'text', key)
    .addColumn('game', 'text', required)
    .addColumn('guild_id', 'text')
    .addColumn('channel_id', 'text', required)
    .addColumn('shard_key', 'bigint', required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('asset', 'text')
    .addColumn('subject', 'text')
    .addColumn('version', 'integer', required)
    .addColumn('due_at', 'bigint', required)
    .addColumn('format', 'integer', required)
    .addColumn('data', 'text', required)
    .execute();
  await schema.createIndex('sessions_due').on('sessions').columns(['due_at', 'shard_key']).execute();
  await schema
    .createIndex('sessions_channel')
    .on('sessions')
    .columns(['channel_id', 'game', 'created_at'])
    .execute();
  await schema.createIndex('sessions_guild').on('sessions').column('guild_id').execute();
  await schema.createIndex('sessions_asset').on('sessions').column('asset').execute();
  await schema
    .createTable('seats')
    .addColumn('channel_id', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('holder', 'text', required)
    .addColumn('session_id', 'text', ofSession)
    .addPrimaryKeyConstraint('seats_key', ['channel_id', 'game', 'holder'])
    .execute();
  await schema.createIndex('seats_session').on('seats').column('session_id').execute();
  await schema
    .createTable('appearances')
    .addColumn('session_id', 'text', ofSession)
    .addColumn('member_id', 'text', required)
    .addPrimaryKeyConstraint('appearances_key', ['session_id', 'member_id'])
    .execute();
  await schema.createIndex('appearances_member').on('appearances').column('member_id').execute();
}
