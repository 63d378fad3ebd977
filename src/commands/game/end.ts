import { stop, withdraw } from '../../core/lifecycle/end.js';
import { decline } from '../../core/lifecycle/gather.js';
import { phrases } from '../../core/phrases.js';
import { refuse } from '../../core/result.js';
import { button, type Screen } from '../../core/screen.js';
import { betweenMembers, isLive, type Session } from '../../core/session.js';
import { joined } from '../../core/text.js';
import { toPrompt } from '../../host/api/custom-ids.js';
import type { Call } from '../../host/api/host.js';
import { gameOf } from '../../host/api/host.js';
import { titleOf } from '../../host/board/board.js';
import { clearedFrom, isCleared, withReport } from '../../host/board/member-texts.js';
import { resignWord } from '../../host/board/status-lines.js';
import type { Change, Step } from '../../host/session/commit.js';
import { boardLink, endedAs, endIfBoardIsGone, endSession } from '../../host/session/show.js';
import type { Caller } from '../../kit/interaction.js';
import { isChallenged, isOwn, playersOf, toGame } from './sessions.js';

const say = phrases('game');
const saySession = phrases('session');

type Way = 'stop' | 'decline' | 'cancel' | 'leave' | 'forfeit' | 'resign' | 'quit';

/** How this member may end a live session, if at all. A moderator who has an opponent in it can only resign. */
export function wayToEnd(session: Session, member: Caller): Way | undefined {
  if (session.seating.kind === 'channel' && member.can.manageMessages) return 'stop';
  if (!isOwn(session, member)) return member.can.manageMessages ? 'stop' : undefined;
  if (isChallenged(session, member)) return 'decline';
  if (session.phase === 'gathering') return session.seating.kind === 'lobby' ? 'leave' : 'cancel';
  return betweenMembers(session.seating) ? 'forfeit' : resignWord(session);
}

/** The private question before a game is ended, or the reason that it cannot be. */
function endQuestion({ host, member }: Call, session: Session | undefined): Screen {
  if (!session || !isLive(session)) return { content: saySession('refuse.over') };
  const way = wayToEnd(session, member);
  if (!way) return { content: say('end.notYours') };
  const which = joined([titleOf(gameOf(host, session.game)), playersOf(session)], ' · ');
  const yes = button(toGame('confirm', session.id, way), {
    label: say(`end.button.${way}`),
    style: 'danger',
    ignoresDoubleTap: true,
  });
  const no = button(toPrompt('stay', session.id), { label: say('end.keep') });
  return { content: joined([which, say(`end.ask.${way}`)], '\n'), rows: [[yes, no]] };
}

/** As `endQuestion`, unless the board has been deleted: then the game ends here, and there is nothing to ask. */
export async function askToEnd(call: Call, session: Session | undefined): Promise<Screen> {
  const deleted = session && (await endIfBoardIsGone(call.host, session));
  return deleted ? { content: saySession('ending.deleted') } : endQuestion(call, session);
}

const ending =
  (member: Caller, agreed: string): Step =>
  (session, context) => {
    const way = wayToEnd(session, member);
    if (!isLive(session) || way !== agreed) return refuse(say('end.changed'));
    if (way === 'stop') return stop(session, member, context);
    return (way === 'decline' ? decline : withdraw)(session, member, context);
  };

/** Ends a session in the way that was agreed. If that would now mean something else, it asks again. */
export async function endAsAgreed(call: Call, id: string, agreed: string): Promise<void> {
  const outcome = (changed: Change): Screen => {
    if (changed.kind === 'saved') {
      const done = endedAs(changed, say(isLive(changed.session) ? 'end.left' : 'end.done'));
      return { content: withReport(done, clearedFrom(changed)) };
    }
    if (changed.kind !== 'refused') return { content: saySession('refuse.missing') };
    const question = endQuestion(call, changed.loaded.session);
    return question.rows
      ? { ...question, content: joined([changed.reason, question.content ?? ''], '\n') }
      : question;
  };
  const changed = await endSession(call.host, id, ending(call.member, agreed), (ended) =>
    call.reply.update(outcome(ended)),
  );
  if (changed.kind === 'saved' && isCleared(changed) && changed.failure === 'refused')
    await call.reply.tell(say('end.notCleared', { link: boardLink(changed.session) }));
}
