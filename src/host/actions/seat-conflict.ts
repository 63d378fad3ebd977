import { stop, withdraw } from '../../core/lifecycle/end.js';
import { gamePhrase, phrases } from '../../core/phrases.js';
import { type Address, type Button, button, type Screen } from '../../core/screen.js';
import { betweenMembers, CHANNEL_SEAT, type Session } from '../../core/session.js';
import { joined, nameOf } from '../../core/text.js';
import type { Caller } from '../../kit/interaction.js';
import { readSession, seatsIn } from '../../store/sessions/sessions.js';
import { type PendingAction, toPrompt } from '../api/custom-ids.js';
import type { Call } from '../api/host.js';
import { Busy } from '../runtime/limits.js';
import type { Change, Step } from '../session/commit.js';
import { liveSessionWithBoard } from './resume.js';

const say = phrases('session');

const othersChannelGame = (session: Session, member: Caller): boolean =>
  session.seating.kind === 'channel' && session.starter !== member.id;

/** Takes the member out of a session. A moderator may also end a channel's game that someone else started. */
export const giveUp =
  (member: Caller): Step =>
  (session, context) =>
    othersChannelGame(session, member) && member.can.manageMessages
      ? stop(session, member, context)
      : withdraw(session, member, context);

const mayEnd = (running: Session, member: Caller): boolean =>
  !othersChannelGame(running, member) || member.can.manageMessages;

/** The channel's game of this kind, if it stands and this member could not replace it. */
export async function channelGameInTheWay(call: Call, game: string): Promise<Session | undefined> {
  const { host, member, place } = call;
  const seats = await seatsIn(host.db, place.channelId);
  const seat = seats.find((candidate) => candidate.game === game && candidate.holder === CHANNEL_SEAT);
  const running = seat && (await readSession(host.db, seat.sessionId));
  return running && !mayEnd(running, member) ? liveSessionWithBoard(call, running.id) : undefined;
}

const resumeButton = ({ id }: Session): Button<Address> =>
  button(toPrompt('resume', id), { label: say('button.resume'), style: 'primary' });

/** Invites the member to a channel's game that they may not end. A saved draft of theirs can wait for it. */
export async function inviteTo({ reply }: Call, running: Session, draftId?: string): Promise<void> {
  const values = { game: gamePhrase(running.game, 'name'), name: nameOf(running.starter) };
  const sentences = [say('conflict.channelOthers', values)];
  const row = [resumeButton(running)];
  if (draftId !== undefined) {
    sentences.push(say('conflict.waits'));
    row.push(button(toPrompt('open', draftId), { label: say('button.mine') }));
  }
  await reply.post({ content: joined(sentences), rows: [row], names: running.names }, 'private');
}

/** Whether ending this game would be a defeat by another member, which the member must be told first. */
export const wouldForfeit = ({ phase, seating }: Session): boolean =>
  phase === 'playing' && betweenMembers(seating);

/** The private choice between the game that is running and what the member was trying to do. */
export function choiceScreen(running: Session, pending: PendingAction): Screen {
  const forfeits = wouldForfeit(running);
  const values = { game: gamePhrase(running.game, 'name') };
  const question = say(running.seating.kind === 'channel' ? 'conflict.channel' : 'conflict.own', values);
  const replace = button(toPrompt(forfeits ? 'forfeit' : 'replace', running.id, pending), {
    label: say('button.replace'),
    style: 'danger',
    ignoresDoubleTap: true,
  });
  return {
    content: forfeits ? joined([question, say('conflict.forfeits')]) : question,
    rows: [[resumeButton(running), replace]],
  };
}

const ATTEMPTS = 3;

interface Claim {
  retry(): Promise<Change>;
  readonly pending: PendingAction;
  /** Saves whatever the pending action will need, if it has to wait for the member's choice. */
  savePending?(): Promise<unknown>;
}

/**
 * Passes a change on, unless another session holds a seat that it needs. If that one turns out to be over, the
 * change is tried again. If not, the member privately chooses between the two, and this gives undefined.
 */
export async function settleSeat(call: Call, first: Change, claim: Claim): Promise<Change | undefined> {
  let changed = first;
  for (let tries = 1; changed.kind === 'seatTaken'; tries++) {
    const running = await liveSessionWithBoard(call, changed.by);
    if (running?.seen.includes(call.id)) return { kind: 'repeated' };
    if (running) {
      await claim.savePending?.();
      const [, draftId] = claim.pending;
      await (mayEnd(running, call.member)
        ? call.reply.post(choiceScreen(running, claim.pending), 'private')
        : inviteTo(call, running, draftId));
      return undefined;
    }
    if (tries === ATTEMPTS) throw new Busy();
    changed = await claim.retry();
  }
  return changed;
}
