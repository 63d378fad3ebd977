import { sql } from 'kysely';
import { LANGUAGES, type Language } from '../../core/language.js';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings.js';
import type { Database, TableInfos, Tables } from '../db/schema.js';

export interface ServerTables {
  servers: {
    id: string;
    turn_seconds: number | null;
    language: string | null;
    /** These two are JSON. */
    game_settings: string | null;
    word_filter: string | null;
    member_content: string | null;
    leaderboards: number | null;
    /** Null for a server that only a member's own install has reached. */
    joined_at: number | null;
    removed_at: number | null;
    played_at: number | null;
  };
  /** A server's saved word lists and packs. */
  collections: { guild_id: string; kind: string; name: string; asset: string; entries: number };
  /** The channels that have a language of their own. */
  channels: { id: string; guild_id: string; language: string };
}

export const SERVER_TABLES: TableInfos<ServerTables> = {
  servers: { key: ['id'], server: 'id' },
  collections: { key: ['guild_id', 'kind', 'name'], server: 'guild_id' },
  channels: { key: ['id'], server: 'guild_id' },
};

const languageIn = (stored: string | null): Language | null =>
  LANGUAGES.find((language) => language === stored) ?? null;

/** A server's settings. Given a channel that has its own language, that one takes the place of the server's. */
export async function readSettings(db: Database, guildId: string | null, channelId = ''): Promise<Settings> {
  if (guildId === null) return DEFAULT_SETTINGS;
  const row = await db
    .selectFrom('servers')
    .leftJoin('channels', (join) => join.on('channels.id', '=', channelId))
    .selectAll('servers')
    .select('channels.language as channel_language')
    .where('servers.id', '=', guildId)
    .executeTakeFirst();
  if (!row) return DEFAULT_SETTINGS;
  return {
    turnSeconds: row.turn_seconds,
    language: languageIn(row.channel_language) ?? languageIn(row.language),
    leaderboards: row.leaderboards !== 0,
    games: row.game_settings === null ? DEFAULT_SETTINGS.games : JSON.parse(row.game_settings),
    filter: row.word_filter === null ? DEFAULT_SETTINGS.filter : JSON.parse(row.word_filter),
    memberContent: row.member_content ?? DEFAULT_SETTINGS.memberContent,
  };
}

/** Makes or changes a server's row. In a transaction, that also locks it against other processes. */
async function writeServer(db: Database, id: string, columns: Partial<Tables['servers']>): Promise<void> {
  await db
    .insertInto('servers')
    .values({ ...columns, id })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ ...columns, id }))
    .execute();
}

export const lockServer = (transaction: Database, guildId: string): Promise<void> =>
  writeServer(transaction, guildId, {});

/** Changes only the settings that are given. */
export function saveSettings(db: Database, guildId: string, changes: Partial<Settings>): Promise<void> {
  const { turnSeconds, language, leaderboards, games, filter, memberContent } = changes;
  return writeServer(db, guildId, {
    turn_seconds: turnSeconds,
    language,
    game_settings: games && JSON.stringify(games),
    word_filter: filter && JSON.stringify(filter),
    member_content: memberContent,
    leaderboards: leaderboards === undefined ? undefined : Number(leaderboards),
  });
}

/** The servers of one shard that the bot was in when it last heard. */
export function joinedServers(
  db: Database,
  shard: { readonly id: number; readonly count: number },
): Promise<{ id: string; joined_at: number | null }[]> {
  return db
    .selectFrom('servers')
    .select(['id', 'joined_at'])
    .where('joined_at', 'is not', null)
    .where('removed_at', 'is', null)
    .where(sql<number>`(cast(id as bigint) >> 22) % ${sql.lit(shard.count)}`, '=', shard.id)
    .execute();
}

export async function markJoined(db: Database, guildIds: readonly string[], now: number): Promise<void> {
  await db
    .insertInto('servers')
    .values(guildIds.map((id) => ({ id, joined_at: now })))
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ joined_at: now, removed_at: null }))
    .execute();
}

export async function markRemoved(db: Database, guildIds: readonly string[], now: number): Promise<void> {
  await db
    .updateTable('servers')
    .set({ removed_at: now })
    .where('id', 'in', guildIds)
    .where('removed_at', 'is', null)
    .execute();
}

/** A server that removed the bot by `removedBy`, or that never added it and has not played since `idleSince`. */
export async function lapsedServer(
  db: Database,
  removedBy: number,
  idleSince: number,
): Promise<string | undefined> {
  const servers = db.selectFrom('servers').select('id').limit(1);
  const row =
    (await servers.where('removed_at', '<=', removedBy).executeTakeFirst()) ??
    (await servers
      .where(sql<boolean>`joined_at is null`)
      .where('played_at', '<=', idleSince)
      .executeTakeFirst());
  return row?.id;
}

/** Gives a channel a language of its own, or with null takes that away. */
export async function saveChannelLanguage(
  db: Database,
  guildId: string,
  id: string,
  language: Language | null,
): Promise<void> {
  if (language === null) {
    await db.deleteFrom('channels').where('id', '=', id).execute();
    return;
  }
  // The settings are read through the server's row.
  await writeServer(db, guildId, {});
  await db
    .insertInto('channels')
    .values({ id, guild_id: guildId, language })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ language }))
    .execute();
}

export async function channelLanguages(
  db: Database,
  guildId: string,
): Promise<{ id: string; language: Language }[]> {
  const rows = await db
    .selectFrom('channels')
    .selectAll()
    .where('guild_id', '=', guildId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, language }) => ({ id, language: languageIn(language) ?? 'en' }));
}
