import { checkPlayer } from '../../core/lifecycle/play.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { CHANNEL_SEAT, isLive, type Session } from '../../core/session.js';
import { seatsIn } from '../../store/sessions/sessions.js';
import type { Call } from '../api/host.js';
import { change, type Step, saveBookkeeping } from '../session/commit.js';
import { load } from '../session/load.js';
import {
  boardLink,
  endIfBoardIsGone,
  explain,
  pointerTo,
  postBoard,
  removeReminder,
  visibilityOf,
} from '../session/show.js';

const say = phrases('session');

function moveFor({ member, place, reply }: Call): Step {
  return (session) => {
    const { seating } = session;
    const invited =
      session.players.includes(member.id) || (seating.kind === 'challenge' && seating.target === member.id);
    const allowed = session.phase === 'gathering' && invited ? ok(session) : checkPlayer(session, member);
    if (!allowed.ok) return allowed;
    if (!place.shared && !session.private && seating.kind !== 'solo' && seating.kind !== 'computer') {
      return refuse(say('refuse.cannotMove', { link: boardLink(session) }));
    }
    return ok({ ...session, channelId: place.channelId, board: reply.postedAs(visibilityOf(session)) });
  };
}

/** Posts a live session's board again at the bottom of the call's channel. The old one points to it. */
export async function moveDown(call: Call, id: string): Promise<void> {
  const { host } = call;
  const changed = await change(host, id, moveFor(call), call);
  if (changed.kind !== 'saved') return explain(call, changed);
  const { board: old, channelId } = changed.before;
  const moved = await postBoard(call, changed.session, changed.board);
  if (!moved) await saveBookkeeping(host, changed.session, { board: old, channelId });
  else if (old && old.messageId !== moved.board?.messageId)
    await host.channels.edit(changed.before, old, pointerTo(moved), moved.revision);
  await removeReminder(host, changed);
}

/** The session if it is live and its board still stands. One whose board was deleted ends here, with no result. */
export async function liveSessionWithBoard(
  { host, id: callId }: Call,
  id: string,
): Promise<Session | undefined> {
  const session = (await load(host, id))?.session;
  if (!session || !isLive(session)) return undefined;
  return session.seen.includes(callId) || !(await endIfBoardIsGone(host, session)) ? session : undefined;
}

/** Moves down the member's own game of this kind, or else the channel's. False when there is neither. */
export async function resumeRunning(call: Call, game: string): Promise<boolean> {
  const seats = (await seatsIn(call.host.db, call.place.channelId)).filter((seat) => seat.game === game);
  for (const holder of [call.member.id, CHANNEL_SEAT]) {
    const seat = seats.find((candidate) => candidate.holder === holder);
    if (!seat || !(await liveSessionWithBoard(call, seat.sessionId))) continue;
    await moveDown(call, seat.sessionId);
    return true;
  }
  return false;
}
