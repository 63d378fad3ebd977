import { CompiledQuery, PostgresAdapter } from 'kysely';
import type { Database } from './schema.js';

/** A query that is ready to run, or undefined for one that is not needed this time. */
export type Statement<Row = unknown> = CompiledQuery<Row> | undefined;

type RowsOf<Statements> = {
  -readonly [Index in keyof Statements]: NonNullable<Statements[Index]> extends CompiledQuery<infer Row>
    ? Row[]
    : never;
};

export const isPostgres = (db: Database): boolean => db.getExecutor().adapter instanceof PostgresAdapter;

const returnsRows = ({ sql }: CompiledQuery): boolean => /^select | returning /.test(sql);

/** Each statement becomes a part of one `with` query, whose single row holds the rows of them all. */
async function runAsOneQuery(db: Database, statements: readonly Statement[]): Promise<unknown[][]> {
  const parts: string[] = [];
  const columns: string[] = [];
  const parameters: unknown[] = [];
  for (const [index, statement] of statements.entries()) {
    if (!statement) continue;
    const text = statement.sql.replace(/\$(\d+)/g, (_, number) => `$${parameters.length + Number(number)}`);
    parts.push(`part${index} as (${text})`);
    parameters.push(...statement.parameters);
    if (returnsRows(statement))
      columns.push(`(select json_agg(part${index}) from part${index}) as "${index}"`);
  }
  if (parts.length === 0) return statements.map(() => []);
  const query = CompiledQuery.raw(`with ${parts.join(', ')} select ${columns.join(', ')}`, parameters);
  const { rows } = await db.executeQuery<Record<number, unknown[] | null>>(query);
  return statements.map((_, index) => rows[0]?.[index] ?? []);
}

const runInOrder = (db: Database, statements: readonly Statement[]): Promise<unknown[][]> =>
  db.getExecutor().provideConnection(async (connection) => {
    const rows: unknown[][] = [];
    for (const statement of statements)
      rows.push(statement ? (await connection.executeQuery(statement)).rows : []);
    return rows;
  });

/**
 * Runs statements in one round trip to PostgreSQL, or in order on SQLite, and returns the rows of each.
 * It is for the transaction of an ending, which holds its server's lock for as long as its round trips take.
 * On PostgreSQL none sees what another writes. So no two may write the same row, and one that reads a row
 * must come before the one that writes it.
 */
export function runBatch<const Statements extends readonly Statement[]>(
  transaction: Database,
  statements: Statements,
): Promise<RowsOf<Statements>> {
  const run = isPostgres(transaction) ? runAsOneQuery : runInOrder;
  return run(transaction, statements) as Promise<RowsOf<Statements>>;
}
