import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { resultOf } from '../../core/lifecycle/outcome.js';
import { CURRENT_SPANS, periodOf } from '../../core/period.js';
import { betweenMembers, membersOf, type Session } from '../../core/session.js';
import type { AnyGame } from '../../kit/game.js';
import { runBatch, type Statement } from '../../store/db/batch.js';
import type { Database } from '../../store/db/schema.js';
import { activeMemberWrite, gameCountWrite } from '../../store/records/activity.js';
import { type DecidedGame, memberWrite, resultWrites, scopeOf } from '../../store/records/results.js';
import { type RankedCount, rankedTodayQuery, rivalryWrite } from '../../store/records/rivalries.js';
import { leaderboardsSettingQuery } from '../../store/records/server-lock.js';
import { standingsQuery, standingWrites } from '../../store/records/standings.js';
import { type AlsoWrite, sessionRewrite } from '../../store/sessions/save.js';
import { RANKED_PER_DAY } from '../runtime/limits.js';
import { overallScoring, placesInGame } from './overall.js';
import { addPoints, allTimeRatings, rateGame, standingsByPeriod } from './scores.js';

type Pair = readonly [string, string];

/** A member's board in a race or the daily word. It is no game of its own: its event keeps the score. */
const isEventBoard = ({ parent, counts }: Session): boolean => parent !== null && !counts;

function decide(session: Session, now: number): DecidedGame | undefined {
  const result = isEventBoard(session) ? undefined : resultOf(session);
  if (!result) return undefined;
  const members = result.outcomes
    .filter(({ member }) => !isAnonymized(member))
    .map(({ member, outcome }) => ({ id: member, outcome }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
  if (members.length === 0) return undefined;
  const { id: sessionId, guildId, game } = session;
  const { versus, counts: counted } = result;
  return { sessionId, scope: scopeOf(guildId), game, versus, counted, ranked: false, at: now, members };
}

/** The members of a game that exactly two played against each other. */
function pairOf({ seating, players }: Session): Pair | undefined {
  const [one, other, third] = players;
  return betweenMembers(seating) && one && other && !third && !players.some(isAnonymized)
    ? [one, other]
    : undefined;
}

function mayBeRanked(session: Session, { counted, versus }: DecidedGame, { ranking }: AnyGame): boolean {
  if (!ranking || session.guildId === null || !counted || versus === 'computer') return false;
  // Only a pair has a daily cap, so any other game has to be played out.
  return pairOf(session) !== undefined || (ranking === 'wins' && session.ending?.reason === 'finished');
}

/** Games that are rated share one daily cap, and those ranked by wins another. */
function reachedCap(today: readonly RankedCount[], { ranking }: AnyGame, games: readonly AnyGame[]): boolean {
  const apart = games.filter((other) => other.ranking !== ranking).map(({ rules }) => rules.id);
  const sharing = today.filter(({ game }) => !apart.includes(game));
  return sharing.reduce((sum, { ranked }) => sum + ranked, 0) >= RANKED_PER_DAY;
}

interface Verdict {
  readonly ranked: boolean;
  readonly writes: readonly Statement[];
  /** With what its board is to say of that. */
  readonly session: Session;
}

/** What a game does to the leaderboards, from one round trip. */
async function verdictOn(
  db: Database,
  session: Session,
  decided: DecidedGame,
  game: AnyGame,
  games: readonly AnyGame[],
): Promise<Verdict> {
  const { guildId } = session;
  const overall =
    guildId === null ? undefined : overallScoring(db, guildId, placesInGame(session), decided.at);
  const rankable = mayBeRanked(session, decided, game);
  if (!rankable && !overall) return { ranked: false, writes: [], session };
  const rated = game.ranking === 'rating';
  const pair = pairOf(session);
  const periods = CURRENT_SPANS.map((span) => periodOf(span, decided.at));
  const ids = decided.members.filter(({ outcome }) => rated || outcome === 'won').map(({ id }) => id);
  const [[server], today, stored, overallStandings, tallies] = await runBatch(db, [
    leaderboardsSettingQuery(db, decided.scope),
    rankable && pair ? rankedTodayQuery(db, decided.scope, pair, decided.at) : undefined,
    rankable && ids.length > 0
      ? standingsQuery(
          db,
          decided,
          periods.map(({ key }) => key),
          ids,
        )
      : undefined,
    overall?.reads[0],
    overall?.reads[1],
  ]);
  if (server?.leaderboards === 0) return { ranked: false, writes: [], session };
  const unranked = { ranked: false, writes: overall?.writes(overallStandings, tallies) ?? [], session };
  if (!rankable) return unranked;
  if (reachedCap(today, game, games)) return { ...unranked, session: { ...session, capped: true } };
  const standings = standingsByPeriod(stored, decided, periods, ids);
  const changes = rated ? rateGame(standings, decided) : addPoints(standings, 1);
  return {
    ranked: true,
    writes: [...unranked.writes, ...standingWrites(db, changes)],
    session: rated ? { ...session, ratings: allTimeRatings(changes) } : session,
  };
}

/** Who played and what, for any game that began, whether or not it was decided. */
function activityWrites(db: Database, session: Session, now: number): Statement[] {
  const { guildId, game: kind, createdAt, names, ending } = session;
  const ids = membersOf(session)
    .filter((id) => !isAnonymized(id))
    .sort();
  const members = ids.map((id) => ({ id, name: names[id] ?? '' }));
  const named = ids.length > 0 ? memberWrite(db, scopeOf(guildId), members, now) : undefined;
  if (guildId === null) return [named];
  const counts = { kind, started: 1, finished: Number(ending?.reason === 'finished') };
  return [
    ids.length > 0 ? activeMemberWrite(db, guildId, ids, now) : undefined,
    named,
    isEventBoard(session) ? undefined : gameCountWrite(db, guildId, createdAt, counts),
  ];
}

/**
 * What to write in the transaction that ends a session: one round trip to read and one to write. The returned
 * session says how it was ranked.
 */
export const recording =
  (game: AnyGame, now: number, games: readonly AnyGame[]): AlsoWrite =>
  async (transaction, ended) => {
    const began = ended.state !== null;
    if (!began) return ended;
    const activity = activityWrites(transaction, ended, now);
    const unranked = decide(ended, now);
    if (!unranked) {
      await runBatch(transaction, activity);
      return ended;
    }
    const { ranked, writes, session } = await verdictOn(transaction, ended, unranked, game, games);
    const decided = { ...unranked, ranked };
    await runBatch(transaction, [
      ...activity,
      ...resultWrites(transaction, decided),
      pairOf(ended) && decided.counted ? rivalryWrite(transaction, decided) : undefined,
      ...writes,
      session === ended ? undefined : sessionRewrite(transaction, session),
    ]);
    return session;
  };
