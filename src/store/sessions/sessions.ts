import { sql } from 'kysely';
import { compile } from 'zod';
import { COMPUTER } from '../../core/rules.js';
import { type Session, sessionSchema } from '../../core/session.js';
import { DAY } from '../../core/time.js';
import type { Database, TableInfos, Tables } from '../db/schema.js';
import { ownShards, type Shards, shardKey } from '../db/shards.js';
import { Unreadable, Unsupported } from '../db/unreadable.js';

export interface SessionTables {
  sessions: {
    id: string;
    game: string;
    guild_id: string | null;
    channel_id: string;
    /** The server's id shifted right by 22 bits. Modulo the shard count, it is the session's shard. */
    shard_key: number;
    created_at: number;
    asset: string | null;
    subject: string | null;
    version: number;
    /** When the poller next has something to do: remind, expire or prune. */
    due_at: number;
    format: number;
    data: string;
  };
  /** The primary key is what allows one game of a kind per member, or per channel. */
  seats: { channel_id: string; game: string; holder: string; session_id: string };
  /** Every member that a session names, so that their data can be found. */
  appearances: { member_id: string; session_id: string };
  /** An asset with a `base` holds only its differences from that one. */
  assets: { hash: string; used_at: number; content: string; base: string | null };
  /** The assets that members attached to games of their own, which count against their quota. */
  uploads: { member_id: string; asset: string; bytes: number; uploaded_at: number };
}

/** A member's sessions are found through `appearances`, and deleted only when nobody else is playing them. */
export const SESSION_TABLES: TableInfos<SessionTables> = {
  assets: { key: ['hash'] },
  uploads: { key: ['member_id', 'asset'], member: 'member_id' },
  sessions: { key: ['id'], server: 'guild_id' },
  seats: { key: ['channel_id', 'game', 'holder'] },
  appearances: { key: ['session_id', 'member_id'] },
};

type Json = Record<string, unknown>;

/** One step for each change to the JSON in `sessions.data`, oldest first. Games upgrade their own parts. */
const UPGRADES: readonly ((stored: Json) => Json)[] = [
  ({ draws, ...rest }) => ({
    ...rest,
    randomWords: draws,
    gameVersion: 1,
    parent: null,
    attacher: null,
    invited: [],
    peeked: [],
  }),
  (stored) => {
    // Format 2 kept only the number of moves, and players are in their order of play.
    const members = (stored.players as string[]).filter((id) => id !== COMPUTER);
    return { ...stored, movers: members.slice(0, stored.moves as number) };
  },
];

const FORMAT = UPGRADES.length + 1;

/** The version of a row that is no longer read. */
const SET_ASIDE = -1;

const RECENT_SUBJECTS = 500;

type Row = Tables['sessions'];

/** The columns that a step can change. */
type Changing = Pick<Row, 'subject' | 'version' | 'due_at' | 'format' | 'data'>;

export const changingColumns = (session: Session): Changing => ({
  subject: session.subject,
  version: session.version,
  due_at: session.remindAt ?? session.deadline,
  format: FORMAT,
  data: JSON.stringify(session),
});

export const makeRow = (session: Session): Row => ({
  id: session.id,
  game: session.game,
  guild_id: session.guildId,
  channel_id: session.channelId,
  shard_key: shardKey(session.guildId),
  created_at: session.createdAt,
  asset: session.asset,
  ...changingColumns(session),
});

const compiledSchema = compile(sessionSchema);

function parseRow(id: string, { format, data }: Pick<Row, 'format' | 'data'>): Session {
  if (format > FORMAT) throw new Unsupported(`Session ${id} is in format ${format}, later than ${FORMAT}`);
  try {
    return compiledSchema.parse(
      UPGRADES.slice(format - 1).reduce((json, upgrade) => upgrade(json), JSON.parse(data)),
    );
  } catch {
    // The parser's own message would quote the row, which holds an interaction token.
    throw new Unreadable(`Session ${id} cannot be parsed`);
  }
}

export async function readSession(db: Database, id: string): Promise<Session | undefined> {
  // Every click runs this, and the builder would take longer to write it than SQLite to run it.
  const query = sql<Row>`select version, format, data from sessions where id = ${id}`;
  const [row] = (await query.execute(db)).rows;
  return row && row.version !== SET_ASIDE ? parseRow(id, row) : undefined;
}

export async function recentSubjects(db: Database, channelId: string, game: string): Promise<string[]> {
  const rows = await db
    .selectFrom('sessions')
    .select('subject')
    .where('channel_id', '=', channelId)
    .where('game', '=', game)
    .orderBy('created_at', 'desc')
    .limit(RECENT_SUBJECTS)
    .execute();
  return rows.flatMap(({ subject }) => subject ?? []);
}

export function dueSessions(
  db: Database,
  now: number,
  shards: Shards,
  limit: number,
): Promise<{ id: string; guildId: string | null; dueAt: number }[]> {
  return db
    .selectFrom('sessions')
    .select(['id', 'guild_id as guildId', 'due_at as dueAt'])
    .where('due_at', '<=', now)
    .where(ownShards(shards))
    .orderBy('due_at')
    .limit(limit)
    .execute();
}

/** Keeps the poller away from a session until `dueAt`, and changes nothing else. */
export async function postpone(db: Database, id: string, dueAt: number): Promise<void> {
  await db.updateTable('sessions').set({ due_at: dueAt }).where('id', '=', id).execute();
}

/** Its seats and appearances go with it. */
export async function deleteSession(db: Database, id: string): Promise<void> {
  await db.deleteFrom('sessions').where('id', '=', id).execute();
}

/** Frees the seats of a session that cannot be carried on. Its row stays a week, in case someone wants to look. */
export async function setAside(db: Database, id: string, now: number): Promise<void> {
  await db.deleteFrom('seats').where('session_id', '=', id).execute();
  await db
    .updateTable('sessions')
    .set({ version: SET_ASIDE, due_at: now + 7 * DAY })
    .where('id', '=', id)
    .execute();
}

export interface Seat {
  readonly sessionId: string;
  readonly game: string;
  readonly holder: string;
  readonly dueAt: number;
}

/** Every seat that is taken in a channel, oldest game first. */
export function seatsIn(db: Database, channelId: string): Promise<Seat[]> {
  return db
    .selectFrom('seats')
    .innerJoin('sessions', 'sessions.id', 'seats.session_id')
    .select(['seats.session_id as sessionId', 'seats.game', 'seats.holder', 'sessions.due_at as dueAt'])
    .where('seats.channel_id', '=', channelId)
    .orderBy('sessions.created_at')
    .execute();
}

/** How many challenges, lobbies and games are live, by game. */
export function countLive(db: Database): Promise<{ game: string; sessions: number }[]> {
  return db
    .selectFrom('seats')
    .select(({ fn }) => ['game', fn.count<number>('session_id').distinct().as('sessions')])
    .groupBy('game')
    .execute();
}
