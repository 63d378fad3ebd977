// The table over all games. A member gets a point for each member that they beat, and only a few a season from the
// same one. So nothing comes of playing alone or against the computer, and next to nothing of two friends taking turns.
import { isAnonymized } from '../../core/lifecycle/anonymize.js';
import { resultOf } from '../../core/lifecycle/outcome.js';
import { periodOf } from '../../core/period.js';
import { membersOf, type Session } from '../../core/session.js';
import type { Places } from '../../kit/event.js';
import { runBatch, type Statement } from '../../store/db/batch.js';
import type { Database } from '../../store/db/schema.js';
import {
  OVERALL,
  type PointsByRival,
  pointsByRivalQuery,
  pointsByRivalWrite,
  rivalKey,
} from '../../store/records/overall.js';
import { memberWrite } from '../../store/records/results.js';
import { leaderboardsSettingQuery } from '../../store/records/server-lock.js';
import { type Standing, standingsQuery, standingWrites } from '../../store/records/standings.js';
import { lockServer } from '../../store/servers/servers.js';
import { addPoints, standingsByPeriod } from './scores.js';

/** The most points from one game, and from one rival in a season. */
export const MOST_POINTS = { game: 10, rival: 3 } as const;

/** A game's winners and the members that they beat. Only those who moved in it are either. */
export function placesInGame(session: Session): Places {
  const result = resultOf(session);
  if (!result?.counts || result.versus === 'computer') return [];
  const played = membersOf(session).filter((id) => session.movers.includes(id));
  const won = (id: string): boolean => session.ending?.winners.includes(id) ?? false;
  return [played.filter(won), played.filter((id) => !won(id))];
}

type Tally = { readonly member_id: string; readonly value: string };

/** In two steps, so that an ending can make them part of its own two round trips. */
export interface OverallScoring {
  readonly reads: readonly [Statement<Standing>, Statement<Tally>];
  writes(standings: readonly Standing[], tallies: readonly Tally[]): Statement[];
}

/** How to score these places, with the server's row locked. Undefined if nobody beat anybody. */
export function overallScoring(
  db: Database,
  guildId: string,
  all: Places,
  now: number,
): OverallScoring | undefined {
  const places = all.map((ids) => ids.filter((id) => !isAnonymized(id))).filter((ids) => ids.length > 0);
  const scorers = places.slice(0, -1).flat();
  if (scorers.length === 0) return undefined;
  const season = periodOf('month', now);
  const key = { scope: guildId, game: OVERALL };
  return {
    reads: [standingsQuery(db, key, [season.key], scorers), pointsByRivalQuery(db, guildId, season, scorers)],
    writes(standings, tallies) {
      const rivals = places.map((ids) => ids.map((id) => rivalKey(guildId, season, id)));
      const earn = (
        id: string,
        below: readonly string[],
      ): { id: string; points: number; byRival: PointsByRival } => {
        const had: PointsByRival = JSON.parse(tallies.find((tally) => tally.member_id === id)?.value ?? '{}');
        const beaten = below
          .filter((rival) => (had[rival] ?? 0) < MOST_POINTS.rival)
          .slice(0, MOST_POINTS.game);
        const raised = Object.fromEntries(beaten.map((rival) => [rival, (had[rival] ?? 0) + 1]));
        return { id, points: beaten.length, byRival: { ...had, ...raised } };
      };
      const earned = places
        .flatMap((ids, place) => ids.map((id) => earn(id, rivals.slice(place + 1).flat())))
        .filter(({ points }) => points > 0);
      const changes = earned.flatMap(({ id, points }) =>
        addPoints(standingsByPeriod(standings, key, [season], [id]), points),
      );
      return [...standingWrites(db, changes), pointsByRivalWrite(db, guildId, season, earned)];
    },
  };
}

/** Scores the places of something larger than one session, such as a night, as one game. */
export async function addOverallPlaces(
  transaction: Database,
  guildId: string,
  places: Places,
  names: Readonly<Record<string, string>>,
  now: number,
): Promise<void> {
  const scoring = overallScoring(transaction, guildId, places, now);
  if (!scoring) return;
  await lockServer(transaction, guildId);
  const [[server], standings, tallies] = await runBatch(transaction, [
    leaderboardsSettingQuery(transaction, guildId),
    ...scoring.reads,
  ]);
  if (server?.leaderboards === 0) return;
  const members = places
    .flat()
    .filter((id) => !isAnonymized(id))
    .map((id) => ({ id, name: names[id] ?? '' }));
  await runBatch(transaction, [
    memberWrite(transaction, guildId, members, now),
    ...scoring.writes(standings, tallies),
  ]);
}
