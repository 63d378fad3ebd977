// Kysely takes longer to write a query's SQL than SQLite takes to run it. So the queries of every move and ending are
// written once, with a slot in the place of each value.
import type { Compilable, CompiledQuery } from 'kysely';
import { LRUCache } from 'lru-cache';
import { isPostgres } from './batch.js';
import type { Database } from './schema.js';

type Value = string | number | null;

/** A value, a row, or a list of either. A row must have the same columns every time. */
type Argument = Value | object;

type Path = readonly (string | number)[];

class Slot {
  readonly path: Path;

  constructor(path: Path) {
    this.path = path;
  }

  [Symbol.toPrimitive](): never {
    throw new TypeError('A prepared query can only pass its values on');
  }
}

function slotsFor(given: unknown, path: Path): unknown {
  if (Array.isArray(given)) return given.map((item, index) => slotsFor(item, [...path, index]));
  if (typeof given !== 'object' || given === null) return new Slot(path);
  return Object.fromEntries(
    Object.entries(given).map(([key, item]) => [key, slotsFor(item, [...path, key])]),
  );
}

const valueAt = (given: unknown, path: Path): unknown =>
  path.reduce((within, key) => (within as Record<string | number, unknown>)[key], given);

/** Lists of another length need other SQL. */
const LENGTHS_KEPT = 16;

/** `build` is given slots, so it must not look at its arguments, other than at the length of a list. */
export function prepared<Args extends readonly Argument[], Row>(
  build: (db: Database, ...args: Args) => Compilable<Row>,
): (db: Database, ...args: Args) => CompiledQuery<Row> {
  const written = new LRUCache<string, CompiledQuery<Row>>({ max: LENGTHS_KEPT });
  return (db, ...args) => {
    const shape = `${isPostgres(db)} ${args.map((arg) => (Array.isArray(arg) ? arg.length : ''))}`;
    let query = written.get(shape);
    if (!query) {
      query = build(db, ...(slotsFor(args, []) as Args)).compile();
      written.set(shape, query);
    }
    const parameters = query.parameters.map((each) =>
      each instanceof Slot ? valueAt(args, each.path) : each,
    );
    return { ...query, parameters };
  };
}
