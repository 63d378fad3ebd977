import { expire, idlePlayers, stop } from '../../core/lifecycle/end.js';
import { withTimeAgain } from '../../core/lifecycle/play.js';
import { gamePhrase, phrases } from '../../core/phrases.js';
import { ok } from '../../core/result.js';
import { isLive, type Session } from '../../core/session.js';
import { list, mention, time } from '../../core/text.js';
import { DAY } from '../../core/time.js';
import { Unsupported } from '../../store/db/unreadable.js';
import { deleteSession, postpone, setAside } from '../../store/sessions/sessions.js';
import { GRACE_MS, graceEnd, type Host } from '../api/host.js';
import type { Loaded } from '../api/loaded.js';
import { boardOf } from '../board/board.js';
import { type Change, change, saveBookkeeping, stepAndSave } from '../session/commit.js';
import { load, stepContextFor } from '../session/load.js';
import { boardLink, endIfBoardIsGone, repaint } from '../session/show.js';

const say = phrases('session');

/** Runs database work in the server's queue, or not at all if the bot is stopping. */
export type InServerQueue = <T>(task: () => Promise<T>) => Promise<T | undefined>;

/** Loads a session whose reminder or ending is due. Any other that the poller found is pruned or put off. */
async function loadDue(host: Host, id: string): Promise<Loaded | undefined> {
  const now = host.clock.now();
  let loaded: Loaded | undefined;
  try {
    loaded = await load(host, id);
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
    await postpone(host.db, id, now + GRACE_MS);
    return undefined;
  }
  const session = loaded?.session;
  if (session && now < (session.remindAt ?? session.deadline)) return undefined;
  if (session && isLive(session)) return loaded;
  await deleteSession(host.db, id);
  return undefined;
}

/** Edits notify nobody, so at half time the idle players get one message. */
async function remind(host: Host, session: Session, idle: readonly string[]): Promise<void> {
  if (!session.board) return;
  const content = say('reminder', {
    names: list(idle.map(mention)),
    game: gamePhrase(session.game, 'name'),
    when: time(session.deadline),
    link: boardLink(session),
  });
  const reminder = await host.channels.postAfter(session, session.board, {
    content,
    ping: idle,
    language: session.language,
  });
  if (typeof reminder === 'string') return;
  if (!(await saveBookkeeping(host, session, { reminder }))) await host.channels.remove(session, reminder);
}

/** A bug in ending a game would strike again at every poll, so it costs the session instead. */
async function timeOut(host: Host, loaded: Loaded): Promise<Change | undefined> {
  const context = await stepContextFor(host, loaded);
  try {
    host.channels.check(boardOf({ ...loaded, session: expire(loaded.session, context) }));
  } catch (error) {
    await setAside(host.db, loaded.session.id, context.now);
    throw error;
  }
  return stepAndSave(host, loaded, (session, fresh) => ok(expire(session, fresh)));
}

/** What is due under a timer of the rules: the board catches up, the wait gets its time again, or its time is up. */
async function stepTimer(host: Host, loaded: Loaded): Promise<Change | undefined> {
  const { session } = loaded;
  const { timer, deadline } = session;
  const now = host.clock.now();
  if (timer && now < deadline)
    return stepAndSave(host, loaded, () =>
      ok({ ...session, remindAt: null, timer: { ...timer, paintedAt: now } }),
    );
  if (timer?.shown && graceEnd(host, session) === undefined) return timeOut(host, loaded);
  return stepAndSave(host, loaded, () => ok(withTimeAgain(session, now)));
}

/** The edit itself tells whether the board was deleted: asking first would make every step late. */
async function showTimerStep(host: Host, changed: Change | undefined): Promise<void> {
  if (changed?.kind !== 'saved' || (await repaint(host, changed)) !== 'gone') return;
  const { id, board } = changed.session;
  await change(host, id, (latest, context) =>
    latest.board?.messageId === board?.messageId ? stop(latest, undefined, context) : ok(latest),
  );
}

/** Saves the reminder, the ending or a later deadline, and gives the function that shows it. */
async function saveDue(host: Host, loaded: Loaded): Promise<(() => Promise<unknown>) | undefined> {
  const { session, game } = loaded;
  if (host.clock.now() < session.deadline) {
    const claimed = await saveBookkeeping(host, session, { remindAt: null });
    return claimed && (() => remind(host, claimed, idlePlayers(claimed, game)));
  }
  const isFixed = session.parent?.endsAt !== undefined;
  // A day is for an event that is damaged, and so never ends its sessions.
  if (isFixed && loaded.parent?.keepsTime && host.clock.now() < session.deadline + DAY) {
    await postpone(host.db, session.id, host.clock.now() + GRACE_MS);
    return undefined;
  }
  const deadline = isFixed ? undefined : graceEnd(host, session);
  const changed = await (deadline === undefined
    ? timeOut(host, loaded)
    : stepAndSave(host, loaded, () => ok({ ...session, deadline })));
  return changed?.kind === 'saved' ? () => repaint(host, changed) : undefined;
}

/** Does what is due for a session: reminds its idle players, ends it, or prunes it. */
export async function handleDue(host: Host, id: string, inServerQueue: InServerQueue): Promise<void> {
  const whenDue = <T>(task: (loaded: Loaded) => Promise<T>): Promise<T | undefined> =>
    inServerQueue(() =>
      host.queue(id, async () => {
        const loaded = await loadDue(host, id);
        return loaded && task(loaded);
      }),
    );
  const due = await whenDue(async (loaded) => ({
    session: loaded.session,
    stepped: loaded.session.timer && (await stepTimer(host, loaded)),
  }));
  const session = due?.session;
  if (session?.timer) return showTimerStep(host, due?.stepped);
  // Nobody is pinged about a board that was deleted, or loses on one.
  if (!session || (session.phase === 'playing' && (await endIfBoardIsGone(host, session)))) return;
  const show = await whenDue((loaded) => saveDue(host, loaded));
  await show?.();
}
