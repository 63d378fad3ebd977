import type { Kysely } from 'kysely';
import { required } from './columns.js';

export async function createDeletedRivalries({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('deleted_rivalries')
    .addColumn('scope', 'text', required)
    .addColumn('hash', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('ranked', 'integer', required)
    .addColumn('expires_at', 'bigint', required)
    .addPrimaryKeyConstraint('deleted_rivalries_key', ['scope', 'hash', 'game'])
    .execute();
  await schema.createIndex('deleted_rivalries_expiry').on('deleted_rivalries').column('expires_at').execute();
}
