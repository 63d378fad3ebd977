import { z } from 'zod';
import { anonymizeEvent, type Event, sharedArgs, sharedHandlerName } from '../../core/events/event.js';
import { wantedBy } from '../../core/events/rules.js';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { isLive } from '../../core/session.js';
import { isAboutData } from '../../store/db/unreadable.js';
import { deleteEvent, eventsNaming, readEvent } from '../../store/events/events.js';
import { deleteSession } from '../../store/sessions/sessions.js';
import {
  defineHandler,
  defineJobRunner,
  type Feature,
  type Handler,
  type JobRunner,
} from '../api/command.js';
import { graceEnd, type Host } from '../api/host.js';
import { load } from '../session/load.js';
import { changeAndRepaint } from '../session/show.js';
import {
  cancelEvent,
  cancelQuestion,
  isInCharge,
  notInCharge,
  tellAboutEvent,
  tellMissing,
} from './actions.js';
import { eventBoard, showEvent, waitForBoard } from './board.js';
import { type EventKind, parentData } from './kind.js';
import { type ListedParent, listedEvents } from './listing.js';
import { changeEvent, type EventJob, hearEnding, jobName } from './save.js';
import { endDeletedSessions, sessionIdFor, syncSessions } from './sessions.js';

const say = phrases('event');

/** The `deadline` job: lets the rules act, or puts the deadline off after an outage, and looks for deleted matches. */
async function passDeadline<State>(host: Host, kind: EventKind<State>, id: string): Promise<void> {
  const changed = await changeEvent(host, kind, id, async (event, context, transaction) => {
    if (event.ending) return refuse(say('refuse.over'));
    if (context.now < event.deadline) return ok(event);
    if (event.awaitsBoard) return ok(waitForBoard(event, context.now));
    const deadline = kind.hasNoGrace ? undefined : graceEnd(host, event);
    if (deadline !== undefined) return ok({ ...event, deadline });
    return ok((await kind.expire?.(event, context, transaction, host)) ?? kind.rules.expire(event, context));
  });
  if (changed.kind !== 'saved') return;
  const wanted = wantedBy(kind.rules, changed.event);
  await endDeletedSessions(host, changed.event, wanted);
  await Promise.all(
    wanted.map(({ key, time }) => 'endsAt' in time && moveEnd(host, sessionIdFor(id, key), time.endsAt)),
  );
}

/** Gives a live session the fixed end that its event now wants for it. */
const moveEnd = (host: Host, id: string, endsAt: number): Promise<unknown> =>
  changeAndRepaint(host, id, (session) =>
    isLive(session) && session.parent
      ? ok({ ...session, parent: { ...session.parent, endsAt }, deadline: endsAt })
      : refuse(say('refuse.over')),
  );

/** Ends an event that is played on a member's words, and takes them off its boards and out of the database. */
async function dropTextsOf<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  { id: memberId }: Member,
): Promise<void> {
  const { dropTexts } = kind;
  if (!dropTexts || !kind.memberTexts?.(event).some(({ author }) => author === memberId)) return;
  const deleteSessions = async (holding: Event<State>): Promise<void> => {
    for (const key of dropTexts(holding, host.clock.now()).keys) {
      const id = sessionIdFor(event.id, key);
      const session = holding.running.includes(key) ? (await load(host, id))?.session : undefined;
      await host.queue(id, () => deleteSession(host.db, id));
      const cleared = { content: say('textsDeleted'), language: session?.language };
      if (session?.board) await host.channels.edit(session, session.board, cleared, session.revision + 1);
    }
  };
  // First, so that a kill leaves the event to say which they are, and again for any that began meanwhile.
  await deleteSessions(event);
  let last = event;
  const changed = await changeEvent(host, kind, event.id, (latest, { now }) => {
    last = latest;
    return ok(anonymizeEvent({ ...dropTexts(latest, now).event, running: [], asset: null }, memberId));
  });
  if (last.version !== event.version) await deleteSessions(last);
  // One that had ended is deleted next, before its `board` job could run.
  if (changed.kind === 'saved' && event.ending && event.board)
    await host.channels.edit(
      event,
      event.board,
      await eventBoard(host, kind, changed.event),
      changed.event.version,
    );
}

/** A live event goes on with a stand-in in the member's place. One that has ended is deleted, as a session is. */
async function forget<State>(host: Host, kind: EventKind<State>, id: string, member: Member): Promise<void> {
  const event = await readEvent(host.db, kind.rules, id);
  if (event) await dropTextsOf(host, kind, event, member);
  if (!event || event.ending) return deleteEvent(host.db, id);
  await changeEvent(host, kind, id, (latest, context) =>
    ok(anonymizeEvent(latest.ending ? latest : kind.rules.remove(latest, member.id, context), member.id)),
  );
}

const sharedHandler = <State>(kind: EventKind<State>): Handler =>
  defineHandler({
    name: sharedHandlerName(kind.rules.kind),
    args: sharedArgs,
    async run([action, id], _inputs, call): Promise<void> {
      const { host, member, reply } = call;
      if (action === 'keep') return reply.update({ content: say('cancel.kept') });
      if (action === 'confirm') return cancelEvent(call, kind, id);
      const event = await readEvent(host.db, kind.rules, id);
      if (!event) return tellMissing(call);
      if (action === 'again') return kind.again(event, call);
      if (event.ending) return tellAboutEvent(call, kind, event, say('refuse.over'));
      if (!isInCharge(event, member)) return tellAboutEvent(call, kind, event, notInCharge(event));
      await reply.post(cancelQuestion(host, kind, event), 'private');
    },
  });

/** Makes a feature of a kind of event and its own commands and handlers. */
export function eventFeature<State>(
  kind: EventKind<State>,
  own: Pick<Feature, 'commands' | 'handlers'>,
): Feature {
  const job = (name: EventJob, run: typeof showEvent): JobRunner =>
    defineJobRunner({
      name: jobName(kind.rules.kind, name),
      data: z.string(),
      perSecond: name === 'deadline' ? kind.deadlinesPerSecond : undefined,
      run: (id, host) => run(host, kind, id),
    });
  const { follow } = kind;
  const parent: ListedParent = {
    kind: kind.rules.kind,
    keepsTime: true,
    boardParts: (session, games) =>
      kind.boardParts(session.parent?.id ?? '', parentData.parse(session.parent?.data).data, session, games),
    async ended(transaction, session, now) {
      await hearEnding(transaction, kind, session, now);
      return session.parent?.data;
    },
    listed: (call) => listedEvents(call, kind),
  };
  return {
    commands: own.commands,
    handlers: [...(own.handlers ?? []), sharedHandler(kind)],
    parents: [parent],
    jobs: [
      job('board', showEvent),
      job('sessions', syncSessions),
      job('deadline', passDeadline),
      ...(follow ? [job('follow', (host, _kind, id) => follow(host, id))] : []),
    ],
    async forget(host, member) {
      for (const id of await eventsNaming(host.db, kind.rules.kind, member.id)) {
        await forget(host, kind, id, member).catch((error: unknown) => {
          if (!isAboutData(error)) throw error;
          return deleteEvent(host.db, id);
        });
      }
    },
  };
}
