// What the end of a try writes, and what its board then shows.

import { z } from 'zod';
import { LANGUAGES, type Language } from '../../core/language.js';
import { phrases } from '../../core/phrases.js';
import { type Address, type Button, button } from '../../core/screen.js';
import type { Session } from '../../core/session.js';
import { joined, small, type Text, time } from '../../core/text.js';
import { DAY } from '../../core/time.js';
import type { ParentKind } from '../../host/api/command.js';
import { addDailyPoints } from '../../host/records/leaderboards.js';
import { DAYS_KEPT_IDLE } from '../../host/timers/prune.js';
import type { BoardParts } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import { readDailyServer, saveDailyServer } from '../../store/daily/days.js';
import {
  countByPoints,
  endTry,
  type PointsCount,
  readStreak,
  saveStreak,
  type TryKey,
  triesOfDay,
} from '../../store/daily/tries.js';
import type { Database } from '../../store/db/schema.js';
import { countEvent } from '../../store/records/activity.js';
import { scopeOf } from '../../store/records/results.js';
import { dateOf, extended, streakOn } from './calendar.js';
import { dailyGame } from './word.js';

const say = phrases('daily');

export const DAILY = 'daily';

/** Both **Play** buttons start today's word, whenever they were posted. */
export const dailyArgs = z.union([
  z.tuple([z.literal('play'), z.enum(LANGUAGES)]),
  z.tuple([z.literal('morning'), z.int()]),
  z.tuple([z.literal('share'), z.enum(LANGUAGES), z.int()]),
]);

export const toDaily = (...args: z.infer<typeof dailyArgs>): Address => ({ to: DAILY, args });

export const playButton = (address: Address): Button<Address> =>
  button(address, { label: say('button.play'), emoji: '📅', style: 'primary' });

export const shareButton = (language: Language, day: number): Button<Address> =>
  button(toDaily('share', language, day), { label: say('button.share'), emoji: '📣', style: 'primary' });

const resultSchema = z.object({
  points: z.int(),
  squares: z.string(),
  streak: z.int(),
  best: z.int(),
  /** Of the tries that had ended when the board was shown, this one included. */
  finished: z.int(),
  solved: z.int(),
  place: z.int(),
});

type Result = z.infer<typeof resultSchema>;

const dataSchema = z.object({ day: z.int(), language: z.enum(LANGUAGES), result: resultSchema.optional() });

/** A try's `parent.data`. */
export type TryData = z.infer<typeof dataSchema>;

const dataOf = ({ parent }: Session): TryData => dataSchema.parse(parent?.data);

function keyOf(session: Session): TryKey {
  const { day, language } = dataOf(session);
  return { scope: scopeOf(session.guildId), day, language, member_id: session.starter };
}

export const titleFor = (day: number): Text => say('title', { date: dateOf(day) });

/** How many ended tries have more than these points. */
export const triesAbove = (least: number, counts: readonly PointsCount[]): number =>
  counts.reduce((sum, { points, tries }) => (points !== null && points > least ? sum + tries : sum), 0);

async function comparison(
  db: Database,
  key: TryKey,
  points: number,
): Promise<Pick<Result, 'finished' | 'solved' | 'place'>> {
  const counts = await countByPoints(db, key);
  return {
    finished: triesAbove(-1, counts),
    solved: triesAbove(0, counts),
    place: triesAbove(points, counts) + 1,
  };
}

/** Counts the day for the member and their server if the try was played out. Gives the member's streak. */
async function countDay(
  db: Database,
  session: Session,
  playedOut: boolean,
  now: number,
): Promise<Pick<Result, 'streak' | 'best'>> {
  const { guildId } = session;
  const key = keyOf(session);
  const { day, scope, member_id } = key;
  const server = await readDailyServer(db, guildId);
  const before = (await readStreak(db, key)) ?? { streak: 0, best: 0, streak_day: null };
  const longer = playedOut ? extended(day, before, server.excused_days) : undefined;
  if (!longer) return { streak: streakOn(day, before, server.excused_days), best: before.best };
  const best = Math.max(before.best, longer.streak);
  const expiresAt = guildId === null ? now + DAYS_KEPT_IDLE * DAY : null;
  await saveStreak(db, { member_id, scope, ...longer, best, expires_at: expiresAt });
  const serverStreak = extended(day, server, server.excused_days);
  if (guildId !== null && serverStreak) await saveDailyServer(db, guildId, serverStreak);
  return { streak: longer.streak, best };
}

async function ended(
  transaction: Database,
  session: Session,
  now: number,
  games: readonly AnyGame[],
): Promise<TryData> {
  const { guildId, starter, names, createdAt, ending, parent } = session;
  const key = keyOf(session);
  const { points: earned, squares } = dailyGame(games).daily.score(session.state);
  // A move can arrive between the day's end and the timeout, when the word may be public.
  const playedOut = ending?.reason === 'finished' && now < (parent?.endsAt ?? 0);
  const points = playedOut ? earned : 0;
  const earlierBest = Math.max(0, ...(await triesOfDay(transaction, key)).map((other) => other.points ?? 0));
  const { streak, best } = await countDay(transaction, session, playedOut, now);
  await endTry(transaction, key, { points, squares, streak, ended_at: now });
  if (guildId !== null) {
    // Of a day's tries in several languages, the best one scores.
    await addDailyPoints(
      transaction,
      guildId,
      { id: starter, name: names[starter] ?? '' },
      points - earlierBest,
      now,
    );
    const stages = playedOut ? (['started', 'finished'] as const) : (['started'] as const);
    await countEvent(transaction, { guildId, kind: 'daily', startedAt: createdAt }, ...stages);
  }
  const result = { points, squares, streak, best, ...(await comparison(transaction, key, points)) };
  return { ...dataOf(session), result };
}

/** An ended try, compared with all that have ended by now. */
export async function withFreshComparison(db: Database, session: Session): Promise<Session> {
  const data = dataOf(session);
  if (!session.parent || !data.result) return session;
  const result = { ...data.result, ...(await comparison(db, keyOf(session), data.result.points)) };
  return { ...session, parent: { ...session.parent, data: { ...data, result } } };
}

export const scoreLine = (squares: string, points: number): Text =>
  joined(
    [squares, points > 0 ? phrases('leaderboard')('points', { count: points }) : say('unsolved')].filter(
      Boolean,
    ),
  );

function comparisonLine({ points, finished, solved, place }: Result): Text {
  if (finished <= 1) return say('result.first');
  const solvers = say('result.solved', { solved, finished });
  return points > 0 ? joined([solvers, say('result.place', { place })]) : solvers;
}

function boardParts(session: Session): BoardParts {
  const { day, language, result } = dataOf(session);
  const title = titleFor(day);
  if (!result) return { title, lines: session.moves === 0 ? [small(say('intro'))] : [] };
  const { squares, points, streak, best } = result;
  const endsAt = session.parent?.endsAt ?? 0;
  const timedOut = session.ending?.reason === 'timeout';
  return {
    title,
    lines: [
      '',
      scoreLine(squares, points),
      ...(timedOut ? [] : [say('result.streak', { count: streak, best })]),
      ...(session.ending?.reason === 'resigned' ? [small(say('result.quit'))] : []),
      comparisonLine(result),
      ...(timedOut ? [] : [small(say('nextWord', { when: time(endsAt) }))]),
    ],
    buttons: squares === '' ? [] : [shareButton(language, day)],
  };
}

export const dailyParent: ParentKind = { kind: DAILY, boardParts, ended };
