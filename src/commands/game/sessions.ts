import { z } from 'zod';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import type { Address } from '../../core/screen.js';
import { isLive, type Session, stillIn } from '../../core/session.js';
import { joined, list, type Text } from '../../core/text.js';
import type { Call } from '../../host/api/host.js';
import { skipDamaged } from '../../store/db/unreadable.js';
import { readSession, seatsIn } from '../../store/sessions/sessions.js';

export const GAME = 'game';

export const gameArgs = z.union([
  z.tuple([z.literal('list'), z.int()]),
  /** A menu, whose choice is a session. */
  z.tuple([z.enum(['show', 'end', 'peek'])]),
  /** The session to end, and the question that the member said yes to. */
  z.tuple([z.literal('confirm'), z.string(), z.string()]),
]);

export const toGame = (...args: z.infer<typeof gameArgs>): Address => ({ to: GAME, args });

const say = phrases('game');

/** Two names of 32 characters still fit in a menu's choice. */
const NAMES_SHOWN = 2;

export const isChallenged = ({ phase, seating }: Session, { id }: Member): boolean =>
  phase === 'gathering' && seating.kind === 'challenge' && seating.target === id;

/** A channel's game is its starter's. Any other belongs to those who sit in it or are asked to. */
export function isOwn(session: Session, member: Member): boolean {
  if (session.seating.kind === 'channel') return session.starter === member.id;
  return (isLive(session) && stillIn(session).includes(member.id)) || isChallenged(session, member);
}

/** Those of these sessions that are live and that the caller may know of, with their own first. */
export async function liveSessions({ host, member }: Call, ids: readonly string[]): Promise<Session[]> {
  const sessions: Session[] = [];
  for (const id of new Set(ids)) {
    const session = await readSession(host.db, id).catch(skipDamaged);
    const isInstalled = host.games.some(({ rules }) => rules.id === session?.game);
    if (session && isInstalled && isLive(session) && (!session.private || isOwn(session, member)))
      sessions.push(session);
  }
  return sessions.sort((one, other) => Number(isOwn(other, member)) - Number(isOwn(one, member)));
}

/** The channel's live sessions that the caller may know of: their own first, and then the oldest. */
export async function sessionsHere(call: Call, game?: string): Promise<Session[]> {
  const seats = await seatsIn(call.host.db, call.place.channelId);
  return liveSessions(
    call,
    seats.flatMap((seat) => (!game || seat.game === game ? seat.sessionId : [])),
  );
}

export const nameIn = ({ names }: Session, id: string): Text => names[id] ?? phrases('bot')('formerMember');

/** Who is still playing, with the names written out, since one screen may show many sessions. */
export function playersOf(session: Session, most = NAMES_SHOWN): Text {
  const { seating, starter, phase } = session;
  const name = (id: string): Text => nameIn(session, id);
  if (seating.kind === 'channel') return say('players.channel', { name: name(starter) });
  if (seating.kind === 'computer') return say('players.computer', { name: name(starter) });
  if (seating.kind === 'challenge' && phase === 'gathering') {
    return say('players.challenge', { name: name(starter), target: name(seating.target) });
  }
  const members = stillIn(session);
  const shown = members.slice(0, most).map(name);
  const players =
    members.length > most ? joined([joined(shown, ', '), members.length - most], ' +') : list(shown);
  return phase === 'gathering' ? say('players.waiting', { players }) : players;
}
