import type { PlayerId } from '../rules.js';
import { type Session, sessionSchema } from '../session.js';

const PREFIX = 'former-';

/** Whether this player stands in for a member who has had their data deleted. */
export const isAnonymized = (id: PlayerId): boolean => id.startsWith(PREFIX);

/**
 * A member's stand-in in one session or event: a 32-bit FNV-1a hash of its id and theirs. That is too short to give
 * their id back, and enough to know them if they return to it.
 */
export function standInFor(id: string, memberId: string): PlayerId {
  const mix = (hash: number, character: string): number =>
    Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return PREFIX + ([...`${id} ${memberId}`].reduce(mix, 0x811c9dc5) >>> 0).toString(36);
}

/** Whether a moderator has seen the secret of a session or event, even if they have deleted their data since. */
export const hasPeeked = ({ id, peeked }: Pick<Session, 'id' | 'peeked'>, memberId: string): boolean =>
  peeked.some((other) => other === memberId || other === standInFor(id, memberId));

/** The session with a nameless stand-in wherever it had the member, in the game's own state too. */
export function anonymize(session: Session, memberId: string): Session {
  const { [memberId]: _name, ...names } = session.names;
  const standIn = JSON.stringify(standInFor(session.id, memberId));
  const json = JSON.stringify({ ...session, names }).replaceAll(JSON.stringify(memberId), standIn);
  return sessionSchema.parse(JSON.parse(json));
}
