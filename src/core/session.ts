import { z } from 'zod';
import { LANGUAGES } from './language.js';
import { COMPUTER, type PlayerId } from './rules.js';
import { DAY } from './time.js';

const ids = z.array(z.string()).readonly();

const seating = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['solo', 'computer', 'channel', 'open']) }),
  z.object({ kind: z.literal('challenge'), target: z.string() }),
  z.object({ kind: z.literal('lobby'), size: z.int(), fewest: z.int().optional() }),
]);

/** Who plays: one member, one against the computer, anyone in the channel, or members who agree to. */
export type Seating = z.infer<typeof seating>;

const ending = z.object({
  reason: z.enum([
    'finished',
    'resigned',
    'timeout',
    'stopped',
    'deleted',
    'declined',
    'cancelled',
    'calledOff',
    'lapsed',
  ]),
  /** Who resigned, idled, stopped it or declined. */
  by: ids,
  winners: ids,
  draw: z.boolean(),
  /** See `Status`. */
  losers: ids.optional(),
});

export type Ending = z.infer<typeof ending>;

export const postedSchema = z.object({
  messageId: z.string().nullable(),
  /** An interaction token that can edit the message, and when it was issued. */
  token: z.object({ value: z.string(), at: z.number() }).nullable(),
  /** Whether the token reaches the message as its original response rather than as a follow-up. */
  original: z.boolean(),
  /** Whether the bot's own token can: not a private message, nor in a place that the bot has not joined. */
  inChannel: z.boolean(),
});

/** A message of ours, with all that is known about how to reach it. */
export type Posted = z.infer<typeof postedSchema>;

const parent = z.object({
  kind: z.string(),
  id: z.string(),
  data: z.unknown(),
  /** The session's fixed end, in the place of a time for each turn. Only its parent can put it off. */
  endsAt: z.number().optional(),
});

/** The event that started a session and hears how it ends, with `data` of its own for the session's board. */
export type Parent = z.infer<typeof parent>;

/** The running of a wait whose length the rules set. */
const timer = z.object({
  id: z.int(),
  /** What the times of moves are counted from. It stays as it is when an outage gives the wait its time again. */
  since: z.number(),
  /** False until its board is up. */
  shown: z.boolean(),
  /** When moves made under it were last put on the board. */
  paintedAt: z.number(),
});

const rating = z.object({ before: z.number(), after: z.number() });

export const sessionSchema = z
  .object({
    id: z.string(),
    game: z.string(),
    /** The version of the game's options and state: see `Rules.upgrades`. */
    gameVersion: z.int(),
    parent: parent.nullable(),
    guildId: z.string().nullable(),
    channelId: z.string(),
    createdAt: z.number(),
    /** Rises with every write, which it guards. */
    version: z.int(),
    /** Rises when the board changes. Of two edits that wait for one message, the higher one is sent. */
    revision: z.int(),

    starter: z.string(),
    seating,
    first: z.enum(['starter', 'opponent', 'random']),
    /** The members of an earlier lobby, who are asked to join its rematch. */
    invited: ids,
    options: z.unknown(),
    asset: z.string().nullable(),
    /** The member whose attached file the asset is. Somebody else may have started this game on it. */
    attacher: z.string().nullable(),
    seed: z.number().nullable(),
    /** False when the members chose the words, so that the result stays out of the records. */
    counts: z.boolean(),
    private: z.boolean(),
    language: z.enum(LANGUAGES),
    turnMs: z.number(),
    /** The score of the games that this one is a rematch of. */
    series: z.object({ wins: z.record(z.string(), z.int()), draws: z.int() }),

    /** A draft waits, unseen and unseated, for its starter to give up another game. */
    phase: z.enum(['draft', 'gathering', 'playing', 'over']),
    players: ids,
    dropped: ids,
    /** Moderators who have been shown the secret, and so may not play. */
    peeked: ids,
    names: z.record(z.string(), z.string()),
    /** The game's own state: null until play begins. */
    state: z.unknown(),
    subject: z.string().nullable(),
    /** How many words the seeded generator has given. */
    randomWords: z.int(),
    /** How many moves members have made. */
    moves: z.int(),
    /** The members who have made one. */
    movers: ids,
    waitingSince: z.number(),
    /** When the phase runs out, or when a finished session is pruned. */
    deadline: z.number(),
    /** When idle players are pinged, or, under a timer, when the board catches up with the moves. */
    remindAt: z.number().nullable(),
    timer: timer.optional(),
    ending: ending.nullable(),
    ratings: z.record(z.string(), rating),
    /** It would have been ranked, but its two members had had their share for the day. */
    capped: z.boolean(),
    rematch: z.string().nullable(),

    board: postedSchema.nullable(),
    reminder: postedSchema.nullable(),
    /** The last few interactions applied, so that a redelivered one does nothing. */
    seen: ids,
  })
  .readonly();

export type Session = z.infer<typeof sessionSchema>;

/** The seat of a game that belongs to the whole channel. */
export const CHANNEL_SEAT = '*';

/** Starts the seat of an event's session, which is its own, so that it is in no other game's way. */
export const EVENT_SEAT = '#';

export const isLive = (session: Session): boolean =>
  session.phase === 'gathering' || session.phase === 'playing';

export const betweenMembers = ({ kind }: Seating): boolean =>
  kind === 'challenge' || kind === 'open' || kind === 'lobby';

export const membersOf = (session: Session): PlayerId[] => session.players.filter((id) => id !== COMPUTER);

export const stillIn = (session: Session): PlayerId[] =>
  session.players.filter((id) => !session.dropped.includes(id));

/** The seats that a session holds. Each is unique in its channel and game. */
export function seatsOf(session: Session): string[] {
  if (!isLive(session)) return [];
  if (session.parent) return [EVENT_SEAT + session.id];
  if (session.seating.kind === 'channel') return [CHANNEL_SEAT];
  return stillIn(session).filter((id) => id !== COMPUTER);
}

/** How long a finished board can still be repainted or played again. */
const KEPT_MS = 7 * DAY;

export function finish(
  session: Session,
  now: number,
  ending: Partial<Ending> & Pick<Ending, 'reason'>,
): Session {
  return {
    ...session,
    phase: 'over',
    ending: { by: [], winners: [], draw: false, ...ending },
    deadline: now + KEPT_MS,
    remindAt: null,
    timer: undefined,
  };
}
