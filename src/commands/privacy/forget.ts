import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { LANGUAGES } from '../../core/language.js';
import { anonymize } from '../../core/lifecycle/anonymize.js';
import { withdraw } from '../../core/lifecycle/end.js';
import { decline } from '../../core/lifecycle/gather.js';
import type { Member } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, refuse } from '../../core/result.js';
import { finish, isLive, postedSchema, type Session } from '../../core/session.js';
import { defineJobRunner } from '../../host/api/command.js';
import type { Host } from '../../host/api/host.js';
import { type Loaded, memberTextsOf, stateWithout } from '../../host/api/loaded.js';
import { restsOn } from '../../host/board/member-texts.js';
import { Busy } from '../../host/runtime/limits.js';
import type { Step } from '../../host/session/commit.js';
import { load } from '../../host/session/load.js';
import { changeAndRepaint, endSession } from '../../host/session/show.js';
import { isAboutData, skipDamaged } from '../../store/db/unreadable.js';
import { scheduleJobs } from '../../store/due-jobs.js';
import { erase, memberData } from '../../store/privacy/erase.js';
import { deleteFiles, filesOf, removeAppearance, sessionsNaming } from '../../store/privacy/personal.js';
import { keepRankedToday } from '../../store/records/rivalries.js';
import { removeStandings, serversWithStandings } from '../../store/records/standings.js';
import { deleteSession, readSession } from '../../store/sessions/sessions.js';

/** Ends a game that rests on the member's file or secret, with no result. With a stand-in for them, it shows nothing. */
const clearing =
  (memberId: string): Step =>
  (session, { now }) =>
    ok(anonymize(isLive(session) ? finish(session, now, { reason: 'stopped' }) : session, memberId));

/** Removes what the member typed. They keep their place in a live game, so that they can still resign it. */
const removingTexts =
  (loaded: Loaded, memberId: string): Step =>
  (session) => {
    const state = stateWithout({ ...loaded, session }, ({ author }) => author === memberId);
    return ok(isLive(session) ? { ...session, state } : anonymize({ ...session, state }, memberId));
  };

const leaving =
  (member: Member): Step =>
  (session, context) => {
    const declined = decline(session, member, context);
    return declined.ok ? declined : withdraw(session, member, context);
  };

const vanishing =
  (memberId: string): Step =>
  (session) =>
    isLive(session) ? ok(anonymize(session, memberId)) : refuse(phrases('session')('refuse.over'));

const clearedBoard = z.object({
  guildId: z.string().nullable(),
  channelId: z.string(),
  language: z.enum(LANGUAGES),
  board: postedSchema,
});

/** Empties the board of a deleted session that could not be shown as it ended. It holds nothing of the game. */
export const clearBoardJob = defineJobRunner({
  name: 'clear-board',
  data: clearedBoard,
  async run({ board, language, ...where }, host): Promise<void> {
    const screen = { content: phrases('session')('refuse.over'), language };
    if ((await host.channels.edit(where, board, screen)) === 'away') throw new Busy();
  },
});

async function clearBoardSoon(
  host: Host,
  { id, guildId, channelId, language, board }: Session,
): Promise<void> {
  if (!board) return;
  const data = { guildId, channelId, language, board };
  await scheduleJobs(host.db, [{ name: clearBoardJob.name, id, guildId, dueAt: host.clock.now(), data }]);
}

/**
 * Takes the member's texts off a session's board, and then the member out of it as resigning would. If others play on,
 * a nameless stand-in takes their part. Otherwise it still names them, and is deleted with their rows.
 */
async function leaveSession(host: Host, loaded: Loaded, member: Member): Promise<void> {
  const { id } = loaded.session;
  const isTheirs = restsOn(loaded, (author) => author === member.id);
  let shown = isTheirs ? await changeAndRepaint(host, id, clearing(member.id)) : undefined;
  if (!isTheirs && memberTextsOf(loaded).some(({ author }) => author === member.id))
    shown = await changeAndRepaint(host, id, removingTexts(loaded, member.id));
  if (!isTheirs && isLive(loaded.session)) {
    const left = await endSession(host, id, leaving(member));
    if (left.kind === 'saved') shown = left;
    const changed = await changeAndRepaint(host, id, vanishing(member.id));
    if (changed.kind === 'saved' && isLive(changed.session)) return removeAppearance(host.db, id, member.id);
  }
  // The session will be gone before its board could be painted again.
  if (shown?.failure === 'away') await clearBoardSoon(host, loaded.session);
}

/** Deletes all that is stored about a member. Live games end first, since that writes their results. */
export async function forget(host: Host, member: Member): Promise<void> {
  const { db } = host;
  const files = new Set(await filesOf(db, member.id));
  for (const feature of host.features) await feature.forget?.(host, member);
  for (const id of await sessionsNaming(db, member.id)) {
    try {
      const loaded = await load(host, id);
      // **Play again** may have stored a filtered copy of their file.
      if (loaded?.session.attacher === member.id && loaded.session.asset) files.add(loaded.session.asset);
      if (loaded) await leaveSession(host, loaded, member);
    } catch (error) {
      if (!isAboutData(error)) throw error;
      host.log.warn({ err: error }, 'A damaged game is deleted with a member’s data');
      const session = await readSession(db, id).catch(skipDamaged);
      if (session) await clearBoardSoon(host, session);
      await deleteSession(db, id);
    }
    await setImmediate();
  }
  await keepRankedToday(db, member.id, host.clock.now());
  for (const scope of await serversWithStandings(db, member.id)) await removeStandings(db, scope, member.id);
  await erase(db, memberData(member.id));
  await deleteFiles(db, files);
}
