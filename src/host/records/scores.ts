import { ALL_TIME, type Period } from '../../core/period.js';
import type { Session } from '../../core/session.js';
import type { DecidedGame } from '../../store/records/results.js';
import type { LeaderboardKey, Standing, StandingChange } from '../../store/records/standings.js';

/** An estimate of a member's skill, and its standard deviation. */
export interface Skill {
  readonly mu: number;
  readonly sigma: number;
}

const UNKNOWN: Skill = { mu: 25, sigma: 25 / 3 };
/** Standard deviations: of skill from one game to the next, and of one game's play around that skill. */
const DRIFT = 25 / 300;
const LUCK = 25 / 6;

/**
 * The Plackett-Luce update for two players, with `score` 1 for a win, 0.5 for a draw and 0 for a loss. A test holds it
 * equal to openskill's, which takes a third of a second to load and would hold up every move meanwhile.
 */
export function skillAfter(own: Skill, other: Skill, score: number): Skill {
  const variance = own.sigma ** 2 + DRIFT ** 2;
  const spread = Math.sqrt(variance + other.sigma ** 2 + DRIFT ** 2 + 2 * LUCK ** 2);
  const expected = 1 / (1 + Math.exp((other.mu - own.mu) / spread));
  const learned = expected * (1 - expected) * (Math.sqrt(variance) / spread) ** 3;
  return {
    mu: own.mu + (variance / spread) * (score - expected),
    sigma: Math.sqrt(variance * (1 - learned)),
  };
}

const skillOf = ({ mu, sigma }: Standing): Skill => (mu === null || sigma === null ? UNKNOWN : { mu, sigma });

/** The estimate alone, scaled to start at 1,000. With its uncertainty taken off, a loss could raise a rating. */
const ratingOf = (mu: number | null): number => Math.round(40 * (mu ?? UNKNOWN.mu));

/** For each period, the members' standings in their order: those `stored`, and blank ones for the rest. */
export function standingsByPeriod(
  stored: readonly Standing[],
  { scope, game }: Omit<LeaderboardKey, 'period'>,
  periods: readonly Period[],
  memberIds: readonly string[],
): Standing[][] {
  const standingOf = (id: string, { key, expiresAt }: Period): Standing =>
    stored.find(({ member_id: member, period }) => member === id && period === key) ?? {
      member_id: id,
      scope,
      game,
      period: key,
      score: 0,
      games: 0,
      mu: null,
      sigma: null,
      expires_at: expiresAt,
    };
  return periods.map((period) => memberIds.map((id) => standingOf(id, period)));
}

export const addPoints = (standings: readonly Standing[][], points: number): StandingChange[] =>
  standings.flat().map((before) => ({
    before,
    after: { ...before, score: before.score + points, games: before.games + 1 },
  }));

/** Rates a game of two. Every period has ratings of its own, which start level. */
export function rateGame(standings: readonly Standing[][], { members }: DecidedGame): StandingChange[] {
  const lost = members.map(({ outcome }) => Number(outcome === 'lost'));
  return standings.flatMap((pair) =>
    pair.map((before, own) => {
      const other = 1 - own;
      const score = (1 + (lost[other] ?? 0) - (lost[own] ?? 0)) / 2;
      const { mu, sigma } = skillAfter(skillOf(before), skillOf(pair[other] ?? before), score);
      return { before, after: { ...before, mu, sigma, score: ratingOf(mu), games: before.games + 1 } };
    }),
  );
}

/** The changes that a finished board shows. */
export const allTimeRatings = (changes: readonly StandingChange[]): Session['ratings'] =>
  Object.fromEntries(
    changes
      .filter(({ after }) => after.period === ALL_TIME.key)
      .map(({ before, after }) => [after.member_id, { before: ratingOf(before.mu), after: after.score }]),
  );
