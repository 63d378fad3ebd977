import type { Kysely } from 'kysely';
import { key, required } from './columns.js';

export async function createNights({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('night_schedules')
    .addColumn('id', 'text', key)
    .addColumn('guild_id', 'text', required)
    .addColumn('channel_id', 'text', required)
    .addColumn('parts', 'text', required)
    .addColumn('time_zone', 'text', required)
    .addColumn('weekday', 'integer')
    .addColumn('minute', 'integer', required)
    .addColumn('language', 'text', required)
    .addColumn('threads', 'integer', required)
    .addColumn('opened_until', 'bigint', required)
    .addColumn('night_id', 'text', required)
    .addColumn('empty_nights', 'integer', required)
    .execute();
  await schema.createIndex('night_schedules_server').on('night_schedules').column('guild_id').execute();
  await schema
    .createTable('champion_roles')
    .addColumn('guild_id', 'text', key)
    .addColumn('role_id', 'text', required)
    .addColumn('problem', 'text')
    .execute();
  await schema
    .createTable('champions')
    .addColumn('guild_id', 'text', required)
    .addColumn('member_id', 'text', required)
    .addColumn('role_id', 'text', required)
    .addPrimaryKeyConstraint('champions_key', ['member_id', 'guild_id', 'role_id'])
    .execute();
  await schema.createIndex('champions_server').on('champions').column('guild_id').execute();
}
