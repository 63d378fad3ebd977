import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Fatal } from '../fatal.js';
import { dump } from '../store/db/backup.js';
import { isMissing, openStorage } from '../store/db/open.js';

interface Order {
  readonly databaseUrl: string;
  readonly path: string;
  /** PostgreSQL's own variables, such as `PGPASSWORD`. A worker starts with none. */
  readonly variables?: Readonly<Record<string, string | undefined>>;
  /** Given by a running bot, which sets this shared memory to 1 to give the backup up. */
  readonly stop?: Int32Array;
}

/** A low priority does not cover the threads that collect a worker's garbage, so a backup beside play also rests. */
const REST_MS = 10;

/** The pages at a pace that leaves room for play, until the bot stops. */
async function* besidePlay(pages: AsyncIterable<string>, stop: Int32Array): AsyncGenerator<string> {
  for await (const page of pages) {
    if (Atomics.load(stop, 0) === 1) throw new Error('Parlor is stopping');
    yield page;
    await sleep(REST_MS);
  }
}

/**
 * Writes one snapshot, a page at a time, on a connection of its own. A backup that is already there is replaced
 * only by a whole one. Returns the database's description.
 */
export async function writeBackup({ databaseUrl, path, variables, stop }: Order): Promise<string> {
  if (isMissing(databaseUrl))
    throw new Fatal(
      `There is no database at ${databaseUrl}, so nothing to back up: run this in the bot's folder, or set DATABASE_URL.`,
    );
  Object.assign(process.env, variables);
  const storage = await openStorage(databaseUrl, () => {}, 'asItIs');
  const partial = `${path}.${process.pid}.partial`;
  try {
    if (storage.isAt(path)) throw new Fatal(`${path} is the database itself: give the backup another name.`);
    const file = await open(partial, 'w', 0o600);
    await storage
      .snapshot((db) =>
        pipeline(stop ? besidePlay(dump(db), stop) : dump(db), file.createWriteStream({ flush: true })),
      )
      .finally(() => file.close());
    await rename(partial, path);
    return storage.description;
  } finally {
    await rm(partial).catch(() => {});
    await storage.close();
  }
}
