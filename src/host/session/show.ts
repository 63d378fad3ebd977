import { z } from 'zod';
import { stop } from '../../core/lifecycle/end.js';
import { startClock } from '../../core/lifecycle/play.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import type { Screen } from '../../core/screen.js';
import { isLive, type Posted, type Session } from '../../core/session.js';
import { link, type Text } from '../../core/text.js';
import { SECOND } from '../../core/time.js';
import type { Visibility } from '../../kit/interaction.js';
import { scheduleJobs } from '../../store/due-jobs.js';
import { defineJobRunner } from '../api/command.js';
import type { Call, Host } from '../api/host.js';
import type { Undelivered } from '../api/ports.js';
import { announcementOf, boardOf, boardUrl } from '../board/board.js';
import { Busy } from '../runtime/limits.js';
import { ANNOUNCE, type Change, change, type Saved, type Step, saveBookkeeping } from './commit.js';
import { load } from './load.js';

const say = phrases('session');

export const visibilityOf = (session: Session): Visibility => (session.private ? 'private' : 'public');

export const boardLink = (session: Session): Text => link(say('link.board'), boardUrl(session));

/** What is left in the place of a board that has moved down. */
export const pointerTo = (session: Session): Screen => ({
  content: session.private ? say('moved.private') : say('moved.public', { link: boardLink(session) }),
  language: session.language,
});

/** Says something privately that may name the session's players, or the buttons of its board. */
export async function tellAbout({ reply }: Call, { names, language }: Session, content: Text): Promise<void> {
  await reply.post({ content, names, boardLanguage: language }, 'private');
}

/** Any change to a board answers the half-time ping that was standing. */
export async function removeReminder(host: Host, { before }: Saved): Promise<void> {
  if (before.reminder) await host.channels.remove(before, before.reminder);
}

/** A board that took longer than this to come up shows too early a deadline, and is edited. */
const LATE_MS = 1.5 * SECOND;

/** Call it when a session's board has come up. Until then, the session's timer cannot run out. */
export async function noteShown(host: Host, { id, timer, waitingSince }: Session): Promise<void> {
  if (!timer || timer.shown) return;
  const now = host.clock.now();
  const isLate = now - waitingSince > LATE_MS;
  const noted = await host.queue(id, async () => {
    const loaded = await load(host, id);
    const latest = loaded?.session.timer;
    if (!loaded || latest?.id !== timer.id || latest.shown) return undefined;
    const session = await saveBookkeeping(host, loaded.session, startClock(loaded.session, now));
    return session && { ...loaded, session };
  });
  if (isLate && noted?.session.board)
    await host.channels.edit(noted.session, noted.session.board, boardOf(noted), noted.session.revision);
}

/** Posts a game's `announcement`: by the bot, which can do so exactly once, and else through the board's token. */
export const announceJob = defineJobRunner({
  name: ANNOUNCE,
  data: z.string(),
  async run(id, host): Promise<void> {
    const loaded = await load(host, id);
    const screen = loaded && announcementOf(loaded);
    if (!screen || !loaded.session.board) return;
    const { session } = loaded;
    const { board } = loaded.session;
    const once = { key: `ending of ${id}`, since: session.waitingSince };
    const byBot = board.inChannel ? await host.channels.post(session, screen, once) : 'refused';
    const posted = byBot === 'refused' ? await host.channels.postAfter(session, board, screen) : byBot;
    if (posted === 'away') throw new Busy();
  },
});

const REPAINT_AGAIN_MS = 10 * SECOND;

/** Brings a board up to date after an edit that Discord did not answer. */
export const repaintJob = defineJobRunner({
  name: 'repaint',
  data: z.string(),
  async run(id, host): Promise<void> {
    const loaded = await load(host, id);
    if (!loaded?.session.board) return;
    const { session } = loaded;
    const failure = await host.channels.edit(
      session,
      loaded.session.board,
      boardOf(loaded),
      session.revision,
    );
    if (failure === 'away') throw new Busy();
    await noteShown(host, session);
  },
});

export const repaintLater = ({ db, clock }: Host, { id, guildId }: Session): Promise<void> =>
  scheduleJobs(db, [{ name: repaintJob.name, id, guildId, dueAt: clock.now() + REPAINT_AGAIN_MS, data: id }]);

/** Shows a saved change on a board that no interaction came from, later if Discord is away. */
export async function repaint(host: Host, saved: Saved): Promise<Undelivered | undefined> {
  const { session } = saved;
  const { board, ending, revision } = session;
  const stands = board && ending?.reason !== 'deleted';
  const failure = stands ? await host.channels.edit(session, board, saved.board, revision) : undefined;
  if (failure === 'away') await repaintLater(host, session);
  else if (stands) await noteShown(host, session);
  await removeReminder(host, saved);
  return failure;
}

/** Whether a message is older than the session's board, which has then moved down from it. */
export const isBeforeBoard = (messageId: string | null | undefined, { board }: Session): boolean =>
  !!messageId && !!board?.messageId && BigInt(messageId) < BigInt(board.messageId);

/** Notes which message a posted board became, and catches it up with any move made while it was on its way. */
async function noteBoard(host: Host, shown: Session, board: Posted): Promise<Session> {
  const noted = await saveBookkeeping(host, shown, { board });
  if (noted) return noted;
  const changed = await change(host, shown.id, (latest) =>
    ok(isBeforeBoard(board.messageId, latest) ? latest : { ...latest, board }),
  );
  if (changed.kind !== 'saved') return { ...shown, board };
  const { before, session } = changed;
  // Of two boards that were posted at once, the earlier gives way.
  const earlier = session.board?.messageId === board.messageId ? before.board : board;
  if (earlier?.messageId && earlier.messageId !== session.board?.messageId)
    await host.channels.edit(session, earlier, pointerTo(session), session.revision);
  await repaint(host, changed);
  return session;
}

/** Posts a session's board as the answer to a call. Undefined means that Discord did not take it. */
export async function postBoard(
  { host, reply }: Call,
  session: Session,
  screen: Screen,
): Promise<Session | undefined> {
  const board = await reply.post(screen, visibilityOf(session));
  if (!board) return undefined;
  try {
    const noted = await noteBoard(host, session, board);
    await noteShown(host, noted);
    return noted;
  } catch (err) {
    // The board is up and any click will bring its id, so this is nothing to apologise for.
    host.log.error({ err }, 'Could not note a board');
    return { ...session, board };
  }
}

/** A change, and why its board could not be brought up to date, if it could not. */
type Repainted = Change & { readonly failure: Undelivered | undefined };

/** Changes a session from somewhere other than its board, lets `answer` report that, and repaints the board. */
export async function changeAndRepaint(
  host: Host,
  id: string,
  step: Step,
  answer?: (changed: Change) => Promise<void>,
): Promise<Repainted> {
  const changed = await change(host, id, step);
  const [failure] = await Promise.all([
    changed.kind === 'saved' ? repaint(host, changed) : undefined,
    answer?.(changed),
  ]);
  return { ...changed, failure };
}

/** A live session's board, if Discord says that it was deleted. */
async function deletedBoardOf(host: Host, session: Session | undefined): Promise<Posted | undefined> {
  if (!session?.board || !isLive(session)) return undefined;
  return (await host.channels.isGone(session, session.board)) ? session.board : undefined;
}

/** Ends a session for its deleted board, unless the board has been posted anew since. */
const stopFor =
  (deleted: Posted | undefined, otherwise: Step): Step =>
  (latest, context) =>
    deleted && latest.board?.messageId === deleted.messageId
      ? stop(latest, undefined, context)
      : otherwise(latest, context);

/**
 * The way to end a session from anywhere but its board. If the board has been deleted, the session ends for that
 * reason, with no result, and `step` is not taken.
 */
export async function endSession(
  host: Host,
  id: string,
  step: Step,
  answer?: (changed: Change) => Promise<void>,
): Promise<Repainted> {
  const session = (await load(host, id))?.session;
  return changeAndRepaint(host, id, stopFor(await deletedBoardOf(host, session), step), answer);
}

/** Ends a session with no result if its board has been deleted. Says whether it had been. */
export async function endIfBoardIsGone(host: Host, session: Session): Promise<boolean> {
  const deleted = await deletedBoardOf(host, session);
  if (!deleted) return false;
  const moved: Step = (latest) => refuse(say('moved.public', { link: boardLink(latest) }));
  const changed = await changeAndRepaint(host, session.id, stopFor(deleted, moved));
  return changed.kind !== 'refused' || !isLive(changed.loaded.session);
}

/** What to tell the member who ended a session: `done`, unless its board turned out to have been deleted. */
export const endedAs = ({ session }: Saved, done: Text): Text =>
  session.ending?.reason === 'deleted' ? say('ending.deleted') : done;

/** Answers a change that was not made, unless a taken seat was the cause. */
export async function explain(call: Call, changed: Change): Promise<void> {
  if (changed.kind === 'repeated') call.reply.ignore();
  if (changed.kind === 'missing') await call.reply.tell(say('refuse.missing'));
  if (changed.kind === 'refused') await tellAbout(call, changed.loaded.session, changed.reason);
}
