import { type Event, withBlankStandIns } from '../../core/events/event.js';
import { type EventContext, isPrivate, wantedBy } from '../../core/events/rules.js';
import { ok, type Result } from '../../core/result.js';
import type { Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import { MINUTE, SECOND } from '../../core/time.js';
import type { Database } from '../../store/db/schema.js';
import { Unreadable } from '../../store/db/unreadable.js';
import { type NewJob, scheduleJobs } from '../../store/due-jobs.js';
import { lockEvent, updateEvent } from '../../store/events/events.js';
import { countEvent } from '../../store/records/activity.js';
import type { Host } from '../api/host.js';
import { secureRng } from '../runtime/random.js';
import { type EventKind, parentData } from './kind.js';

/** A click's own answer shows its change. The board's job follows this much later, in case that answer was lost. */
const CHECK_BOARD_MS = 5 * SECOND;
const SEEN = 4;

export type EventStep<State> = (
  event: Event<State>,
  context: EventContext,
  transaction: Database,
) => Result<Event<State>> | Promise<Result<Event<State>>>;

export type EventChange<State> =
  | { readonly kind: 'saved'; readonly event: Event<State> }
  | { readonly kind: 'refused'; readonly event: Event<State>; readonly reason: Text }
  | { readonly kind: 'repeated' | 'missing' };

/** An event's due jobs. Each reads the event and does whatever is left to do, so it is safe to run again. */
export type EventJob = 'board' | 'sessions' | 'deadline' | 'follow';

export const jobName = (kind: string, job: EventJob): string => `${kind}-${job}`;

export const jobFor = (
  { id, kind, guildId }: Pick<Event, 'id' | 'kind' | 'guildId'>,
  job: EventJob,
  dueAt: number,
): NewJob => ({
  name: jobName(kind, job),
  id,
  guildId,
  dueAt,
  data: id,
});

/** How long an event waits at least for a channel that refuses its posts. */
export const LOCK_MS = 60 * MINUTE;

/** Runs a job again whose post Discord has refused `since` then: soon at first, and then every two minutes. */
export function retryPost({ db, clock }: Host, event: Event, job: EventJob, since: number): Promise<void> {
  const now = clock.now();
  const wait = Math.min(Math.max(10 * SECOND, (now - since) / 4), 2 * MINUTE);
  return scheduleJobs(db, [jobFor(event, job, now + Math.round(wait))]);
}

/** Schedules all that must follow from the event as it stands. `answered` if a call's answer will show its board. */
export function scheduleFor<State>(
  db: Database,
  { rules, follow }: EventKind<State>,
  event: Event<State>,
  now: number,
  answered = false,
): Promise<void> {
  const job = (name: EventJob, dueAt: number): NewJob => jobFor(event, name, dueAt);
  const leftToPlayers = new Set(
    wantedBy(rules, event)
      .filter(isPrivate)
      .map(({ key }) => key),
  );
  return scheduleJobs(db, [
    job('board', answered && !event.awaitsBoard ? now + CHECK_BOARD_MS : now),
    ...(follow ? [job('follow', now)] : []),
    ...(event.partOf && event.ending ? [jobFor({ ...event, ...event.partOf }, 'follow', now)] : []),
    ...(event.ending ? [] : [job('deadline', event.deadline)]),
    ...(event.running.some((key) => !leftToPlayers.has(key)) ? [job('sessions', now)] : []),
  ]);
}

/** Writes a step's outcome with all that comes of it: the records, and the jobs that show it and carry it on. */
async function saveStep<State>(
  transaction: Database,
  kind: EventKind<State>,
  before: Event<State>,
  stepped: Event<State>,
  now: number,
  answered = false,
): Promise<Event<State>> {
  const running = [...new Set([...stepped.running, ...wantedBy(kind.rules, stepped).map(({ key }) => key)])];
  const event = {
    ...(stepped.ending ? withBlankStandIns(stepped) : stepped),
    running,
    version: before.version + 1,
  };
  await updateEvent(transaction, before, event, now);
  const { guildId, startedAt } = event;
  if (guildId !== null && startedAt !== null) {
    const counted = { guildId, startedAt, kind: kind.rules.kind };
    if (before.startedAt === null) await countEvent(transaction, counted, 'started');
    if (!before.ending && event.ending?.reason === 'finished') {
      await countEvent(transaction, counted, 'finished');
      await kind.record?.(transaction, event);
    }
  }
  await scheduleFor(transaction, kind, event, now, answered);
  return event;
}

/** Runs a task on a locked event. Those of one process wait in its queue, where they hold no connection. */
function withEvent<State, T>(
  host: Host,
  { rules }: EventKind<State>,
  id: string,
  task: (event: Event<State>, transaction: Database) => Promise<T>,
): Promise<T | undefined> {
  return host.queue(id, () =>
    host.db
      .transaction()
      .execute(async (transaction) => {
        const event = await lockEvent(transaction, rules, id);
        return event && task(event, transaction);
      })
      .catch(host.outages.note),
  );
}

/** The interaction that a step comes from, and whether its answer will show the event's board. */
export interface Cause {
  readonly interactionId: string;
  readonly answered: boolean;
}

/** Loads, steps and saves an event in one transaction. */
export async function changeEvent<State>(
  host: Host,
  kind: EventKind<State>,
  id: string,
  step: EventStep<State>,
  cause?: Cause,
): Promise<EventChange<State>> {
  const changed = await withEvent(
    host,
    kind,
    id,
    async (before, transaction): Promise<EventChange<State>> => {
      if (cause && before.seen.includes(cause.interactionId)) return { kind: 'repeated' };
      const now = host.clock.now();
      const stepped = await step(before, { now, rng: secureRng }, transaction);
      if (!stepped.ok) return { kind: 'refused', event: before, reason: stepped.reason };
      const seen = cause ? [...before.seen, cause.interactionId].slice(-SEEN) : before.seen;
      const event = await saveStep(
        transaction,
        kind,
        before,
        { ...stepped.value, seen },
        now,
        cause?.answered,
      );
      return { kind: 'saved', event };
    },
  );
  if (changed?.kind === 'saved') host.runDueJobs();
  return changed ?? { kind: 'missing' };
}

/** Changes an event unless it has ended. */
export function changeLiveEvent<State>(
  host: Host,
  kind: EventKind<State>,
  id: string,
  step: (event: Event<State>, context: EventContext) => Event<State>,
): Promise<EventChange<State>> {
  return changeEvent(host, kind, id, (event, context) => ok(event.ending ? event : step(event, context)));
}

/** Saves bookkeeping that changes nothing on the board, and needs no job. */
export async function saveEventBookkeeping<State>(
  host: Host,
  kind: EventKind<State>,
  id: string,
  patch: (
    latest: Event<State>,
    transaction: Database,
  ) => Partial<Event<State>> | Promise<Partial<Event<State>>>,
): Promise<void> {
  await withEvent(host, kind, id, async (event, transaction) =>
    updateEvent(transaction, event, { ...event, ...(await patch(event, transaction)) }, host.clock.now()),
  );
}

/** Saves that a session is no longer running, with whatever the rules make of that. */
async function saveEnding<State>(
  transaction: Database,
  kind: EventKind<State>,
  before: Event<State>,
  { key, session }: { readonly key: string; readonly session?: Session },
  now: number,
): Promise<void> {
  if (!before.running.includes(key)) return;
  const event = { ...before, running: before.running.filter((other) => other !== key) };
  const heard = event.ending ? event : kind.rules.sessionEnded(event, key, session, { now, rng: secureRng });
  await (heard === event
    ? updateEvent(transaction, before, event, now)
    : saveStep(transaction, kind, before, heard, now));
}

/** Tells an event how one of its sessions ended, in the transaction that ends it. */
export async function hearEnding<State>(
  transaction: Database,
  kind: EventKind<State>,
  session: Session,
  now: number,
): Promise<void> {
  const { key } = parentData.parse(session.parent?.data);
  // A damaged event must not keep its sessions from ending.
  const event = await lockEvent(transaction, kind.rules, session.parent?.id ?? '').catch((error: unknown) => {
    if (!(error instanceof Unreadable)) throw error;
  });
  if (event) await saveEnding(transaction, kind, event, { key, session }, now);
}

/** Tells an event that there was no session to close under a key. */
export async function hearNoSession<State>(
  host: Host,
  kind: EventKind<State>,
  id: string,
  key: string,
): Promise<void> {
  await withEvent(host, kind, id, (event, transaction) =>
    saveEnding(transaction, kind, event, { key }, host.clock.now()),
  );
  host.runDueJobs();
}
