// A night is a programme of parts with a break before each. Places in a part earn points, and the most points win.
// These are its pure steps. Whatever needs a game or the database happens in `running.ts`, at `starting` and `closing`.
import { z } from 'zod';
import { type Event, waitFor, withMember, withNewBoard } from '../../core/events/event.js';
import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import { HOUR, MINUTE, SECOND } from '../../core/time.js';
import type { Places } from '../../kit/event.js';
import { type Part, partSchema } from './programme.js';

const say = phrases('night');

export const NIGHT = 'night';

export const BREAK_MS = 45 * SECOND;
/** A night that is this late, or has stood still for this long in an outage, does not go on. */
export const MISSED_MS = 30 * MINUTE;
/** How often it looks at a part in play, which also shows whether there has been an outage. */
const CHECK_MS = 10 * MINUTE;
const LONGEST_PAUSE_MS = HOUR;
const MOST_REMINDERS = 400;

/** By place. Everyone else who took part gets one. */
export const POINTS = [10, 8, 6, 5, 4, 3, 2];

const ids = z.array(z.string()).readonly();

const playedPart = partSchema.extend({
  outcome: z.enum(['played', 'skipped', 'tooFew', 'unavailable']).optional(),
  winners: ids.optional(),
  /** The part that had too few, and gave way to this one. */
  insteadOf: partSchema.optional(),
});

export const nightSchema = z.object({
  parts: z.array(playedPart).readonly(),
  /** The part that is being played, or comes next. */
  at: z.int(),
  stage: z.enum(['planned', 'break', 'starting', 'playing', 'closing']),
  startsAt: z.number(),
  /** A part in play goes on, and the next one waits. */
  paused: z.boolean(),
  /** Those who asked to be pinged at the start. */
  reminders: ids,
  scores: z.array(z.object({ id: z.string(), points: z.int(), wins: z.int() })).readonly(),
  /** How many played the latest part that anyone did. */
  present: z.int(),
  /** The options of the part in play, if it is a session. */
  session: z.object({ options: z.unknown() }).nullable(),
  canStartThreads: z.boolean(),
  schedule: z.object({ id: z.string(), repeat: z.enum(['weekly', 'daily']) }).nullable(),
  /** Why it ended before its programme did. */
  cutShort: z.enum(['missed', 'outage', 'busy', 'paused']).nullable(),
  /** Set if it was the last of three with no players. */
  pausedSchedule: z.boolean(),
});

export type NightState = Readonly<z.infer<typeof nightSchema>>;
export type PlayedPart = NightState['parts'][number];
export type Night = Event<NightState>;

export const newNight = (
  plan: Pick<NightState, 'parts' | 'startsAt' | 'canStartThreads' | 'schedule'>,
): NightState => ({
  ...plan,
  at: 0,
  stage: 'planned',
  paused: false,
  reminders: [],
  scores: [],
  present: 0,
  session: null,
  cutShort: null,
  pausedSchedule: false,
});

export const withState = (night: Night, changes: Partial<NightState>): Night => ({
  ...night,
  state: { ...night.state, ...changes },
});

/** Names a part's session or event. One that is swapped in has a name of its own. */
export const keyOf = (at: number, { insteadOf }: PlayedPart): string =>
  insteadOf ? `${at} instead` : `${at}`;

export type Standing = NightState['scores'][number] & { readonly place: number };

/** Best first: by points, and then by parts won. */
export function standingsOf({ scores }: NightState): Standing[] {
  const order = (one: (typeof scores)[number], other: typeof one): number =>
    other.points - one.points || other.wins - one.wins;
  const sorted = scores.filter(({ id }) => !isAnonymized(id)).sort(order);
  return sorted.map((score) => ({ ...score, place: 1 + sorted.findIndex((it) => order(score, it) === 0) }));
}

export const championsOf = (state: NightState): string[] =>
  standingsOf(state).flatMap(({ id, place }) => (place === 1 ? id : []));

export const moveTo = (night: Night, stage: 'starting' | 'playing' | 'closing', now: number): Night =>
  waitFor(withState(night, { stage }), CHECK_MS, now);

const cutShort = (night: Night, why: NightState['cutShort'], now: number): Night =>
  moveTo(withState(night, { cutShort: why }), 'closing', now);

/** The break before the part that is next, on a new board. */
export function takeBreak(night: Night, now: number): Night {
  const next = { ...withState(night, { stage: 'break', session: null }), asset: null, upcoming: undefined };
  if (night.state.at >= night.state.parts.length) return moveTo(next, 'closing', now);
  // A part may end in the moment that the bot comes back, before the night has seen how long it was away.
  if (now - night.deadline > MISSED_MS) return cutShort(next, 'outage', now);
  return withNewBoard(next, night.state.paused ? LONGEST_PAUSE_MS : BREAK_MS, now);
}

/** Notes how the current part ended, and goes on to the next. */
export function endPart(night: Night, ending: Pick<PlayedPart, 'outcome' | 'winners'>, now: number): Night {
  const { parts, at } = night.state;
  const ended = parts.map((part, index) => (index === at ? { ...part, ...ending } : part));
  return takeBreak(withState(night, { parts: ended, at: at + 1 }), now);
}

export function swapPart(night: Night, substitute: Part, now: number): Night {
  const { parts, at } = night.state;
  const swapped = parts.map((part, index) => (index === at ? { ...substitute, insteadOf: part } : part));
  return takeBreak(withState(night, { parts: swapped }), now);
}

/** Adds a part's points. Those who share a place get the same, and the next place is as much lower as they are many. */
export function scorePart(night: Night, places: Places, names: Night['names'], now: number): Night {
  const groups = places
    .map((group) => group.filter((id) => !isAnonymized(id)))
    .filter(({ length }) => length);
  const players = groups.flat();
  if (players.length === 0) return endPart(night, { outcome: 'tooFew' }, now);
  const scores = new Map(night.state.scores.map((score) => [score.id, score]));
  for (const group of groups) {
    const ahead = players.indexOf(group[0] ?? '');
    for (const id of group) {
      const { points, wins } = scores.get(id) ?? { points: 0, wins: 0 };
      scores.set(id, { id, points: points + (POINTS[ahead] ?? 1), wins: wins + Number(ahead === 0) });
    }
  }
  const scored = {
    ...withState(night, { scores: [...scores.values()], present: players.length }),
    names: { ...night.names, ...Object.fromEntries(players.map((id) => [id, names[id] ?? ''])) },
  };
  return endPart(scored, { outcome: 'played', winners: groups[0] }, now);
}

/** `isChannelTaken` if another night is under way in its channel. */
export function expire(night: Night, now: number, isChannelTaken: boolean): Night {
  const { stage, paused } = night.state;
  if (stage === 'closing') return moveTo(night, stage, now);
  if (now - night.deadline > MISSED_MS)
    return cutShort(night, stage === 'planned' ? 'missed' : 'outage', now);
  if (stage === 'planned') return isChannelTaken ? cutShort(night, 'busy', now) : takeBreak(night, now);
  if (stage !== 'break') return moveTo(night, stage, now);
  return paused ? cutShort(night, 'paused', now) : moveTo(night, 'starting', now);
}

/** Asks for a reminder, or takes that back. */
export function toggleReminder(night: Night, member: Member): Result<Night> {
  const { stage, reminders } = night.state;
  if (stage !== 'planned') return refuse(say('refuse.started'));
  if (reminders.includes(member.id)) return ok(withoutReminder(night, member.id));
  if (reminders.length >= MOST_REMINDERS) return refuse(say('refuse.reminders', { most: MOST_REMINDERS }));
  return ok(withState(withMember(night, member), { reminders: [...reminders, member.id] }));
}

export const withoutReminder = (night: Night, memberId: string): Night =>
  withState(night, { reminders: night.state.reminders.filter((id) => id !== memberId) });

export function setPaused(night: Night, paused: boolean, now: number): Night {
  const next = withState(night, { paused });
  return night.state.stage === 'break' ? waitFor(next, paused ? LONGEST_PAUSE_MS : BREAK_MS, now) : next;
}
