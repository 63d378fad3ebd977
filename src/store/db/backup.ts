import { type Kysely, sql } from 'kysely';
import { z } from 'zod';
import { Fatal } from '../../fatal.js';
import { MIGRATIONS } from '../migrations/index.js';
import { appliedMigrations, migrate } from './open.js';
import { type Database, TABLE_NAMES, TABLES } from './schema.js';
import type { Storage } from './storage.js';

/** A dump is a line of JSON for each of these. It names its schema, so a later release can migrate it. */
const header = z.object({ parlor: z.literal(1), schema: z.string() });
const line = z.union([
  z.tuple([z.string(), z.record(z.string(), z.union([z.string(), z.number(), z.null()]))]),
  z.object({ rows: z.int() }),
]);

type Row = Record<string, string | number | null>;
type AnyTables = Kysely<Record<string, Row>>;

const PAGE = 500;
/** These hold up to megabytes in a row. */
const BULKY = ['assets', 'tallies'];

const pageSize = (table: string): number => (BULKY.includes(table) ? 5 : PAGE);

/** The key of every table that any release has had, in the order of restoring. */
const KEYS: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(TABLE_NAMES.map((table) => [table, TABLES[table].key])),
  pack_lessons: ['guild_id', 'pack', 'member_id', 'entry'],
};

async function tablesIn(db: Database): Promise<string[]> {
  const present = (await db.introspection.getTables()).map(({ name }) => name);
  return Object.keys(KEYS).filter((table) => present.includes(table));
}

async function* rowsOf(db: Database, table: string): AsyncGenerator<Row[]> {
  const keys = KEYS[table] ?? [];
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  let last: Row | undefined;
  do {
    const after = last && sql`where (${columns}) > (${sql.join(keys.map((key) => last?.[key]))})`;
    const query = sql<Row>`select * from ${sql.table(table)} ${after ?? sql``} order by ${columns} limit ${pageSize(table)}`;
    const { rows } = await query.execute(db);
    yield rows;
    last = rows[pageSize(table) - 1];
  } while (last);
}

/** Everything in the database as lines of text that either kind of database can load. Run it in a snapshot. */
export async function* dump(db: Database): AsyncGenerator<string> {
  const schema = (await appliedMigrations(db)).at(-1);
  if (schema === undefined)
    throw new Fatal(
      'Parlor has never run on this database, so there is nothing to back up: check DATABASE_URL.',
    );
  yield `${JSON.stringify({ parlor: 1, schema })}\n`;
  let count = 0;
  for (const table of await tablesIn(db)) {
    for await (const rows of rowsOf(db, table)) {
      count += rows.length;
      yield rows.map((row) => `${JSON.stringify([table, row])}\n`).join('');
    }
  }
  yield `${JSON.stringify({ rows: count })}\n`;
}

function parseLine<T>(schema: z.ZodType<T>, text: string | undefined): T | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

async function insertAll(
  db: AnyTables,
  lines: AsyncIterable<string>,
  tables: readonly string[],
): Promise<number> {
  let batch: { table: string; rows: Row[] } = { table: '', rows: [] };
  const flush = async (table: string): Promise<void> => {
    if (batch.rows.length > 0) await db.insertInto(batch.table).values(batch.rows).execute();
    batch = { table, rows: [] };
  };
  let count = 0;
  let number = 1;
  for await (const text of lines) {
    number++;
    if (text.trim() === '') continue;
    const parsed = parseLine(line, text);
    if (parsed && 'rows' in parsed) {
      await flush('');
      if (parsed.rows === count) return count;
      break;
    }
    if (!parsed || !tables.includes(parsed[0]))
      throw new Fatal(`Line ${number} of the backup is damaged, so nothing was restored.`);
    if (parsed[0] !== batch.table || batch.rows.length >= pageSize(batch.table)) await flush(parsed[0]);
    batch.rows.push(parsed[1]);
    count++;
  }
  throw new Fatal('The backup is incomplete, so nothing was restored: copy it again, or use an earlier one.');
}

async function checkEmpty(db: Database, schema: string): Promise<void> {
  const notEmpty = new Fatal(
    'This database is already in use, so nothing was restored: set DATABASE_URL to a new file or an empty database.',
  );
  if ((await appliedMigrations(db)).some((name) => name > schema)) throw notEmpty;
  for (const table of await tablesIn(db)) {
    if ((await sql`select 1 from ${sql.table(table)} limit 1`.execute(db)).rows.length > 0) throw notEmpty;
  }
}

/** Loads a dump into an empty database, all or nothing, and migrates it to this release. Returns the row count. */
export async function load(storage: Storage, lines: AsyncGenerator<string>): Promise<number> {
  let first = await lines.next();
  while (!first.done && first.value.trim() === '') first = await lines.next();
  const schema = parseLine(header, first.value)?.schema;
  if (schema === undefined) throw new Fatal('That file is not one that "parlor backup" wrote.');
  if (!(schema in MIGRATIONS))
    throw new Fatal('That backup is from a newer release of Parlor: upgrade Parlor first.');
  await checkEmpty(storage.db, schema);
  await migrate(storage, schema);
  const tables = await tablesIn(storage.db);
  const count = await storage.db
    .transaction()
    .execute((db) => insertAll(db as unknown as AnyTables, lines, tables));
  await migrate(storage);
  return count;
}
