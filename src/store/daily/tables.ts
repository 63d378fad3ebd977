import type { Language } from '../../core/language.js';
import type { TableInfos } from '../db/schema.js';

/** A `day` is a date in the server's time zone, counted from 1970. A `scope` is as in the records. */
export interface DailyTables {
  daily_servers: {
    guild_id: string;
    time_zone: string | null;
    /** JSON: the latest days that a change of time zone cut short or skipped. */
    excused_days: string | null;
    /** Null while the morning post is off. */
    channel_id: string | null;
    /** Minutes after midnight, by the clock on the wall. */
    post_minute: number | null;
    /** The server's language on Discord, which only an interaction tells. */
    language: Language | null;
    posted_day: number | null;
    /** Written before a post is sent. While it is after `posted_day`, that post may or may not be up. */
    sending_day: number | null;
    /** Why the latest post could not be made. */
    problem: 'gone' | 'refused' | null;
    streak: number | null;
    streak_day: number | null;
  };
  daily_words: {
    scope: string;
    day: number;
    language: Language;
    word: string;
    /** The random key of this word's hashes in `daily_deleted_tries`. */
    secret: string;
    ends_at: number;
    expires_at: number;
  };
  /** It holds nothing of the word, since it is in the member's export. */
  daily_tries: {
    scope: string;
    day: number;
    language: Language;
    member_id: string;
    name: string;
    session_id: string;
    /** These three and `ended_at` are null until the try ends. */
    points: number | null;
    squares: string | null;
    streak: number | null;
    shared: number;
    ended_at: number | null;
    expires_at: number;
  };
  daily_streaks: {
    member_id: string;
    scope: string;
    streak: number;
    best: number;
    streak_day: number;
    /** Set outside servers, where no server's removal will delete the row. */
    expires_at: number | null;
  };
  /** Until the day ends, a keyed hash stands in for a try that its member deleted, so that they get no second. */
  daily_deleted_tries: { scope: string; hash: string; expires_at: number };
}

export const DAILY_TABLES: TableInfos<DailyTables> = {
  daily_servers: { key: ['guild_id'], server: 'guild_id' },
  daily_words: { key: ['scope', 'day', 'language'], server: 'scope', expires: 'expires_at' },
  daily_tries: {
    key: ['member_id', 'scope', 'day', 'language'],
    server: 'scope',
    member: 'member_id',
    expires: 'expires_at',
  },
  daily_streaks: { key: ['member_id', 'scope'], server: 'scope', member: 'member_id', expires: 'expires_at' },
  daily_deleted_tries: { key: ['scope', 'hash'], server: 'scope', expires: 'expires_at' },
};
