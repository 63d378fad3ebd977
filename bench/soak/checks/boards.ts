import type { Session } from '../../../src/core/session.js';
import { MINUTE } from '../../../src/core/time.js';
import type { Evidence, Frame, Podium, Span, Violation } from '../evidence.js';
import { storyOf } from '../frame.js';
import type { Stored } from './records.js';

/** An edit may be on its way for this long, retries included. */
const IN_FLIGHT_MS = 10_000;

const furthest = (frames: readonly Frame[]): number => Math.max(0, ...frames.map(({ progress }) => progress));

/**
 * No message goes back. While a board moves down it has two, whose requests may cross: one may then lack what the
 * other has only just shown.
 */
function stepsBack(frames: readonly Frame[]): string[] {
  return frames.flatMap(({ messageId, progress, phase, at, askedAt }, index) => {
    const earlier = frames.slice(0, index);
    const own = earlier.filter((frame) => frame.messageId === messageId);
    const knownBy = own.length === 0 ? askedAt : at - IN_FLIGHT_MS;
    const known = own.at(-1)?.phase === 'pointer' ? earlier : earlier.filter((frame) => frame.at < knownBy);
    const least = furthest([...own, ...known]);
    return phase !== 'pointer' && progress < least
      ? `Message ${messageId} showed step ${progress} after ${least}`
      : [];
  });
}

export const isTimeout = ({ phase, text }: Frame): boolean => phase === 'over' && text.includes('⌛');

function earlyTimeouts(frames: readonly Frame[]): string[] {
  const story = storyOf(frames);
  const last = story.findLast(({ phase }) => phase === 'playing');
  const timeout = story.find(isTimeout);
  // A daily word ends with its day, wherever a jump has put the clock.
  const early = last && timeout && !last.title.includes('Daily word') ? last.deadline - timeout.at : 0;
  return early > 1000 ? [`Time ran out ${early} ms before the board said it would`] : [];
}

export function checkBoards({ frames }: Pick<Evidence, 'frames'>): Violation[] {
  return [...frames].flatMap(([session, shown]) => [
    ...stepsBack(shown).map((detail) => ({ check: 'boards', session, detail })),
    ...earlyTimeouts(shown).map((detail) => ({ check: 'deadlines', session, detail })),
  ]);
}

/** The bot has noted on disk that a post is made within this long. */
const NOTED_MS = 1000;

/** A quiz has one podium, unless one came through a token and the bot could not know that it had. */
export function checkPodiums({ podiums, kills }: Pick<Evidence, 'podiums' | 'kills'>): Violation[] {
  const isUnknown = ({ at, byToken, isAnswerLost }: Podium): boolean =>
    byToken && (isAnswerLost || kills.some(({ from, to }) => at < to && from <= at + NOTED_MS));
  return [...podiums]
    .filter(([, posted]) => !posted.slice(0, -1).every(isUnknown))
    .map(([session]) => ({ check: 'boards', session, detail: 'A quiz has a second podium' }));
}

/** What a game that was waiting has left after an outage. */
const GRACE_MS = 5 * MINUTE;

/** Nobody loses on time to a jump of the clock, even on a board that never shows it. */
export function checkJumps({ jumps }: Pick<Evidence, 'jumps'>, { sessions, results }: Stored): Violation[] {
  const endedAt = new Map(results.map((row) => [row.session_id, row.ended_at]));
  const lostTo = ({ id, waitingSince, turnMs }: Session, { from, to }: Span): boolean =>
    waitingSince < from &&
    waitingSince + turnMs > from &&
    (endedAt.get(id) ?? 0) >= to &&
    (endedAt.get(id) ?? 0) < to + GRACE_MS;
  return sessions
    .filter((session) => session.ending?.reason === 'timeout' && jumps.some((jump) => lostTo(session, jump)))
    .map(({ id }) => ({ check: 'deadlines', session: id, detail: 'Time ran out when the clock jumped' }));
}

/** A game whose board is deleted pings nobody, and ends with no result. */
export function checkDeleted(
  { frames, pings, deleted }: Pick<Evidence, 'frames' | 'pings' | 'deleted'>,
  sessions: readonly Session[],
): Violation[] {
  return [...deleted].flatMap((session) => {
    const boards = new Set(frames.get(session)?.map(({ messageId }) => messageId));
    const reason = sessions.find(({ id }) => id === session)?.ending?.reason ?? 'none';
    return [
      ...pings.filter(({ messageId }) => boards.has(messageId)).map(() => 'A ping links to a deleted board'),
      ...(reason === 'deleted' ? [] : [`A game whose board was deleted has the ending "${reason}"`]),
    ].map((detail) => ({ check: 'deleted', session, detail }));
  });
}
