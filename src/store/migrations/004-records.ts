import { type Kysely, type SchemaModule, sql } from 'kysely';
import { required } from './columns.js';

async function createHistory(schema: SchemaModule): Promise<void> {
  await schema
    .createTable('members')
    .addColumn('member_id', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('name', 'text', required)
    .addColumn('played_at', 'bigint', required)
    .addPrimaryKeyConstraint('members_key', ['member_id', 'scope'])
    .execute();
  await schema.createIndex('members_scope').on('members').columns(['scope', 'played_at']).execute();
  await schema
    .createTable('results')
    .addColumn('session_id', 'text', required)
    .addColumn('member_id', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('versus', 'text', required)
    .addColumn('outcome', 'text', required)
    .addColumn('counted', 'integer', required)
    .addColumn('ranked', 'integer', required)
    .addColumn('ended_at', 'bigint', required)
    .addPrimaryKeyConstraint('results_key', ['session_id', 'member_id'])
    .execute();
  await schema.createIndex('results_member').on('results').columns(['member_id', 'scope']).execute();
  await schema.createIndex('results_scope').on('results').column('scope').execute();
}

async function createTotals(schema: SchemaModule): Promise<void> {
  await schema
    .createTable('totals')
    .addColumn('member_id', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('versus', 'text', required)
    .addColumn('won', 'integer', required)
    .addColumn('lost', 'integer', required)
    .addColumn('drawn', 'integer', required)
    .addColumn('streak', 'integer', required)
    .addColumn('best_streak', 'integer', required)
    .addPrimaryKeyConstraint('totals_key', ['member_id', 'scope', 'game', 'versus'])
    .execute();
  await schema.createIndex('totals_scope').on('totals').column('scope').execute();
  await schema
    .createTable('rivalries')
    .addColumn('member_id', 'text', required)
    .addColumn('rival_id', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('won', 'integer', required)
    .addColumn('lost', 'integer', required)
    .addColumn('drawn', 'integer', required)
    .addColumn('day', 'integer', required)
    .addColumn('ranked_that_day', 'integer', required)
    .addPrimaryKeyConstraint('rivalries_key', ['member_id', 'rival_id', 'scope', 'game'])
    .execute();
  await schema.createIndex('rivalries_rival').on('rivalries').columns(['rival_id', 'scope']).execute();
  await schema.createIndex('rivalries_scope').on('rivalries').column('scope').execute();
}

async function createStandings(schema: SchemaModule): Promise<void> {
  await schema
    .createTable('standings')
    .addColumn('member_id', 'text', required)
    .addColumn('scope', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('period', 'text', required)
    .addColumn('score', 'integer', required)
    .addColumn('games', 'integer', required)
    .addColumn('mu', 'double precision')
    .addColumn('sigma', 'double precision')
    .addColumn('expires_at', 'bigint')
    .addPrimaryKeyConstraint('standings_key', ['member_id', 'scope', 'game', 'period'])
    .execute();
  await schema
    .createIndex('standings_order')
    .on('standings')
    .columns(['scope', 'game', 'period', 'score', 'member_id'])
    .execute();
  await schema.createIndex('standings_expiry').on('standings').column('expires_at').execute();
  await schema
    .createTable('tiers')
    .addColumn('scope', 'text', required)
    .addColumn('game', 'text', required)
    .addColumn('period', 'text', required)
    .addColumn('score', 'integer', required)
    .addColumn('members', 'integer', required)
    .addColumn('expires_at', 'bigint')
    .addPrimaryKeyConstraint('tiers_key', ['scope', 'game', 'period', 'score'])
    .execute();
  await schema.createIndex('tiers_expiry').on('tiers').column('expires_at').execute();
}

export async function createRecords({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('servers').addColumn('played_at', 'bigint').execute();
  await schema
    .createIndex('servers_unjoined')
    .on('servers')
    .column('played_at')
    .where(sql.ref('joined_at'), 'is', null)
    .execute();
  await createHistory(schema);
  await createTotals(schema);
  await createStandings(schema);
}
