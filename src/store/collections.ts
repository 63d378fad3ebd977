import type { Database, Tables } from './schema.js';

export type SavedCollection = Tables['collections'];

/** A server's saved word lists or packs, by name. There are none outside a server. */
export async function listCollections(
  db: Database,
  guildId: string | null,
  kind: string,
): Promise<SavedCollection[]> {
  if (guildId === null) return [];
  return db
    .selectFrom('collections')
    .selectAll()
    .where('guild_id', '=', guildId)
    .where('kind', '=', kind)
    .orderBy('name')
    .execute();
}
