import type { ZodType } from 'zod';
import { type Event, eventSchema } from '../../core/events/event.js';
import { DAY } from '../../core/time.js';
import type { Database, TableInfos, Tables } from '../db/schema.js';
import { Unreadable, Unsupported } from '../db/unreadable.js';

export interface EventTables {
  events: {
    id: string;
    kind: string;
    guild_id: string | null;
    /** Its channel while it is live, and null afterwards. A unique index allows a channel one of each kind, so an upcoming one adds its id. */
    live_in: string | null;
    /** Becomes null when the asset is deleted. */
    asset: string | null;
    expires_at: number;
    format: number;
    data: string;
  };
  /** Every member that an event names, so that their data can be found. */
  event_members: { member_id: string; event_id: string; kind: string; name: string };
}

export const EVENT_TABLES: TableInfos<EventTables> = {
  events: { key: ['id'], server: 'guild_id', expires: 'expires_at' },
  event_members: { key: ['member_id', 'event_id'], member: 'member_id' },
};

type Row = Tables['events'];

/** What reading needs to know of a kind of event. */
interface Kind<State> {
  readonly kind: string;
  readonly schema: ZodType<State>;
}

const FORMAT = 1;

/** How long an event is kept after its end, or after a deadline that nothing came to act on. */
const KEPT_MS = 7 * DAY;

function parseRow<State>({ id, format, data, asset }: Row, { schema }: Kind<State>): Event<State> {
  if (format > FORMAT) throw new Unsupported(`Event ${id} is in format ${format}, later than ${FORMAT}`);
  try {
    const event = eventSchema.parse({ ...JSON.parse(data), asset });
    return { ...event, state: schema.parse(event.state) };
  } catch {
    // The parser's own message would quote the row, which holds an interaction token.
    throw new Unreadable(`Event ${id} cannot be parsed`);
  }
}

const changingColumns = ({ asset, ...event }: Event, now: number): Omit<Row, 'id' | 'kind' | 'guild_id'> => ({
  live_in: event.ending ? null : event.upcoming ? `${event.channelId} ${event.id}` : event.channelId,
  asset,
  expires_at: (event.ending ? now : event.deadline) + KEPT_MS,
  format: FORMAT,
  data: JSON.stringify(event),
});

export async function readEvent<State>(
  db: Database,
  kind: Kind<State>,
  id: string,
): Promise<Event<State> | undefined> {
  const row = await db.selectFrom('events').selectAll().where('id', '=', id).executeTakeFirst();
  return row && parseRow(row, kind);
}

/** Reads an event, and keeps every other writer from it until the transaction ends. */
export async function lockEvent<State>(
  transaction: Database,
  kind: Kind<State>,
  id: string,
): Promise<Event<State> | undefined> {
  // An update that changes nothing takes the row's lock in SQLite and PostgreSQL alike.
  const row = await transaction
    .updateTable('events')
    .set(({ ref }) => ({ format: ref('format') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  return row && parseRow(row, kind);
}

export async function liveEventId(
  db: Database,
  kind: string,
  channelId: string,
): Promise<string | undefined> {
  const row = await db
    .selectFrom('events')
    .select('id')
    .where('live_in', '=', channelId)
    .where('kind', '=', kind)
    .executeTakeFirst();
  return row?.id;
}

/** The events of a kind that are planned for later in a channel. */
export async function upcomingEventIds(
  db: Database,
  kind: string,
  { guildId, channelId }: Pick<Event, 'guildId' | 'channelId'>,
): Promise<string[]> {
  const rows = await db
    .selectFrom('events')
    .select('id')
    .where((where) => where.and({ guild_id: guildId, kind }))
    .where('live_in', 'like', `${channelId} %`)
    .orderBy('expires_at')
    .execute();
  return rows.map(({ id }) => id);
}

async function writeMembers(
  transaction: Database,
  before: Event['names'],
  { id, kind, names }: Event,
): Promise<void> {
  const added = Object.entries(names).filter(([member]) => !(member in before));
  const removed = Object.keys(before).filter((member) => !(member in names));
  if (added.length > 0) {
    await transaction
      .insertInto('event_members')
      .values(added.map(([member, name]) => ({ member_id: member, event_id: id, kind, name })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  if (removed.length > 0)
    await transaction
      .deleteFrom('event_members')
      .where('event_id', '=', id)
      .where('member_id', 'in', removed)
      .execute();
}

/** False means that its channel already has a live event of its kind. */
export async function insertEvent(transaction: Database, event: Event, now: number): Promise<boolean> {
  const inserted = await transaction
    .insertInto('events')
    .values({ id: event.id, kind: event.kind, guild_id: event.guildId, ...changingColumns(event, now) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (inserted) await writeMembers(transaction, {}, event);
  return inserted !== undefined;
}

/** Replaces an event that this transaction has locked. */
export async function updateEvent(
  transaction: Database,
  before: Event,
  after: Event,
  now: number,
): Promise<void> {
  await transaction
    .updateTable('events')
    .set(changingColumns(after, now))
    .where('id', '=', after.id)
    .execute();
  await writeMembers(transaction, before.names, after);
}

export async function deleteEvent(db: Database, id: string): Promise<void> {
  await db.deleteFrom('events').where('id', '=', id).execute();
}

export async function eventsNaming(db: Database, kind: string, memberId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('event_members')
    .select('event_id')
    .where('member_id', '=', memberId)
    .where('kind', '=', kind)
    .execute();
  return rows.map(({ event_id: id }) => id);
}
