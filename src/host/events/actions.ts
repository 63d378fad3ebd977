// What members do with an event that is open: a step, a cancellation, a peek, and a board of their own.
import { type Event, endEvent, toEvent, withMember } from '../../core/events/event.js';
import type { WantedSession } from '../../core/events/rules.js';
import { standInFor } from '../../core/lifecycle/anonymize.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { button, type Screen } from '../../core/screen.js';
import { bold, nameOf, type Text } from '../../core/text.js';
import type { Caller } from '../../kit/interaction.js';
import { startOrResume } from '../actions/start.js';
import type { Call, Host } from '../api/host.js';
import { peekReport, whyNoPeek, withReport } from '../board/member-texts.js';
import { eventBoard } from './board.js';
import type { EventKind } from './kind.js';
import { changeEvent, type EventChange, type EventStep, saveEventBookkeeping } from './save.js';
import { draftOf } from './sessions.js';

const say = phrases('event');

const isOnBoard = ({ message }: Call, { board }: Event): boolean =>
  !!message && message.id === board?.messageId;

/** The token of a click that has updated the board is a way to edit it for another quarter of an hour. */
const keepToken = <State>(
  { host, reply }: Call,
  kind: EventKind<State>,
  { id }: Event<State>,
): Promise<void> =>
  saveEventBookkeeping(host, kind, id, ({ board }) => {
    const clicked = reply.postedAs('update');
    return board?.messageId === clicked.messageId ? { board: clicked } : {};
  });

/**
 * Says something privately that may name the event's members, or the buttons of its board. A clicked board that has
 * missed an edit is brought up to date first.
 */
export async function tellAboutEvent<State>(
  call: Call,
  kind: EventKind<State>,
  event: Event<State>,
  content: Text,
): Promise<void> {
  const { host, reply } = call;
  if (isOnBoard(call, event) && (await reply.repair(await eventBoard(host, kind, event), event.version)))
    await keepToken(call, kind, event);
  await reply.post({ content, names: event.names, boardLanguage: event.language }, 'private');
}

export const tellMissing = ({ reply }: Call): Promise<void> => reply.tell(say('refuse.missing'));

/** Answers a change that was not made. */
export async function explainEvent<State>(
  call: Call,
  kind: EventKind<State>,
  changed: EventChange<State>,
): Promise<void> {
  if (changed.kind === 'repeated') call.reply.ignore();
  if (changed.kind === 'missing') await tellMissing(call);
  if (changed.kind === 'refused') await tellAboutEvent(call, kind, changed.event, changed.reason);
}

/** Steps an event that has not ended, for a call. `answered` if the call's answer will show its board. */
export function stepEvent<State>(
  call: Call,
  kind: EventKind<State>,
  id: string,
  step: EventStep<State>,
  answered = false,
): Promise<EventChange<State>> {
  const whileLive: EventStep<State> = (event, context, transaction) => {
    if (event.ending) return refuse(say('refuse.over'));
    // A click's token is a way to edit the board for another quarter of an hour, outside the channel's rate limit.
    const clicked =
      answered && !event.awaitsBoard && [null, call.message?.id].includes(event.board?.messageId ?? null);
    return step(clicked ? { ...event, board: call.reply.postedAs('update') } : event, context, transaction);
  };
  return changeEvent(call.host, kind, id, whileLive, { interactionId: call.id, answered });
}

/** Steps an event for a click on its board, and answers with the board or the reason. */
export async function clickEvent<State>(
  call: Call,
  kind: EventKind<State>,
  id: string,
  step: EventStep<State>,
): Promise<EventChange<State>> {
  const changed = await stepEvent(call, kind, id, step, true);
  if (changed.kind === 'saved')
    await call.reply.update(await eventBoard(call.host, kind, changed.event), changed.event.version);
  else await explainEvent(call, kind, changed);
  return changed;
}

/** Whether a member may start or cancel an event. What a schedule opened is any manager's. */
export const isInCharge = ({ organiser }: Event, { id, can }: Caller): boolean =>
  id === organiser || can.manageMessages || (organiser === '' && can.manageServer);

export const notInCharge = ({ organiser }: Event): Text =>
  organiser === ''
    ? phrases('bot')('moderatorsOnly')
    : say('refuse.notInCharge', { name: nameOf(organiser) });

/** The private question before an event is cancelled. */
export const cancelQuestion = <State>(host: Host, kind: EventKind<State>, event: Event<State>): Screen => ({
  content: say('cancel.ask', { title: bold(kind.title(event, host.games)) }),
  rows: [
    [
      button(toEvent(event, 'confirm'), {
        label: say('cancel.yes'),
        style: 'danger',
        ignoresDoubleTap: true,
      }),
      button(toEvent(event, 'keep'), { label: say('cancel.no') }),
    ],
  ],
});

export async function cancelEvent<State>(call: Call, kind: EventKind<State>, id: string): Promise<void> {
  const { member, reply } = call;
  const changed = await stepEvent(call, kind, id, (event) =>
    isInCharge(event, member)
      ? ok(endEvent(event, member.id === event.organiser ? 'cancelled' : 'stopped', member))
      : refuse(notInCharge(event)),
  );
  if (changed.kind !== 'saved') return explainEvent(call, kind, changed);
  const cleared = changed.event.ending?.reason === 'stopped' ? (kind.memberTexts?.(changed.event) ?? []) : [];
  await reply.update({ content: withReport(say('cancel.done'), cleared) });
}

/** Shows a moderator an event's secrets, having first saved that they may no longer play in it. */
export async function peekAtEvent<State>(call: Call, kind: EventKind<State>, id: string): Promise<Text> {
  const { member } = call;
  const changed = await stepEvent(call, kind, id, (event) => {
    const reason = whyNoPeek(
      member,
      [member.id, standInFor(id, member.id)].some((player) => kind.hasPlayed?.(event, player)),
    );
    return reason
      ? refuse(reason)
      : ok({ ...withMember(event, member), peeked: [...event.peeked, member.id] });
  });
  if (changed.kind === 'saved') return peekReport(kind.memberTexts?.(changed.event) ?? []);
  return changed.kind === 'refused' ? changed.reason : say('refuse.missing');
}

/** Answers with the member's private board in an event. */
export async function showOwnBoard<State>(
  call: Call,
  kind: EventKind<State>,
  event: Event<State>,
  wanted: WantedSession,
): Promise<void> {
  const { host, member, place, reply } = call;
  // Where the bot is not a member, only a click's token can edit the public board, and each lasts 15 minutes.
  if (event.board?.inChannel === false && isOnBoard(call, event)) {
    await reply.update(await eventBoard(host, kind, event), event.version);
    await keepToken(call, kind, event);
  }
  await startOrResume(
    call,
    draftOf(host, event, wanted, { channelId: place.channelId, language: member.language }),
  );
}
