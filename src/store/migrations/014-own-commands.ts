import type { Kysely } from 'kysely';
import { required } from './columns.js';

export async function createOwnCommands({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('own_commands')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('name', 'text', required)
    .addColumn('mark', 'text', required)
    .execute();
}
