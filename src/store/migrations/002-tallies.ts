import type { Kysely } from 'kysely';
import { key, required } from './columns.js';

export async function createTallies({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('tallies')
    .addColumn('id', 'text', key)
    .addColumn('guild_id', 'text')
    .addColumn('member_id', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .addColumn('data', 'text', required)
    .execute();
  await schema.createIndex('tallies_expiry').on('tallies').column('expires_at').execute();
}
