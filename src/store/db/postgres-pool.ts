import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import { SECOND } from '../../core/time.js';

const CONNECT_MS = 5 * SECOND;

export interface Limits {
  /** How long a query may go unanswered before its connection is taken for dead. */
  readonly silenceMs: number;
  /** In a transaction: how long to wait for a lock. 0 is no limit. */
  readonly lockMs: number;
  /** How long the server keeps the locks of a transaction whose client has gone silent. 0 is no limit. */
  readonly abandonedMs: number;
}

export interface Pool {
  /** The same connections, for Kysely to use within these limits. */
  within(limits: Limits): PostgresPool;
  close(): Promise<void>;
}

/** pg gives 64-bit integers as strings. Ours are times and counts, which a number holds exactly. */
function wholeNumberTypes(driver: typeof pg): pg.TypeOverrides {
  const types = new driver.TypeOverrides();
  types.setTypeParser(driver.types.builtins.INT8, Number);
  types.setTypeParser(driver.types.builtins.NUMERIC, Number);
  return types;
}

/**
 * PgBouncer refuses these settings at connection, and would pass a session's on to other clients. So each
 * transaction sets its own, in the round trip that begins it.
 */
const beginWithin = ({ lockMs, abandonedMs }: Limits): string =>
  `begin; set local lock_timeout = ${lockMs}; set local idle_in_transaction_session_timeout = ${abandonedMs}`;

/** pg's own `query_timeout` leaves the dead connection in the pool, where it fails every later query too. */
export async function openPool(url: string, onError: (error: unknown) => void): Promise<Pool> {
  // A bot on SQLite never loads it.
  const { default: driver } = await import('pg');
  const pool = new driver.Pool({
    connectionString: url,
    types: wholeNumberTypes(driver),
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
  });
  const answeredAt = new WeakMap<pg.PoolClient, number>();
  let lastSilenceAt = 0;
  // A lost connection emits an error, which would end the process unheard. The pool makes a new one when asked.
  pool.on('error', onError);
  pool.on('connect', (client) => {
    client.on('error', () => {});
    answeredAt.set(client, performance.now());
  });

  /** A failover silences every connection, so after one falls silent, those that sat idle are not tried. */
  async function connect(): Promise<pg.PoolClient> {
    const client = await pool.connect();
    if ((answeredAt.get(client) ?? 0) >= lastSilenceAt) return client;
    client.connection.stream.destroy();
    client.release(true);
    return connect();
  }

  function limited(client: pg.PoolClient, limits: Limits): PostgresPoolClient {
    function giveUp(): void {
      lastSilenceAt = performance.now();
      const cause = new Error(`PostgreSQL gave no answer in ${limits.silenceMs / SECOND} s`);
      client.connection.stream.destroy(Object.assign(cause, { code: 'ETIMEDOUT' }));
    }
    async function query(text: string, parameters: unknown[]): Promise<pg.QueryResult> {
      const timer = setTimeout(giveUp, limits.silenceMs);
      try {
        const result = await client.query(text === 'begin' ? beginWithin(limits) : text, parameters);
        answeredAt.set(client, performance.now());
        return result;
      } finally {
        clearTimeout(timer);
      }
    }
    // Kysely's type also has a form of `query` for cursors, which Parlor never opens.
    return {
      query,
      release: (discard?: boolean) => client.release(discard),
    } as unknown as PostgresPoolClient;
  }

  return {
    within: (limits) => ({ connect: async () => limited(await connect(), limits), end: async () => {} }),
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}
