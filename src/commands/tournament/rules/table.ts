// The table of a format that scores points: 3 a win or a bye, and 1 a draw. A match with a player who has left keeps
// its points, and what that player scored counts in no tiebreak.
import { isDecided, mayBePlaced, opponentIn, type Pairing, type TournamentState } from './state.js';

export const POINTS = { win: 3, draw: 1 } as const;

interface Score {
  readonly seed: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly points: number;
}

export function scoreOf(seed: number, pairings: readonly Pairing[]): Score {
  const results = pairings.flatMap(({ sides, result }) => (result && sides.includes(seed) ? [result] : []));
  const wins = results.filter(({ winner }) => winner === seed).length;
  const draws = results.filter(({ how }) => how === 'drawn').length;
  return {
    seed,
    wins,
    draws,
    losses: results.length - wins - draws,
    points: wins * POINTS.win + draws * POINTS.draw,
  };
}

/** Each seed's decided pairings, in the order of their rounds. */
export const historiesOf = ({ players, pairings }: TournamentState): Pairing[][] =>
  players.map((_, seed) => pairings.filter(({ sides, result }) => result && sides.includes(seed)));

/** `match` is points against those who are level, and `wins` leaves out wins over those who left. */
export type Tiebreak = 'buchholz' | 'match' | 'wins' | 'seed';

export interface TableRow extends Score {
  /** The sum of its opponents' points. A bye, or an opponent who left, counts as its own points. */
  readonly buchholz: number;
  /** From 1. Null for a player who left or, at the end, never moved. */
  readonly place: number | null;
  /** What put it above the next row, if that has a place and the same points. */
  readonly aheadBy: Tiebreak | undefined;
}

/** The table, best first, with equal points parted by the tiebreaks in their `order`. Those with no place come last. */
export function tableBy(state: TournamentState, order: readonly Tiebreak[]): TableRow[] {
  const histories = historiesOf(state);
  const scores = histories.map((history, seed) => scoreOf(seed, history));
  const stayed = (seed: number): boolean => !state.withdrawn.includes(seed);
  const isOver = isDecided(state);
  const placed = scores.map(({ seed }) => (isOver ? mayBePlaced(state, seed) : stayed(seed)));
  const rows = scores.map((score) => {
    const { seed, points } = score;
    const history = histories[seed] ?? [];
    const against = (counts: (other: number) => boolean): Score =>
      scoreOf(
        seed,
        history.filter((pairing) => {
          const other = opponentIn(pairing, seed);
          return other !== undefined && counts(other);
        }),
      );
    const tiebreaks = {
      buchholz: history
        .map((pairing) => opponentIn(pairing, seed) ?? seed)
        .reduce((sum, other) => sum + (stayed(other) ? (scores[other]?.points ?? 0) : points), 0),
      match: against((other) => !!placed[other] && scores[other]?.points === points).points,
      wins: against(stayed).wins,
      seed: -seed,
    };
    return { score, placed: placed[seed], tiebreaks };
  });
  type Row = (typeof rows)[number];
  const partedBy = (one: Row, other: Row): Tiebreak =>
    order.find((name) => one.tiebreaks[name] !== other.tiebreaks[name]) ?? 'seed';
  rows.sort((one, other) => {
    const name = partedBy(one, other);
    return (
      Number(other.placed) - Number(one.placed) ||
      other.score.points - one.score.points ||
      other.tiebreaks[name] - one.tiebreaks[name]
    );
  });
  return rows.map((row, at) => {
    const next = rows[at + 1];
    const isLevel = next?.placed && next.score.points === row.score.points;
    return {
      ...row.score,
      buchholz: row.tiebreaks.buchholz,
      place: row.placed ? at + 1 : null,
      aheadBy: isLevel ? partedBy(row, next) : undefined,
    };
  });
}

export const placesIn = (table: readonly TableRow[]): number[][] =>
  table.filter(({ place }) => place !== null).map(({ seed }) => [seed]);
