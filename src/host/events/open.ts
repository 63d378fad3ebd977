// Opens an event, for a member or unattended. A channel has one of a kind at a time.
import { type Event, withNewBoard } from '../../core/events/event.js';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { bold } from '../../core/text.js';
import type { NewEvent } from '../../kit/event.js';
import type { Database } from '../../store/db/schema.js';
import { Unreadable } from '../../store/db/unreadable.js';
import { deleteEvent, insertEvent, liveEventId, readEvent } from '../../store/events/events.js';
import type { Call, Host } from '../api/host.js';
import { randomId } from '../runtime/random.js';
import { eventBoard, eventLink, restoreBoards } from './board.js';
import type { EventKind } from './kind.js';
import { saveEventBookkeeping, scheduleFor } from './save.js';

const say = phrases('event');

/** The channel's live event of a kind. One that is damaged is deleted, so that it blocks no other. */
export async function liveEvent<State>(
  { db }: Host,
  { rules }: EventKind<State>,
  channelId: string,
): Promise<Event<State> | undefined> {
  const id = await liveEventId(db, rules.kind, channelId);
  if (id === undefined) return undefined;
  return readEvent(db, rules, id).catch(async (error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
    await deleteEvent(db, id);
    return undefined;
  });
}

/** Points the member to the event that is in the way of theirs. */
export async function refuseSecond<State>(
  call: Call,
  kind: EventKind<State>,
  event: Event<State>,
): Promise<void> {
  const { host } = call;
  if (event.seen.includes(call.id)) return call.reply.ignore();
  const latest = await restoreBoards(host, kind, event, call.member.id);
  await call.reply.tell(
    say('refuse.oneAtATime', { title: bold(kind.title(event, host.games)), link: eventLink(latest) }),
  );
}

/** Where an event is opened, and by whom. */
export interface EventOrigin
  extends Pick<Event, 'id' | 'guildId' | 'channelId' | 'language' | 'partOf' | 'upcoming'> {
  readonly organiser?: Member;
}

function newEvent<State>(
  { rules }: EventKind<State>,
  { state, waitMs, asset, names, threaded }: NewEvent<State>,
  { organiser, ...origin }: EventOrigin,
  now: number,
): Event<State> {
  return {
    ...origin,
    kind: rules.kind,
    version: 1,
    organiser: organiser?.id ?? '',
    names: { ...names, ...(organiser && { [organiser.id]: organiser.name }) },
    peeked: [],
    standIns: [],
    asset: asset ?? null,
    state,
    startedAt: null,
    waitingSince: now,
    deadline: now + waitMs,
    ending: null,
    running: [],
    board: null,
    venue: threaded ? null : origin.channelId,
    lock: null,
    announced: false,
    seen: [],
  };
}

/**
 * Saves a new event that no member is there to open, whose `board` job posts it. Unless it is upcoming, its clock waits
 * for that. False if its id is taken, or its channel has another of its kind.
 */
export async function openUnattended<State>(
  transaction: Database,
  kind: EventKind<State>,
  opening: NewEvent<State>,
  origin: EventOrigin,
  now: number,
): Promise<boolean> {
  const made = newEvent(kind, opening, origin, now);
  const event = made.upcoming ? made : withNewBoard(made, opening.waitMs, now);
  const inserted = await insertEvent(transaction, event, now);
  if (inserted) await scheduleFor(transaction, kind, event, now);
  return inserted;
}

/** Saves a new event and answers the call with its board. False if there is none, which the member is told. */
export async function openEvent<State>(
  call: Call,
  kind: EventKind<State>,
  opening: NewEvent<State>,
  { id = randomId(), upcoming }: Partial<Pick<Event, 'id' | 'upcoming'>> = {},
): Promise<boolean> {
  const { host, member, place, reply } = call;
  const { guildId, channelId } = place;
  const language = (await call.settings()).language ?? place.language;
  const now = host.clock.now();
  const event: Event<State> = {
    ...newEvent(kind, opening, { id, guildId, channelId, language, upcoming, organiser: member }, now),
    board: reply.postedAs('public'),
    seen: [call.id],
  };
  const insert = (): Promise<boolean> =>
    host.db.transaction().execute(async (transaction) => {
      const inserted = await insertEvent(transaction, event, now);
      if (inserted) await scheduleFor(transaction, kind, event, now, true);
      return inserted;
    });
  while (!(await insert())) {
    // Only an interaction that is delivered again brings an id that is taken.
    if (await readEvent(host.db, kind.rules, id)) {
      reply.ignore();
      return false;
    }
    const other = await liveEvent(host, kind, place.channelId);
    if (other) return refuseSecond(call, kind, other).then(() => false);
  }
  const board = await reply.post(await eventBoard(host, kind, event), 'public');
  // An event that nobody has seen must not hold its channel.
  await (board
    ? saveEventBookkeeping(host, kind, event.id, () => ({ board }))
    : deleteEvent(host.db, event.id));
  return board !== undefined;
}
