import { LANGUAGES } from '../core/language.js';
import { DEFAULT_SETTINGS, DIFFICULTIES, type Settings } from '../core/settings.js';
import type { Database } from './schema.js';

export async function readSettings(db: Database, guildId: string | null): Promise<Settings> {
  if (guildId === null) return DEFAULT_SETTINGS;
  const row = await db.selectFrom('servers').selectAll().where('id', '=', guildId).executeTakeFirst();
  if (!row) return DEFAULT_SETTINGS;
  return {
    turnSeconds: row.turn_seconds,
    language: LANGUAGES.find((language) => language === row.language) ?? null,
    difficulty: DIFFICULTIES.find((level) => level === row.difficulty) ?? DEFAULT_SETTINGS.difficulty,
    leaderboards: row.leaderboards !== 0,
  };
}
