import { type Event, endEvent, toEvent, waitFor } from '../../core/events/event.js';
import { wantedBy } from '../../core/events/rules.js';
import { phrases } from '../../core/phrases.js';
import { button, type Screen } from '../../core/screen.js';
import type { Posted } from '../../core/session.js';
import { bold, link, nameOf, type Text, time } from '../../core/text.js';
import { MINUTE } from '../../core/time.js';
import { scheduleJobs } from '../../store/due-jobs.js';
import { readEvent } from '../../store/events/events.js';
import type { Host } from '../api/host.js';
import type { Undelivered } from '../api/ports.js';
import { boardUrl } from '../board/board.js';
import { Busy } from '../runtime/limits.js';
import { blocksIn } from '../session/load.js';
import type { EventKind } from './kind.js';
import { jobFor, LOCK_MS, retryPost, saveEventBookkeeping } from './save.js';
import { endDeletedSessions, firstControl, LATE_MS } from './sessions.js';

const say = phrases('event');

export const eventLink = (event: Event): Text => link(say('link'), boardUrl(event));

/** An event that ended early shows only why, so that a moderator's stop leaves nothing that a member wrote. */
function mainPart<State>(event: Event<State>, own: () => Screen): Screen {
  const { ending, lock } = event;
  const screen = !ending || ending.reason === 'finished' ? own() : {};
  if (!ending)
    return lock
      ? { ...screen, lines: [say('locked', { when: time(lock.until) }), ...(screen.lines ?? [])] }
      : screen;
  const again = button(toEvent(event, 'again'), {
    label: phrases('session')('button.again'),
    emoji: '🔁',
    style: 'primary',
  });
  const buttons = [...(event.partOf ? [] : [again]), ...(screen.rows?.flat() ?? [])];
  const rows = buttons.length > 0 ? [buttons] : [];
  if (ending.reason === 'finished') return { tone: 'won', ...screen, rows };
  return {
    tone: 'drawn',
    lines: [say(`ending.${ending.reason}`, { name: bold(nameOf(ending.by ?? '')) })],
    rows: ending.reason === 'stopped' ? [] : rows,
  };
}

/** The whole public board of an event. */
export async function eventBoard<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
): Promise<Screen> {
  const blocks = kind.memberTexts?.(event).length ? await blocksIn(host, event) : () => false;
  const { names, language } = event;
  return {
    ...mainPart(event, () => kind.screen(event, blocks, host.games)),
    title: kind.title(event, host.games),
    names,
    language,
  };
}

/** How long an event waits for a board that cannot be posted. */
const UNPOSTED_MS = 30 * MINUTE;

/** What the deadline does to an event whose board is not up. Saving it tries the board again. */
export const waitForBoard = <State>(event: Event<State>, now: number): Event<State> =>
  now < event.waitingSince + UNPOSTED_MS
    ? { ...event, deadline: now + MINUTE }
    : endEvent(event, 'cannotPost');

/** Posts a board that no interaction asked for. */
async function postOnce(
  { channels }: Host,
  event: Event,
  screen: Screen,
  former: Posted | null,
): Promise<Posted | Exclude<Undelivered, 'away'>> {
  const posted = await channels.post(event, screen, {
    key: `${event.id} board after ${former?.messageId}`,
    since: event.waitingSince,
    control: firstControl(screen),
    replaces: former?.messageId,
  });
  if (posted === 'away') throw new Busy();
  return posted;
}

/** Posts the board that an event awaits, and starts its clock. While that is refused, its former board says why. */
async function postNewBoard<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  { waitMs, former }: NonNullable<Event['awaitsBoard']>,
): Promise<Event<State>> {
  const { id, ending, waitingSince } = event;
  const asked = host.clock.now();
  const shown = { ...event, deadline: asked + waitMs, lock: null };
  const screen = await eventBoard(host, kind, shown);
  const board =
    !ending || ending.reason === 'finished' ? await postOnce(host, event, screen, former) : 'gone';
  if (typeof board === 'string') {
    const lock = { since: waitingSince, until: waitingSince + UNPOSTED_MS };
    if (former && (ending || !event.lock))
      await host.channels.edit(
        event,
        former,
        await eventBoard(host, kind, { ...shown, lock }),
        event.version,
      );
    await saveEventBookkeeping(host, kind, id, () => ({ lock }));
    if (!ending) await retryPost(host, event, 'board', waitingSince);
    return event;
  }
  if (former) await host.channels.remove(event, former);
  const now = host.clock.now();
  await saveEventBookkeeping(host, kind, id, async (latest, transaction) => {
    const started = waitFor(latest, latest.awaitsBoard?.waitMs ?? waitMs, now);
    const isStale = latest.version !== event.version || now - asked > LATE_MS;
    const jobs = [jobFor(event, 'deadline', started.deadline), jobFor(event, 'board', now)];
    if (!latest.ending) await scheduleJobs(transaction, jobs.slice(0, isStale ? 2 : 1));
    return { ...started, board, awaitsBoard: undefined, lock: null };
  });
  return { ...event, board };
}

/** Edits the board, or posts it again if it has been deleted or was never seen. Gives the event as it is then. */
async function paint<State>(host: Host, kind: EventKind<State>, event: Event<State>): Promise<Event<State>> {
  const { id, board, ending, awaitsBoard, waitingSince } = event;
  if (awaitsBoard) return postNewBoard(host, kind, event, awaitsBoard);
  const screen = await eventBoard(host, kind, event);
  const failure = board ? await host.channels.edit(event, board, screen, event.version) : 'gone';
  if (failure === 'away') throw new Busy();
  // The channel may have been locked, or its thread archived, for a moment.
  if (failure === 'refused' && board?.inChannel && host.clock.now() < waitingSince + LOCK_MS)
    await retryPost(host, event, 'board', waitingSince);
  const isLost = failure === 'gone' || (failure === 'refused' && !board?.messageId);
  if (!isLost || (ending && ending.reason !== 'finished')) return event;
  const posted = await postOnce(host, event, screen, board);
  if (typeof posted === 'string') return event;
  await saveEventBookkeeping(host, kind, id, () => ({ board: posted }));
  return { ...event, board: posted };
}

/** An edit notifies nobody, and the board may be far up the chat by now. */
async function announce<State>(host: Host, kind: EventKind<State>, event: Event<State>): Promise<void> {
  const { id, guildId, channelId, venue, board, names, language, waitingSince } = event;
  const result = kind.announcement?.(event, eventLink(event));
  if (!result) return;
  const screen = { ...result, names, language };
  const post = (to: string): Promise<Posted | Undelivered> =>
    host.channels.post({ guildId, channelId: to }, screen, { key: `${id} result`, since: waitingSince });
  // Where the bot is not a member, it can post only through the token of a click.
  let posted = await (board?.inChannel === false
    ? host.channels.postAfter(event, board, screen)
    : post(venue ?? channelId));
  if ((posted === 'gone' || posted === 'refused') && venue !== null && venue !== channelId)
    posted = await post(channelId);
  if (posted === 'away') throw new Busy();
  const mayOpen = posted === 'refused' && board?.inChannel && host.clock.now() < waitingSince + LOCK_MS;
  await (mayOpen
    ? retryPost(host, event, 'board', waitingSince)
    : saveEventBookkeeping(host, kind, id, () => ({ announced: true })));
}

/** The `board` job: brings an event's public board up to date. */
export async function showEvent<State>(host: Host, kind: EventKind<State>, id: string): Promise<void> {
  const stored = await readEvent(host.db, kind.rules, id);
  const event = stored && (await paint(host, kind, stored));
  if (event?.ending?.reason === 'finished' && !event.announced && !event.partOf)
    await announce(host, kind, event);
}

/** How many matches a member's look asks Discord about. The event's own regular check covers them all. */
const MOST_LOOKED_AT = 4;

/** For a member who asks after an event: brings back its board and its matches if they were deleted, their own first. */
export async function restoreBoards<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  memberId: string,
): Promise<Event<State>> {
  if (event.ending) return event;
  const wanted = wantedBy(kind.rules, event);
  const own = wanted.filter(({ players }) => players.includes(memberId));
  await endDeletedSessions(host, event, [...new Set([...own, ...wanted])].slice(0, MOST_LOOKED_AT));
  if (event.board && (await host.channels.isGone(event, event.board))) await showEvent(host, kind, event.id);
  return (await readEvent(host.db, kind.rules, event.id)) ?? event;
}
