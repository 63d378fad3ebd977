import { playComputerMove, waitsOnComputer } from '../../core/lifecycle/play.js';
import { ok, type Result } from '../../core/result.js';
import { COMPUTER, type StepContext } from '../../core/rules.js';
import type { Screen } from '../../core/screen.js';
import { finish, isLive, type Session } from '../../core/session.js';
import type { Text } from '../../core/text.js';
import { workerJob } from '../../core/worker-job.js';
import type { Plugin } from '../../plugins.js';
import { isPostgres } from '../../store/db/batch.js';
import { scheduleJobs } from '../../store/due-jobs.js';
import { type AlsoWrite, type Saving, saveSession, sessionRewrite } from '../../store/sessions/save.js';
import type { search } from '../../workers/search.js';
import { type Call, dataOf, type Host } from '../api/host.js';
import type { Loaded } from '../api/loaded.js';
import { announcementOf, boardOf } from '../board/board.js';
import { isWithheld } from '../board/member-texts.js';
import { recording } from '../records/records.js';
import { Busy } from '../runtime/limits.js';
import { load, stepContextFor } from './load.js';

const SEARCH = workerJob<typeof search>(new URL('../../workers/search.js', import.meta.url), 'search');

/**
 * The session after those of the computer's moves that are worked out on a worker. They are saved with the move that
 * they answer, so no stored game ever waits for the computer.
 */
async function afterThinking(
  host: Host,
  { rules, module }: Plugin,
  session: Session,
  context: StepContext,
): Promise<Session> {
  let latest = session;
  while (latest.phase === 'playing' && waitsOnComputer(rules, latest.state)) {
    const { state } = latest;
    const view = rules.view(state, false, context.asset);
    const own = rules.think?.(view);
    const move = await (own
      ? host.workers.think(own, { view, me: COMPUTER })
      : host.workers.think(SEARCH, { game: rules.id, module, state, me: COMPUTER, now: context.now }));
    latest = playComputerMove(latest, move, { ...context, now: host.clock.now() });
  }
  return latest;
}

export type Step = (session: Session, context: StepContext) => Result<Session>;

export interface Saved extends Loaded {
  readonly kind: 'saved';
  readonly before: Session;
  readonly board: Screen;
}

export type Change =
  | Saved
  | { readonly kind: 'refused'; readonly loaded: Loaded; readonly reason: Text }
  | { readonly kind: 'seatTaken'; readonly by: string }
  | { readonly kind: 'repeated' | 'missing' };

const ATTEMPTS = 5;
const SEEN = 4;

/** The name of the due job that posts a game's `announcement`. */
export const ANNOUNCE = 'announce-ending';

/** Saves a session that has just ended, and tells the records, its game and its event in the same transaction. */
async function saveEnding(
  host: Host,
  loaded: Loaded,
  before: Session | undefined,
  next: Session,
): Promise<Saving> {
  const { game, parent } = loaded;
  const now = host.clock.now();
  const record = recording(game, now, host.games);
  const isAnnounced = announcementOf({ ...loaded, session: next }) !== undefined;
  const tellAll: AlsoWrite = async (transaction, ended) => {
    const session = await record(transaction, ended);
    if (session.state !== null)
      await game.ended?.(session.state, session, dataOf(host, transaction, game, session.guildId));
    const { id, guildId } = session;
    if (isAnnounced) await scheduleJobs(transaction, [{ name: ANNOUNCE, id, guildId, dueAt: now, data: id }]);
    if (!parent || !session.parent) return session;
    const told = {
      ...session,
      parent: { ...session.parent, data: await parent.ended(transaction, session, now, host.games) },
    };
    await transaction.executeQuery(sessionRewrite(transaction, told));
    return told;
  };
  const save = (): Promise<Saving> => saveSession(host.db, before, next, tellAll).catch(host.outages.note);
  // On PostgreSQL a server's endings lock its row, so they wait here, where they hold no connection.
  const line = `endings in ${next.guildId ?? next.channelId}`;
  const saving = await (isPostgres(host.db) ? host.queue(line, save) : save());
  if (parent || isAnnounced) host.runDueJobs();
  return saving;
}

/**
 * Steps a loaded session and saves it. Undefined means that somebody else wrote first. A session at version 0 is
 * new; for any other, call it in the session's queue.
 */
export async function stepAndSave(
  host: Host,
  loaded: Loaded,
  step: Step,
  interactionId?: string,
): Promise<Change | undefined> {
  const before = loaded.session;
  if (interactionId !== undefined && before.seen.includes(interactionId)) return { kind: 'repeated' };
  const context = await stepContextFor(host, loaded);
  // A game that can no longer be shown ends with no result, whatever was asked of it.
  const stepped =
    isLive(before) && isWithheld(loaded)
      ? ok(finish(before, context.now, { reason: 'stopped' }))
      : step(before, context);
  if (!stepped.ok) return { kind: 'refused', loaded, reason: stepped.reason };
  const next: Session = {
    ...(await afterThinking(host, loaded.game, stepped.value, context)),
    revision: before.revision + 1,
    randomWords: context.randomWords(),
    reminder: null,
    seen: interactionId === undefined ? before.seen : [...before.seen, interactionId].slice(-SEEN),
  };
  // Made and checked before the save, so that a bug in a screen leaves the game as it was.
  const board = boardOf({ ...loaded, session: next });
  host.channels.check(board);
  const stored = before.version === 0 ? undefined : before;
  const ends = next.phase === 'over' && before.phase !== 'over';
  const saving = await (ends
    ? saveEnding(host, loaded, stored, next)
    : saveSession(host.db, stored, next).catch(host.outages.note));
  if (saving.kind === 'outdated') return undefined;
  if (saving.kind === 'seatTaken') return saving;
  const after = { ...loaded, session: saving.session };
  return { kind: 'saved', before, ...after, board: ends ? boardOf(after) : board };
}

/** Runs a read and its write again while it gives undefined, which means that somebody else wrote first. */
export async function retryIfOutdated<T>(readAndWrite: () => Promise<T | undefined>): Promise<T> {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const done = await readAndWrite();
    if (done) return done;
  }
  throw new Busy();
}

/**
 * Loads, steps and saves a session, again if another process wrote first. Call it in the session's queue. With a
 * `call`, the load waits in its server's line, and the same call delivered again changes nothing.
 */
export function changeNow(host: Host, id: string, step: Step, call?: Call): Promise<Change> {
  const server = call?.place.guildId ?? call?.place.channelId;
  return retryIfOutdated<Change>(async () => {
    const loaded = await (server === undefined ? load(host, id) : host.loads(server, () => load(host, id)));
    return loaded ? stepAndSave(host, loaded, step, call?.id) : { kind: 'missing' };
  });
}

export const change = (host: Host, id: string, step: Step, call?: Call): Promise<Change> =>
  host.queue(id, () => changeNow(host, id, step, call));

/** Saves bookkeeping that leaves the board as it is. Undefined means that somebody else wrote first. */
export async function saveBookkeeping(
  host: Host,
  session: Session,
  patch: Partial<Session>,
): Promise<Session | undefined> {
  const saving = await saveSession(host.db, session, { ...session, ...patch }).catch(host.outages.note);
  return saving.kind === 'saved' ? saving.session : undefined;
}
