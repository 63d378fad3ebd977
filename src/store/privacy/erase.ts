import { setImmediate } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import { type Database, TABLE_NAMES, TABLES, type Tables } from '../db/schema.js';
import { OUTSIDE_SERVERS } from '../records/results.js';

/** SQLite works on the event loop, so no statement may delete much. */
export const BATCH = 200;

/** Rows to delete, in this order. What shows that the work is still to do comes last. */
export type Erasure = readonly (readonly [keyof Tables, RawBuilder<unknown>])[];

/** Deletes in batches and lets other work run between them. Returns how many of the `budget` batches are left. */
export async function erase(
  db: Database,
  erasure: Erasure,
  budget = Number.POSITIVE_INFINITY,
): Promise<number> {
  let left = budget;
  for (const [name, condition] of erasure) {
    const table = sql.table(name);
    const key = sql.join(TABLES[name].key.map((column) => sql.ref(column)));
    const batch = sql`select ${key} from ${table} where ${condition} limit ${sql.lit(BATCH)}`;
    const statement = sql`delete from ${table} where (${key}) in (${batch})`;
    while (left > 0) {
      const { numAffectedRows = 0n } = await statement.execute(db);
      if (numAffectedRows === 0n) break;
      left--;
      await setImmediate();
    }
  }
  return left;
}

/** For each table that has a column in this role, the rows for which `condition` holds of it. */
const rowsBy = (
  role: 'server' | 'member' | 'expires',
  condition: (column: RawBuilder<unknown>) => RawBuilder<unknown>,
): Erasure =>
  TABLE_NAMES.toReversed().flatMap((table) => {
    const column = TABLES[table][role];
    return column === undefined ? [] : [[table, condition(sql.ref(column))] as const];
  });

export const expiredRows = (now: number): Erasure => rowsBy('expires', (column) => sql`${column} <= ${now}`);

export const serverData = (guildId: string): Erasure =>
  rowsBy('server', (column) => sql`${column} = ${guildId}`);

export const recordsOutsideServers = (memberId: string): Erasure => [
  ['rivalries', sql`rival_id = ${memberId} and scope = ${OUTSIDE_SERVERS}`],
  ...(['rivalries', 'totals', 'results', 'members'] as const).map(
    (table) => [table, sql`member_id = ${memberId} and scope = ${OUTSIDE_SERVERS}`] as const,
  ),
];

/** All of a member's data but their live sessions. Remove their standings first, so that others' places move up. */
export const memberData = (memberId: string): Erasure => [
  [
    'sessions',
    sql`id in (select session_id from appearances where member_id = ${memberId})
      and not exists (select 1 from seats where seats.session_id = sessions.id)`,
  ],
  ['rivalries', sql`rival_id = ${memberId}`],
  ...rowsBy('member', (column) => sql`${column} = ${memberId}`),
];
