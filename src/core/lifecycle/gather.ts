import type { Member } from '../options.js';
import { phrases } from '../phrases.js';
import { ok, type Result, refuse } from '../result.js';
import type { StepContext } from '../rules.js';
import { betweenMembers, finish, type Session } from '../session.js';
import { nameOf } from '../text.js';
import { MINUTE } from '../time.js';
import { begin, withPlayer } from './play.js';

const say = phrases('session');

const CHALLENGE_MS = 2 * MINUTE;
const LOBBY_MS = 5 * MINUTE;

function gather(session: Session, now: number): Session {
  const wait = session.seating.kind === 'lobby' ? LOBBY_MS : CHALLENGE_MS;
  return { ...session, phase: 'gathering', waitingSince: now, deadline: now + wait };
}

/** Turns a draft into a challenge, a lobby or a game in play. An event's match needs nobody to accept it. */
export function open(session: Session, context: StepContext): Result<Session> {
  const { phase, seating, parent, players } = session;
  if (phase !== 'draft') return refuse(say('refuse.started'));
  if (parent && seating.kind === 'challenge')
    return ok(begin({ ...session, players: [...players, seating.target] }, context));
  return ok(betweenMembers(seating) ? gather(session, context.now) : begin(session, context));
}

type MemberStep = (session: Session, member: Member, context: StepContext) => Result<Session>;

const whileGathering =
  (step: MemberStep): MemberStep =>
  (session, member, context) => {
    if (session.phase === 'gathering') return step(session, member, context);
    return refuse(say(session.state === null ? 'refuse.closed' : 'refuse.started'));
  };

/** Accepts a challenge, or takes a place in a lobby. */
export const join: MemberStep = whileGathering((session, member, context) => {
  const { seating, players } = session;
  if (seating.kind === 'lobby') {
    if (players.includes(member.id)) return refuse(say('refuse.joined'));
    if (players.length >= seating.size) return refuse(say('refuse.full'));
    return ok(gather(withPlayer(session, member), context.now));
  }
  if (member.id === session.starter) return refuse(say('refuse.ownChallenge'));
  if (seating.kind === 'challenge' && member.id !== seating.target) {
    return refuse(say('refuse.notChallenged', { name: nameOf(seating.target) }));
  }
  return ok(begin(withPlayer(session, member), context));
});

export const decline: MemberStep = whileGathering((session, member, { now }) => {
  const { seating } = session;
  if (member.id === session.starter) return refuse(say('refuse.declineOwn'));
  if (seating.kind !== 'challenge') return refuse(say('refuse.unknownMove'));
  if (member.id !== seating.target)
    return refuse(say('refuse.notChallenged', { name: nameOf(seating.target) }));
  return ok(finish(session, now, { reason: 'declined', by: [member.id] }));
});

/** Cancels a challenge, or gives up a place in a lobby, which passes to the next member or closes. */
export const leave: MemberStep = whileGathering((session, member, { now }) => {
  if (!session.players.includes(member.id)) {
    const name = nameOf(session.starter);
    return refuse(
      session.seating.kind === 'lobby' ? say('refuse.notJoined') : say('refuse.notChallenger', { name }),
    );
  }
  const players = session.players.filter((id) => id !== member.id);
  const [starter] = players;
  if (starter === undefined) return ok(finish(session, now, { reason: 'cancelled', by: [member.id] }));
  return ok({ ...session, players, starter });
});

/** A lobby's starter starts it. Once it is full, so may anyone in it. */
export const start: MemberStep = whileGathering((session, member, context) => {
  const { seating, players } = session;
  if (seating.kind !== 'lobby') return refuse(say('refuse.unknownMove'));
  if (!players.includes(member.id)) return refuse(say('refuse.notJoined'));
  if (member.id !== session.starter && players.length < seating.size) {
    return refuse(say('refuse.notLobbyStarter', { name: nameOf(session.starter) }));
  }
  const { fewest = 2 } = seating;
  return players.length < fewest ? refuse(say('refuse.tooFew', { fewest })) : ok(begin(session, context));
});
