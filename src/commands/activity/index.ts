import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { WEEK, weekStart } from '../../core/period.js';
import type { Screen } from '../../core/screen.js';
import { defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { serverOf } from '../../kit/interaction.js';
import type { Database } from '../../store/db/schema.js';
import { isAboutData } from '../../store/db/unreadable.js';
import {
  ACTIVITY_WEEKS,
  type GameCount,
  liveSessionIds,
  type MemberCount,
  readGameCounts,
  readMemberCount,
} from '../../store/records/activity.js';
import { readSession } from '../../store/sessions/sessions.js';
import { ACTIVITY, activityScreen } from './screen.js';

export interface Report {
  /** Oldest first, with the weeks in which nobody played. */
  readonly weeks: readonly MemberCount[];
  /** A week and kind may be here more than once. */
  readonly games: readonly GameCount[];
}

/** A game is counted by the transaction that ends it, so those still being played are not in the counts yet. */
async function gamesInPlay(db: Database, guildId: string, since: number): Promise<GameCount[]> {
  const counts: GameCount[] = [];
  for (const id of await liveSessionIds(db, guildId, since)) {
    const session = await readSession(db, id).catch((error) =>
      isAboutData(error) ? undefined : Promise.reject(error),
    );
    // A tournament's match is a game. A member's board in a race or the daily word is not.
    if (session?.phase === 'playing' && (session.parent === null || session.counts))
      counts.push({ week_at: weekStart(session.createdAt), kind: session.game, started: 1, finished: 0 });
    await breathe();
  }
  return counts;
}

async function readReport(db: Database, guildId: string, now: number): Promise<Report> {
  const since = weekStart(now) - (ACTIVITY_WEEKS - 1) * WEEK;
  const weeks: MemberCount[] = [];
  for (let week = since; week <= now; week += WEEK) {
    weeks.push(await readMemberCount(db, guildId, week));
    await breathe();
  }
  const ended = await readGameCounts(db, guildId, since);
  return { weeks, games: [...ended, ...(await gamesInPlay(db, guildId, since))] };
}

export const sumOf = (counts: readonly GameCount[]): Pick<GameCount, 'started' | 'finished'> => ({
  started: counts.reduce((sum, { started }) => sum + started, 0),
  finished: counts.reduce((sum, { finished }) => sum + finished, 0),
});

async function screenFor(call: Call, kind?: string): Promise<Screen> {
  const { db, clock, games } = call.host;
  return activityScreen(await readReport(db, serverOf(call), clock.now()), games, call.member.language, kind);
}

const activityCommand = defineCommand({
  name: 'parlor activity',
  phraseFile: 'activity',
  options: {},
  needs: 'manageServer',
  isPrivate: () => true,
  async run(_values, call): Promise<void> {
    await call.reply.post(await screenFor(call), 'private');
  },
});

const kindHandler = defineHandler({
  name: ACTIVITY,
  args: z.literal('kind'),
  needs: 'manageServer',
  async run(_args, { choice }, call): Promise<void> {
    await call.reply.update(await screenFor(call, choice));
  },
});

export const activity: Feature = { commands: [activityCommand], handlers: [kindHandler] };
