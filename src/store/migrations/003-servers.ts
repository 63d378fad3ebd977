import type { Kysely } from 'kysely';
import { key, required } from './columns.js';

export async function createServers({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('servers')
    .addColumn('id', 'text', key)
    .addColumn('turn_seconds', 'integer')
    .addColumn('language', 'text')
    .addColumn('difficulty', 'text')
    .addColumn('leaderboards', 'integer')
    .addColumn('joined_at', 'bigint')
    .addColumn('removed_at', 'bigint')
    .execute();
  await schema.createIndex('servers_removal').on('servers').column('removed_at').execute();
  await schema
    .createTable('collections')
    .addColumn('guild_id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('asset', 'text', required)
    .addColumn('entries', 'integer', required)
    .addPrimaryKeyConstraint('collections_key', ['guild_id', 'kind', 'name'])
    .execute();
}
