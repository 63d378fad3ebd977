import { createHash } from 'node:crypto';
import { type Event, endEvent } from '../../core/events/event.js';
import { type CommandValues, isPrivate, type WantedSession, wantedBy } from '../../core/events/rules.js';
import { draft, planOf } from '../../core/lifecycle/draft.js';
import { stop } from '../../core/lifecycle/end.js';
import { startClock } from '../../core/lifecycle/play.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Address, Screen } from '../../core/screen.js';
import { finish, isLive, type Posted, type Session } from '../../core/session.js';
import { list, mention } from '../../core/text.js';
import { DAY, SECOND } from '../../core/time.js';
import type { AnyGame } from '../../kit/game.js';
import { GameFault, isAboutData } from '../../store/db/unreadable.js';
import { readEvent } from '../../store/events/events.js';
import { deleteSession } from '../../store/sessions/sessions.js';
import { startSession } from '../actions/start.js';
import { toBoard } from '../api/custom-ids.js';
import { gameOf, type Host } from '../api/host.js';
import type { Loaded } from '../api/loaded.js';
import type { Channel } from '../api/ports.js';
import { boardOf } from '../board/board.js';
import { Busy } from '../runtime/limits.js';
import { change } from '../session/commit.js';
import { load } from '../session/load.js';
import { changeAndRepaint, endIfBoardIsGone, endSession } from '../session/show.js';
import type { EventKind } from './kind.js';
import { changeLiveEvent, hearNoSession, LOCK_MS, retryPost, saveEventBookkeeping } from './save.js';

const say = phrases('event');

/** The deadline of a session whose board is not up yet, so that nobody loses on time meanwhile. */
const UNPOSTED_MS = 7 * DAY;

/** A board that took longer than this to post shows too early a deadline, and is edited. */
export const LATE_MS = 3 * SECOND;

/** The same key always gives the same id, so the database refuses to start a session twice. */
export const sessionIdFor = (eventId: string, key: string): string =>
  createHash('sha256').update(`${eventId} ${key}`).digest('base64url').slice(0, 12);

/** The options that a game's command makes of these values for an event's match, or why it refuses them. */
export function matchOptions({ rules, command }: AnyGame, values: CommandValues): Result<unknown> {
  if (!command) throw new Error(`${rules.id} declares no command`);
  const prepared = command.prepare(values, 'tournament');
  return prepared.ok ? ok(prepared.value.options) : prepared;
}

export function draftOf(
  host: Host,
  event: Event,
  { key, setup, players, time, data, asset, ...wanted }: WantedSession,
  { channelId, language }: Pick<Session, 'channelId' | 'language'>,
): Session {
  const game = gameOf(host, wanted.game);
  const options = 'values' in setup ? matchOptions(game, setup.values) : ok(setup.options);
  if (!options.ok) throw new Error(`${wanted.game} refuses the options of event ${event.id}`);
  const [starter = event.organiser, target] = players;
  const alone = players.length === 0 ? 'channel' : 'solo';
  const nameOf = (id: string): string => event.names[id] ?? '';
  const drafted = draft(
    {
      ...planOf(game.rules, options.value),
      parent: { kind: event.kind, id: event.id, data: { key, data }, ...('endsAt' in time && time) },
      seating: target === undefined ? { kind: alone } : { kind: 'challenge', target },
      asset: asset ?? null,
      counts: players.length !== 1,
      private: players.length === 1,
      names: Object.fromEntries(players.map((id) => [id, nameOf(id)])),
    },
    {
      id: sessionIdFor(event.id, key),
      guildId: event.guildId,
      channelId,
      language,
      starter: { id: starter, name: nameOf(starter) },
      turnSeconds: 'turnSeconds' in time ? time.turnSeconds : null,
      now: host.clock.now(),
    },
  );
  // What a schedule opened has no starter to name.
  return starter === '' ? { ...drafted, names: {} } : drafted;
}

async function startMatch(
  host: Host,
  event: Event,
  wanted: WantedSession,
  { channelId }: Channel,
): Promise<Loaded> {
  const drafted = draftOf(host, event, wanted, { channelId, language: event.language });
  const started = await startSession(host, drafted, {
    deadline: drafted.createdAt + UNPOSTED_MS,
    remindAt: null,
  });
  if (started.kind !== 'saved') throw new Busy();
  return started;
}

/** Where an event's sessions are posted: a thread on its board if it can have one, and else its channel. */
async function venueOf<State>(host: Host, kind: EventKind<State>, event: Event<State>): Promise<string> {
  const { venue, board, language } = event;
  if (venue !== null) return venue;
  const thread = board?.messageId
    ? await host.channels.startThread(event, board.messageId, kind.title(event, host.games), language)
    : 'gone';
  if (thread === 'away') throw new Busy();
  const { channelId } = typeof thread === 'string' ? event : thread;
  await saveEventBookkeeping(host, kind, event.id, () => ({ venue: channelId }));
  return channelId;
}

const withPing = (screen: Screen, { players, seating }: Session): Screen =>
  seating.kind === 'channel'
    ? screen
    : { ...screen, content: say('ping', { names: list(players.map(mention)) }), ping: players };

/** What a message can be found by in its channel. */
export const firstControl = ({ rows = [] }: Screen): Address | undefined => rows.flat()[0]?.action;

/** Notes a posted board and starts its clock, unless a player's move has done both already. */
async function noteBoard(host: Host, id: string, board: Posted, isLate: boolean): Promise<void> {
  const changed = await change(host, id, (session, context) =>
    session.board
      ? refuse(phrases('session')('refuse.started'))
      : ok({ ...startClock(session, context.now), board }),
  );
  if (changed.kind !== 'saved') return;
  const { session } = changed;
  if (isLate || !isLive(session))
    await host.channels.edit(session, board, withPing(changed.board, session), session.revision);
}

/** Starts and posts a wanted session, or as much of that as is left to do. False if Discord refuses its board. */
async function postSession(
  host: Host,
  event: Event,
  wanted: WantedSession,
  where: Channel,
  reused: Loaded | undefined,
): Promise<boolean> {
  const id = sessionIdFor(event.id, wanted.key);
  const now = host.clock.now();
  // This also clears a row that was set aside as unreadable, whose game is then played anew.
  if (!reused) await deleteSession(host.db, id);
  const loaded = reused ?? (await startMatch(host, event, wanted, where));
  const { session } = loaded;
  const screen = boardOf({ ...loaded, session: startClock(session, now) });
  const board = await host.channels.post(where, withPing(screen, session), {
    key: `${id} in ${where.channelId}`,
    since: session.createdAt,
    control: session.seating.kind === 'channel' ? firstControl(screen) : toBoard(id, 0, 'resign'),
  });
  if (board === 'away') throw new Busy();
  if (typeof board === 'string') return false;
  await noteBoard(host, id, board, host.clock.now() - session.createdAt > LATE_MS);
  return true;
}

/** Posts a session unless it is up. A thread that refuses it gives way to the channel. False if both do. */
async function ensurePosted<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  wanted: WantedSession,
): Promise<boolean> {
  const id = sessionIdFor(event.id, wanted.key);
  const stored = await load(host, id);
  if (stored && (stored.session.board || !isLive(stored.session))) return true;
  const venue = await venueOf(host, kind, event);
  // A try that had no answer may have got through, so its channel comes first.
  const tried = stored?.session.channelId;
  for (const channelId of new Set([tried ?? venue, venue, event.channelId])) {
    const where = { guildId: event.guildId, channelId };
    if (!(await postSession(host, event, wanted, where, channelId === tried ? stored : undefined))) continue;
    if (channelId !== venue) await saveEventBookkeeping(host, kind, event.id, () => ({ venue: channelId }));
    return true;
  }
  await deleteSession(host.db, id);
  return false;
}

/** Ends a session that its event no longer wants. */
async function closeSession<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  key: string,
): Promise<void> {
  const { ending, names } = event;
  const id = sessionIdFor(event.id, key);
  // No result comes of a private board, and a race may close a hundred at once.
  const end = (await load(host, id))?.session.private ? changeAndRepaint : endSession;
  const changed = await end(host, id, (session, context) => {
    if (!isLive(session)) return refuse(say('refuse.over'));
    if (ending?.by) return stop(session, { id: ending.by, name: names[ending.by] ?? '' }, context);
    if (!session.board) return stop(session, undefined, context);
    // A board that is up still works where no more can be posted, so it is played out as any game is.
    if (ending?.reason === 'cannotPost') return refuse(say('ending.cannotPost'));
    // An event that was cut short costs nobody their game.
    if (ending && ending.reason !== 'finished')
      return ok(finish(session, context.now, { reason: 'calledOff' }));
    return ok(finish(session, context.now, kind.rules.closing(event, key, session)));
  });
  if (changed.kind !== 'saved') await hearNoSession(host, kind, event.id, key);
}

/** An event whose posts are refused waits an hour, or a turn if that is longer, and then ends. */
async function waitOutLock<State>(
  host: Host,
  kind: EventKind<State>,
  event: Event<State>,
  { time }: WantedSession,
): Promise<void> {
  const now = host.clock.now();
  if (event.lock && now < event.lock.until) return retryPost(host, event, 'sessions', event.lock.since);
  const lock = {
    since: now,
    until: now + Math.max(LOCK_MS, 'turnSeconds' in time ? time.turnSeconds * SECOND : 0),
  };
  await changeLiveEvent(host, kind, event.id, (latest) =>
    event.lock ? endEvent(latest, 'cannotPost') : { ...latest, lock },
  );
}

/** The `sessions` job: ends the sessions that an event no longer wants, and posts those that it does. */
export async function syncSessions<State>(host: Host, kind: EventKind<State>, id: string): Promise<void> {
  const posted = new Set<string>();
  // Posting is slow under Discord's rate limit, so the event is read again before each board.
  for (;;) {
    const event = await readEvent(host.db, kind.rules, id);
    if (!event) return;
    const wanted = wantedBy(kind.rules, event);
    const unwanted = event.running.filter((key) => !wanted.some((session) => session.key === key));
    const close = (key: string): Promise<void> =>
      closeSession(host, kind, event, key).catch((error: unknown) => {
        if (!(error instanceof GameFault)) throw error;
        return hearNoSession(host, kind, id, key);
      });
    await Promise.all(unwanted.map(close));
    if (unwanted.length > 0) continue;
    const next = wanted.find((session) => !isPrivate(session) && !posted.has(session.key));
    try {
      if (next && !(await ensurePosted(host, kind, event, next))) return waitOutLock(host, kind, event, next);
    } catch (err) {
      if (!(err instanceof GameFault)) throw err;
      host.log.error({ err, event: id }, "An event's game has a fault");
      // It was never seen, and may not be able to show its own ending.
      await deleteSession(host.db, sessionIdFor(id, next?.key ?? ''));
      await changeLiveEvent(
        host,
        kind,
        id,
        (latest, { now }) => kind.withoutBrokenGame?.(latest, now) ?? endEvent(latest, 'broken'),
      );
      continue;
    }
    if (!next) {
      if (event.lock && !event.ending)
        await changeLiveEvent(host, kind, id, (latest) => ({ ...latest, lock: null }));
      return;
    }
    posted.add(next.key);
  }
}

/** Ends those of an event's sessions whose boards were deleted, so that its rules ask for them again. */
export async function endDeletedSessions(
  host: Host,
  { id }: Event,
  wanted: readonly WantedSession[],
): Promise<void> {
  // One at a time, so that the server's other calls to Discord come in between.
  for (const { key } of wanted.filter((session) => !isPrivate(session))) {
    // A row that cannot be read is set aside by this, and played anew by the `sessions` job.
    const loaded = await load(host, sessionIdFor(id, key)).catch((error: unknown) => {
      if (!isAboutData(error)) throw error;
    });
    if (loaded) await endIfBoardIsGone(host, loaded.session);
  }
}
