// A Swiss: everyone plays every round, against someone on a like score. Each round is the maximum-weight matching of
// those who have not met, so no two meet twice and nobody has two byes. It ends early if no such round is left.
// Players who are level are separated by Buchholz, then by their wins, and then by seed.
import { createRequire } from 'node:module';
import { type Rng, shuffled } from '../../../core/rng.js';
import { roundsFor } from './knockout.js';
import {
  type Format,
  makePairing,
  opponentIn,
  type Pairing,
  roundsBegun,
  type TournamentState,
  wasContested,
} from './state.js';
import { historiesOf, placesIn, scoreOf, type TableRow, tableBy } from './table.js';

type Edge = [one: number, other: number, weight: number];

/** Gives each vertex its partner, or -1. */
type Blossom = (edges: Edge[], mostPairs: boolean) => number[];

const require = createRequire(import.meta.url);

/** The opponent of a player who has a bye. */
const BYE = -1;

/** What speaks against a pair. Each outweighs those below it. */
const COST = {
  /** One of them would have moved first three times more, or less, than second. */
  lopsided: 1e7,
  /** A bye for a latecomer, who has come to play. */
  idleNewcomer: 1e6,
  /** For the square of the gap in points. */
  gap: 100,
  /** Both are due to move first, or both second. */
  sameSide: 1,
} as const;

/** Above any cost, and small enough for the library to work in small integers, which is faster. */
const BEST_WEIGHT = 2e7;

/** Like scores are near in the table. Pairs further apart are weighed only if the near ones make no sound round. */
const NEAR_ROWS = 16;

interface Entrant {
  readonly seed: number;
  readonly points: number;
  readonly met: readonly number[];
  /** For each match that they played, 1 if they moved first and -1 if second. */
  readonly sides: readonly number[];
  /** The sum of `sides`. */
  readonly lead: number;
}

type Pair = readonly [Entrant, Entrant];

/** Those who are still in, by points and then by seed, and last the bye if their number is odd. */
function entrantsOf(state: TournamentState): Entrant[] {
  const entrants = historiesOf(state)
    .map((history, seed) => {
      const sides = history
        .filter(wasContested)
        .map(({ sides, restarted }) => (sides[Number(restarted)] === seed ? 1 : -1));
      const met = history.map((pairing) => opponentIn(pairing, seed) ?? BYE);
      const lead = sides.reduce((sum, side) => sum + side, 0);
      return { seed, points: scoreOf(seed, history).points, met, sides, lead };
    })
    .filter(({ seed }) => !state.withdrawn.includes(seed))
    .sort((one, other) => other.points - one.points);
  const bye = { seed: BYE, points: -1, met: [], sides: [], lead: 0 };
  return entrants.length % 2 === 0 ? entrants : [...entrants, bye];
}

function costOf(one: Entrant, other: Entrant): number {
  const gap = COST.gap * (one.points - other.points) ** 2;
  if (other.seed === BYE) return gap + (one.met.length === 0 ? COST.idleNewcomer : 0);
  if (one.lead * other.lead <= 0) return gap;
  return gap + (Math.min(Math.abs(one.lead), Math.abs(other.lead)) > 1 ? COST.lopsided : COST.sameSide);
}

/** The maximum-weight matching of entrants who are at most `reach` rows apart, if it pairs them all. */
function matchWithin(drawn: readonly Entrant[], reach: number, barred?: Pair): Pair[] | undefined {
  const edges = drawn.flatMap((one, at) =>
    drawn
      .slice(at + 1, at + 1 + reach)
      .flatMap((other, apart): Edge[] =>
        one.met.includes(other.seed) || (barred?.includes(one) && barred.includes(other))
          ? []
          : [[at, at + 1 + apart, BEST_WEIGHT - costOf(one, other)]],
      ),
  );
  const partners = (require('edmonds-blossom-fixed') as Blossom)(edges, true);
  const pairs = drawn.flatMap((one, at): Pair[] => {
    const partner = partners[at] ?? -1;
    const other = drawn[partner];
    return other && partner > at ? [[one, other]] : [];
  });
  return 2 * pairs.length === drawn.length ? pairs : undefined;
}

/** The cheapest way to pair everyone with someone new, if there is one. Among equals it is a lot. */
function cheapestRound(entrants: readonly Entrant[], rng: Rng, barred?: Pair): Pair[] | undefined {
  const drawn = shuffled(rng, entrants).sort((one, other) => other.points - one.points);
  const near = matchWithin(drawn, NEAR_ROWS, barred);
  return near?.every((pair) => costOf(...pair) < COST.idleNewcomer)
    ? near
    : matchWithin(drawn, drawn.length, barred);
}

/** In a small field the cheapest round can leave no way to pair the one after it. Then a dearer one is taken. */
function roundWithSequel(entrants: readonly Entrant[], cheapest: Pair[], rng: Rng): Pair[] {
  // While everyone has half the field still to meet, a round exists (Dirac's theorem).
  if (entrants.every(({ met }) => met.length + 2 <= entrants.length / 2)) return cheapest;
  const having = (one: Entrant, { seed }: Entrant): Entrant => ({ ...one, met: [...one.met, seed] });
  const hasSequel = (pairs: readonly Pair[]): boolean =>
    !!cheapestRound(
      pairs.flatMap(([one, other]) => [having(one, other), having(other, one)]),
      rng,
    );
  if (hasSequel(cheapest)) return cheapest;
  const others = cheapest.toReversed().map((pair) => cheapestRound(entrants, rng, pair));
  return others.find((pairs) => pairs && hasSequel(pairs)) ?? cheapest;
}

/** First moves whoever has done so less, then whoever did not last time, and then a lot decides. */
function sidesOf(pair: Pair, rng: Rng): Pairing['sides'] {
  if (pair[1].seed === BYE) return [pair[0].seed, null];
  const [first, second] = shuffled(rng, pair).sort(
    (one, other) => one.lead - other.lead || (one.sides.at(-1) ?? 0) - (other.sides.at(-1) ?? 0),
  );
  return [first?.seed ?? null, second?.seed ?? null];
}

/** As set, or enough for one player alone to win them all, and no more than it takes for all to meet. */
export function swissRounds({ terms, players, startedWith = players.length }: TournamentState): number {
  return Math.min(terms.rounds ?? roundsFor(startedWith), players.length - 1 + (players.length % 2));
}

const roundsLeft = (state: TournamentState): number => swissRounds(state) - roundsBegun(state);

function pairNextRound(state: TournamentState, rng: Rng): Pairing[] {
  if (roundsLeft(state) <= 0 || state.players.length - state.withdrawn.length < 2) return [];
  const entrants = entrantsOf(state);
  const cheapest = cheapestRound(entrants, rng);
  if (!cheapest) return [];
  const pairs = roundsLeft(state) > 1 ? roundWithSequel(entrants, cheapest, rng) : cheapest;
  return pairs.map((pair, slot) => makePairing(roundsBegun(state), slot, sidesOf(pair, rng)));
}

export const swissTable = (state: TournamentState): TableRow[] =>
  tableBy(state, ['buchholz', 'wins', 'seed']);

export const swiss: Format = {
  fewestPlayers: 4,
  mostPlayers: 128,
  eliminates: false,
  draw: () => [],
  byRound: { left: roundsLeft, pair: pairNextRound },
  places: (state) => placesIn(swissTable(state)),
};
