import type { Database } from './schema.js';

export async function pruneTallies(db: Database, now: number): Promise<void> {
  await db.deleteFrom('tallies').where('expires_at', '<=', now).execute();
}
