// A round robin: everyone plays everyone once, for 3 points a win and 1 a draw. Players who are level are
// separated by their points against each other, then by their wins, and then by seed. Matches with a player
// who has left keep their points, and count in no tiebreak.
import {
  type Format,
  isDecided,
  makePairing,
  mayBePlaced,
  type Pairing,
  seedsOf,
  type TournamentState,
} from './state.js';

export const POINTS = { win: 3, draw: 1 } as const;

/** By the circle method, so that in each round nobody plays twice and at most one rests. */
function roundRobinPairings(players: number): Pairing[] {
  const last = players + (players % 2) - 1;
  return Array.from({ length: last }, (_, round) =>
    Array.from({ length: (last + 1) / 2 }, (_, slot) =>
      makePairing(round, slot, [(round + slot) % last, slot === 0 ? last : (round - slot + last) % last]),
    ),
  )
    .flat()
    .filter((pairing) => seedsOf(pairing).every((seed) => seed < players));
}

interface Score {
  readonly seed: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly points: number;
}

function scoreOf(seed: number, pairings: readonly Pairing[]): Score {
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

const TIEBREAKS = ['match', 'wins', 'seed'] as const;

export interface TableRow extends Score {
  /** From 1. Null for a player who left or, at the end, never moved. */
  readonly place: number | null;
  /** What put it above the next row, if that has a place and the same points. */
  readonly aheadBy: (typeof TIEBREAKS)[number] | undefined;
}

/** The table, best first. Those who have no place come last. */
export function tableOf(state: TournamentState): TableRow[] {
  const { players, pairings, withdrawn } = state;
  const scores = players.map((_, seed) => scoreOf(seed, pairings));
  const isPlaced = (seed: number): boolean =>
    isDecided(state) ? mayBePlaced(state, seed) : !withdrawn.includes(seed);
  const among = (seed: number, counts: (other: number) => boolean): Score =>
    scoreOf(
      seed,
      pairings.filter((pairing) => seedsOf(pairing).every(counts)),
    );
  const rows = scores.map((score) => {
    const { seed, points } = score;
    const tiebreaks = {
      match: among(seed, (other) => isPlaced(other) && scores[other]?.points === points).points,
      wins: among(seed, (other) => !withdrawn.includes(other)).wins,
      seed: -seed,
    };
    return { score, placed: isPlaced(seed), tiebreaks };
  });
  type Row = (typeof rows)[number];
  const partedBy = (one: Row, other: Row): (typeof TIEBREAKS)[number] =>
    TIEBREAKS.find((name) => one.tiebreaks[name] !== other.tiebreaks[name]) ?? 'seed';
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
      place: row.placed ? at + 1 : null,
      aheadBy: isLevel ? partedBy(row, next) : undefined,
    };
  });
}

export const roundRobin: Format = {
  mostPlayers: 10,
  eliminates: false,
  draw: roundRobinPairings,
  after: ({ pairings }) => pairings,
  places(state) {
    const table = tableOf(state);
    return [1, 2, 3].map((wanted) => table.filter(({ place }) => place === wanted).map(({ seed }) => seed));
  },
};
