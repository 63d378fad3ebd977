import type { Member } from '../../core/options.js';
import { CURRENT_SPANS, periodOf, SPANS, type Span } from '../../core/period.js';
import { gamePhrase, phrases } from '../../core/phrases.js';
import type { Field } from '../../core/screen.js';
import { joined, type Text } from '../../core/text.js';
import type { AnyGame } from '../../kit/game.js';
import { runBatch } from '../../store/db/batch.js';
import type { Database } from '../../store/db/schema.js';
import { activeMemberWrite } from '../../store/records/activity.js';
import { OVERALL } from '../../store/records/overall.js';
import { memberWrite } from '../../store/records/results.js';
import { leaderboardsSettingQuery } from '../../store/records/server-lock.js';
import { type Placing, readPlacings, standingsQuery, standingWrites } from '../../store/records/standings.js';
import { lockServer } from '../../store/servers/servers.js';
import type { Host } from '../api/host.js';
import { addPoints, standingsByPeriod } from './scores.js';

const say = phrases('leaderboard');

const MEDALS = ['🥇', '🥈', '🥉'];

/** With ties, any number of members can be in the first three places. */
const MOST_ON_PODIUM = 5;

/** What members can be ranked in. But for the overall table, its `id` is also the command that plays it. */
export interface Leaderboard {
  readonly id: string;
  readonly name: Text;
  readonly emoji: string;
  readonly scoredBy: NonNullable<AnyGame['ranking']> | 'points';
  /** The periods that it has, and the one that it opens at. */
  readonly spans: readonly Span[];
  readonly usualSpan: Span;
}

const EVERY_SPAN = { spans: SPANS, usualSpan: 'all' } as const;

const DAILY: Leaderboard = {
  id: 'daily',
  name: say('daily'),
  emoji: '📅',
  scoredBy: 'points',
  ...EVERY_SPAN,
};

/** A season is a month. */
const ALL_GAMES: Leaderboard = {
  id: OVERALL,
  name: say('overall.name'),
  emoji: '🏅',
  scoredBy: 'points',
  spans: ['month', 'last-month'],
  usualSpan: 'month',
};

export const leaderboardsOf = (games: readonly AnyGame[]): Leaderboard[] => [
  ...games.flatMap(({ rules: { id }, emoji, ranking }) =>
    ranking ? [{ id, name: gamePhrase(id, 'name'), emoji, scoredBy: ranking, ...EVERY_SPAN }] : [],
  ),
  DAILY,
  ALL_GAMES,
];

export const leaderboardTitle = ({ emoji, name }: Leaderboard): Text => joined([emoji, name]);

export function scoreText({ scoredBy }: Leaderboard, { score, games }: Placing): Text {
  return scoredBy === 'rating'
    ? say('rating', { rating: score, count: games })
    : say(scoredBy, { count: score });
}

export const placingLine = (leaderboard: Leaderboard, placing: Placing, name: Text): Text =>
  say('line', {
    place: MEDALS[placing.place - 1] ?? say('place', { place: placing.place }),
    name,
    score: scoreText(leaderboard, placing),
  });

/** Adds whole points to a member's week, month and all time in the daily word, unless leaderboards are off. */
export async function addDailyPoints(
  transaction: Database,
  guildId: string,
  member: Member,
  points: number,
  now: number,
): Promise<void> {
  if (points <= 0) return;
  const key = { scope: guildId, game: DAILY.id };
  const periods = CURRENT_SPANS.map((span) => periodOf(span, now));
  await lockServer(transaction, guildId);
  const [[server], stored] = await runBatch(transaction, [
    leaderboardsSettingQuery(transaction, guildId),
    standingsQuery(
      transaction,
      key,
      periods.map(({ key }) => key),
      [member.id],
    ),
  ]);
  if (server?.leaderboards === 0) return;
  await runBatch(transaction, [
    activeMemberWrite(transaction, guildId, [member.id], now),
    memberWrite(transaction, guildId, [member], now),
    ...standingWrites(transaction, addPoints(standingsByPeriod(stored, key, periods, [member.id]), points)),
  ]);
}

/** A field for each leaderboard that had anyone on it in the week before `now`'s. None if leaderboards are off. */
export async function lastWeeksPodiums(
  { db, games }: Pick<Host, 'db' | 'games'>,
  guildId: string,
  now: number,
): Promise<Field[]> {
  const [server] = (await db.executeQuery(leaderboardsSettingQuery(db, guildId))).rows;
  if (server?.leaderboards === 0) return [];
  const period = periodOf('last-week', now).key;
  const fields: Field[] = [];
  for (const leaderboard of leaderboardsOf(games).filter(({ spans }) => spans.includes('last-week'))) {
    const placings = await readPlacings(
      db,
      { scope: guildId, game: leaderboard.id, period },
      0,
      MOST_ON_PODIUM,
    );
    const lines = placings
      .filter(({ place }) => place <= MEDALS.length)
      .map((placing) => placingLine(leaderboard, placing, placing.name));
    if (lines.length > 0) fields.push({ name: leaderboardTitle(leaderboard), value: joined(lines, '\n') });
  }
  return fields;
}
