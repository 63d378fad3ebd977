import { z } from 'zod';
import { LANGUAGES } from '../language.js';
import { standInFor } from '../lifecycle/anonymize.js';
import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { type Address, type Button, button } from '../screen.js';
import { postedSchema } from '../session.js';
import { joined, nameOf, type Text } from '../text.js';

const ids = z.array(z.string()).readonly();

const ending = z.object({
  /** Its organiser `cancelled` it, a moderator `stopped` it, it `lapsed` before play began, or its night or schedule `skipped` it. */
  reason: z.enum(['finished', 'cancelled', 'stopped', 'lapsed', 'skipped', 'cannotPost', 'broken']),
  by: z.string().nullable(),
});

export type EventEnding = z.infer<typeof ending>;

export const eventSchema = z.object({
  id: z.string(),
  kind: z.string(),
  guildId: z.string().nullable(),
  channelId: z.string(),
  /** Rises with every step. Of two edits that wait for its board, the higher one is sent. */
  version: z.int(),
  /** Empty for one that a schedule opened. */
  organiser: z.string(),
  /** The event that it is a part of, such as a night. Nobody is there to hurry it on. */
  partOf: z.object({ kind: z.string(), id: z.string() }).optional(),
  /** Set while it is planned for later, and leaves its channel to another of its kind. */
  upcoming: z.boolean().optional(),
  /** Every member that it names. */
  names: z.record(z.string(), z.string()),
  /** Moderators who have been shown its secrets, and so may not play. */
  peeked: ids,
  /** The stand-ins by which it would know again a member who has had their data deleted. */
  standIns: ids.default([]),
  language: z.enum(LANGUAGES),
  /** The word list that playing it again would need. */
  asset: z.string().nullable(),
  state: z.unknown(),

  /** When play began. */
  startedAt: z.number().nullable(),
  waitingSince: z.number(),
  /** When its rules next act by themselves. */
  deadline: z.number(),
  ending: ending.nullable(),

  /** The keys of the sessions that its rules have asked for, and whose end it has not yet heard of. */
  running: ids,
  board: postedSchema.nullable(),
  /** Set until a new board is up. Its clock then runs for `waitMs`, and the `former` board is deleted. */
  awaitsBoard: z.object({ waitMs: z.number(), former: postedSchema.nullable() }).optional(),
  /** The channel or thread that its sessions are posted in. Null until the thread has been started. */
  venue: z.string().nullable(),
  /** Set while Discord refuses its posts: since when, and when it ends unless that changes. */
  lock: z.object({ since: z.number(), until: z.number() }).nullable().default(null),
  /** Whether its result has been posted as a message of its own. */
  announced: z.boolean(),
  /** The last few interactions applied, so that a redelivered one does nothing. */
  seen: ids,
});

/** A stored parent of sessions, such as a tournament or a race. `State` belongs to its rules. */
export type Event<State = unknown> = Readonly<Omit<z.infer<typeof eventSchema>, 'state'>> & {
  readonly state: State;
};

export const waitFor = <State>(event: Event<State>, ms: number, now: number): Event<State> => ({
  ...event,
  waitingSince: now,
  deadline: now + ms,
  ...(event.awaitsBoard && { awaitsBoard: { ...event.awaitsBoard, waitMs: ms } }),
});

/** Asks for a new board at the foot of the channel, and waits `waitMs` from when that is up. */
export const withNewBoard = <State>(event: Event<State>, waitMs: number, now: number): Event<State> => ({
  ...waitFor(event, waitMs, now),
  board: null,
  awaitsBoard: { waitMs, former: event.board ?? event.awaitsBoard?.former ?? null },
});

export const withMember = <State>(event: Event<State>, { id, name }: Member): Event<State> => ({
  ...event,
  names: { ...event.names, [id]: name },
});

export function endEvent<State>(
  event: Event<State>,
  reason: EventEnding['reason'],
  by?: Member,
): Event<State> {
  return { ...(by ? withMember(event, by) : event), ending: { reason, by: by?.id ?? null } };
}

const withId = <State>(event: Event<State>, from: string, to: string): Event<State> =>
  JSON.parse(JSON.stringify(event).replaceAll(JSON.stringify(from), JSON.stringify(to)));

/** The event with a nameless stand-in wherever it had the member, in its rules' own state too. */
export function anonymizeEvent<State>(event: Event<State>, memberId: string): Event<State> {
  const { [memberId]: _name, ...names } = event.names;
  const standIn = standInFor(event.id, memberId);
  return withId({ ...event, names, standIns: [...event.standIns, standIn] }, memberId, standIn);
}

/** For an event that has ended, and need not know anyone again: stand-ins that are made from no member's id. */
export const withBlankStandIns = <State>(event: Event<State>): Event<State> =>
  event.standIns.reduce<Event<State>>(
    (blanked, standIn, at) => withId(blanked, standIn, standInFor(event.id, `${event.version} ${at}`)),
    { ...event, standIns: [] },
  );

/** The buttons that every event has. `cancel` asks, and `confirm` or `keep` answers. */
export const sharedArgs = z.tuple([z.enum(['cancel', 'confirm', 'keep', 'again']), z.string()]);

export const sharedHandlerName = (kind: string): string => `${kind}-event`;

export const toEvent = ({ kind, id }: Event, action: z.infer<typeof sharedArgs>[0]): Address => ({
  to: sharedHandlerName(kind),
  args: [action, id],
});

export const cancelButton = (event: Event): Button<Address> =>
  button(toEvent(event, 'cancel'), { label: say('cancel.label') });

const say = phrases('event');

/** What the name of a member who has had their data deleted may take. */
const STAND_IN_LENGTH = 24;

/** As many of the names as are sure to fit in `room` characters of Markdown, and a count of the rest. */
export function namesWithin({ names }: Event, ids: readonly string[], room: number): Text {
  let left = room;
  const shown = ids.filter((id) => {
    // Any sign may gain a character when it is escaped.
    left -= (names[id]?.replace(/[^\p{L}\p{N}]/gu, '$&\\').length ?? STAND_IN_LENGTH) + 2;
    return left >= 0;
  });
  const written = joined(shown.map(nameOf), ', ');
  const more = ids.length - shown.length;
  return more > 0 ? say('andMore', { names: written, count: more }) : written;
}

/** A name that fits a table's column on a phone. */
export function shortName({ names }: Event, id: string, most: number): Text {
  const letters = [...(names[id] ?? '?')];
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
}
