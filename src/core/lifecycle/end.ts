import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { ok, type Result, refuse } from '../result.js';
import type { PlayerId, StepContext } from '../rules.js';
import { finish, isLive, type Session, stillIn } from '../session.js';
import { nameOf } from '../text.js';
import { leave } from './gather.js';
import { carryOn, checkPlayer } from './play.js';

const say = phrases('session');

/** The `losers` are out. Two or more others play on if the game allows it; otherwise whoever is left wins. */
function forfeit(
  session: Session,
  losers: readonly PlayerId[],
  reason: 'resigned' | 'timeout',
  context: StepContext,
): Session {
  const { drop } = context.rules;
  const left =
    session.seating.kind === 'channel' ? [] : stillIn(session).filter((id) => !losers.includes(id));
  if (left.length < 2 || !drop) return finish(session, context.now, { reason, by: losers, winners: left });
  const state = losers.reduce((before, loser) => drop(before, loser, reason), session.state);
  const next = carryOn({ ...session, dropped: [...session.dropped, ...losers] }, state, context);
  // Leaving out of turn gives the player whose turn it is no more time.
  const sameTurn = isLive(next) && !idlePlayers(session, context).some((id) => losers.includes(id));
  const { waitingSince, deadline, remindAt } = session;
  return sameTurn ? { ...next, waitingSince, deadline, remindAt } : next;
}

/** A channel's game is its starter's to quit. */
function checkResign(session: Session, member: Member): Result<Session> {
  const playing = checkPlayer(session, member);
  if (!playing.ok || session.seating.kind !== 'channel' || member.id === session.starter) return playing;
  return refuse(say('refuse.notStarter', { name: nameOf(session.starter) }));
}

/** Takes a member out in whichever way the phase allows: cancelling, leaving, resigning or quitting. */
export function withdraw(session: Session, member: Member, context: StepContext): Result<Session> {
  if (session.phase === 'gathering') return leave(session, member, context);
  const allowed = checkResign(session, member);
  return allowed.ok ? ok(forfeit(session, [member.id], 'resigned', context)) : allowed;
}

/** Ends a session with no result: a moderator stopped it, or, with no `by`, its board was deleted. */
export function stop(session: Session, by: Member | undefined, { now }: StepContext): Result<Session> {
  if (!isLive(session)) return refuse(say('refuse.over'));
  if (!by) return ok(finish(session, now, { reason: 'deleted' }));
  const named = { ...session, names: { ...session.names, [by.id]: by.name } };
  return ok(finish(named, now, { reason: 'stopped', by: [by.id] }));
}

/** The players that a game in play is waiting for by name. */
export function idlePlayers(session: Session, { rules }: Pick<StepContext, 'rules'>): readonly PlayerId[] {
  const status = rules.status(session.state);
  if (status.kind === 'over' || session.seating.kind === 'channel') return [];
  return status.on === 'anyone' ? stillIn(session) : status.on;
}

/** What the deadline does to a live session. */
export function expire(session: Session, context: StepContext): Session {
  if (session.phase === 'gathering') return finish(session, context.now, { reason: 'lapsed' });
  const { timeUp } = context.rules;
  if (timeUp) return carryOn(session, timeUp(session.state, context), context);
  return forfeit(session, idlePlayers(session, context), 'timeout', context);
}
