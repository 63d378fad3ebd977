// How a tournament's pairings are played. Each starts as soon as both its players are free, and a lot or its format says who
// moves first. A match is won on time only by a player who has moved in it: if the first mover never comes, it begins
// again with the other first, and if they do not come either, both lose. A game that was stopped or deleted is played
// again. A drawn knockout game is played again with sides swapped, and after that rock paper scissors decides.
import type { WantedSession } from '../../../core/events/rules.js';
import { resultOf } from '../../../core/lifecycle/outcome.js';
import { pick, type Rng } from '../../../core/rng.js';
import type { Session } from '../../../core/session.js';
import { knockout } from './knockout.js';
import { roundRobin } from './round-robin.js';
import {
  type Format,
  isBeingPlayed,
  isDecided,
  type Pairing,
  playerAt,
  seedsOf,
  type Terms,
  type TournamentState,
  wasContested,
} from './state.js';
import { swiss } from './swiss.js';

const FORMAT_RULES: Readonly<Record<Terms['format'], Format>> = {
  knockout,
  'round-robin': roundRobin,
  swiss,
};

export const formatOf = ({ terms }: TournamentState): Format => FORMAT_RULES[terms.format];

/** After this many draws, the next game is rock paper scissors. */
export const DRAWS_BEFORE_DECIDER = 2;
/** After this many, the higher seed goes through, so that every knockout ends. */
const MOST_DRAWS = 4;
/** How often a game with no result is played again. A deletion is seldom aimed at one match, and a stop is. */
const REPLAYS = { deleted: 5, stopped: 1 } as const;

/** What a match's board says of its place in the tournament. */
export interface MatchData {
  readonly game: string;
  readonly format: Terms['format'];
  /** From 1. */
  readonly round: number;
  /** How many players a knockout's round starts with. Null in any other format. */
  readonly roundOf: number | null;
  readonly draws: number;
  readonly restarted: boolean;
}

export const keyOf = ({ round, slot, draws, voided, restarted }: Pairing): string =>
  `${round}.${slot}.${draws + voided + Number(restarted)}`;

export const pairingFor = ({ pairings }: TournamentState, key: string): Pairing | undefined =>
  pairings.find((pairing) => keyOf(pairing) === key);

export const stageOf = (state: TournamentState, pairing: Pairing): Pick<MatchData, 'round' | 'roundOf'> => ({
  round: pairing.round + 1,
  roundOf: formatOf(state).roundOf?.(state, pairing) ?? null,
});

/** Whether rounds are still to be paired, which a latecomer could join. */
export const hasRoundsToPair = (state: TournamentState): boolean =>
  (formatOf(state).byRound?.left(state) ?? 0) > 0;

export const stayingIn = ({ withdrawn }: TournamentState, pairing: Pairing): number[] =>
  seedsOf(pairing).filter((seed) => !withdrawn.includes(seed));

/** The seeds of a pairing that is being played, in their order of play. */
const orderOfPlay = (pairing: Pairing): number[] =>
  pairing.sides[0] === pairing.first ? seedsOf(pairing) : seedsOf(pairing).reverse();

export function matchFor(state: TournamentState, pairing: Pairing): WantedSession {
  const { terms } = state;
  const { draws, restarted } = pairing;
  const game = draws < DRAWS_BEFORE_DECIDER ? terms.game : 'rps';
  const data: MatchData = { game, format: terms.format, ...stageOf(state, pairing), draws, restarted };
  return {
    key: keyOf(pairing),
    game,
    setup: { values: game === terms.game ? terms.values : {} },
    players: orderOfPlay(pairing).map((seed) => playerAt(state, seed)),
    time: { turnSeconds: terms.turnSeconds },
    data,
  };
}

const withPairing = (state: TournamentState, pairing: Pairing): TournamentState => ({
  ...state,
  pairings: state.pairings.map((other) =>
    other.round === pairing.round && other.slot === pairing.slot ? pairing : other,
  ),
});

/** Where two came and neither won, a format that needs a winner lets the higher seed through. */
function decide(
  state: TournamentState,
  pairing: Pairing,
  how: NonNullable<Pairing['result']>['how'],
  won?: number,
): TournamentState {
  const format = formatOf(state);
  const bySeed = format.eliminates && how !== 'absent' ? Math.min(...seedsOf(pairing)) : null;
  const decided = { ...pairing, first: null, result: { winner: won ?? bySeed, how } };
  const next = withPairing(state, decided);
  return { ...next, pairings: format.after?.(next, decided) ?? next.pairings };
}

/** Decides a pairing that has fewer than two players left. */
function walkOver(state: TournamentState, pairing: Pairing): TournamentState {
  const [winner] = stayingIn(state, pairing);
  return decide(state, pairing, winner === undefined ? 'absent' : 'forfeit', winner);
}

/** A format that pairs by round pairs nobody again who let a whole match go by without a move. */
function dropNoShows(state: TournamentState, pairing: Pairing): TournamentState {
  const absent = seedsOf(pairing).filter((seed) => !pairing.movers.includes(seed));
  if (!formatOf(state).byRound) return state;
  return { ...state, withdrawn: [...state.withdrawn, ...absent], dropped: [...state.dropped, ...absent] };
}

/** Takes in how a pairing's game ended. There is no `session` if a player left before it began. */
export function afterGame(state: TournamentState, before: Pairing, session?: Session): TournamentState {
  const seeds = orderOfPlay(before);
  const seedsAmong = (ids: readonly string[] = []): number[] =>
    seeds.filter((_, at) => ids.includes(session?.players[at] ?? ''));
  const moved = seedsAmong(session?.movers);
  const pairing = { ...before, movers: [...new Set([...before.movers, ...moved])] };
  if (!session?.ending || stayingIn(state, pairing).length < 2) return walkOver(state, pairing);
  const { reason, winners, draw } = session.ending;
  const { draws, voided, restarted } = pairing;
  const [winner] = seedsAmong(winners);
  const swapped = { ...pairing, first: seeds[1] ?? null };
  if (reason === 'deleted' || reason === 'stopped') {
    const again = voided < REPLAYS[reason];
    return again ? withPairing(state, { ...pairing, voided: voided + 1 }) : decide(state, pairing, 'voided');
  }
  if (draw) {
    const again = formatOf(state).eliminates && draws + 1 < MOST_DRAWS;
    return again ? withPairing(state, { ...swapped, draws: draws + 1 }) : decide(state, pairing, 'drawn');
  }
  const lapsed = reason === 'timeout' ? dropNoShows(state, pairing) : state;
  if (winner === undefined) return decide(lapsed, pairing, 'absent');
  if (resultOf(session)) return decide(state, pairing, 'played', winner);
  if (reason === 'resigned' || draws > 0 || moved.includes(winner))
    return decide(lapsed, pairing, 'forfeit', winner);
  return restarted ? decide(lapsed, pairing, 'absent') : withPairing(state, { ...swapped, restarted: true });
}

/** Whether it is still to begin, and no earlier pairing has a player to send it. */
function isReady({ pairings }: TournamentState, pairing: Pairing): boolean {
  if (pairing.result || isBeingPlayed(pairing)) return false;
  const feeds = ({ round, slot }: Pairing): boolean =>
    round === pairing.round - 1 && Math.floor(slot / 2) === pairing.slot;
  return seedsOf(pairing).length === 2 || pairings.filter(feeds).every(({ result }) => result);
}

/** Decides the pairings that lack a player, pairs a round that is due, and starts each pairing whose players are both free. */
export function settle(state: TournamentState, rng: Rng): TournamentState {
  const short = state.pairings.find(
    (pairing) => stayingIn(state, pairing).length < 2 && isReady(state, pairing),
  );
  if (short) return settle(walkOver(state, short), rng);
  const { byRound } = formatOf(state);
  const round = byRound && isDecided(state) ? byRound.pair(state, rng) : [];
  if (round.length > 0) return settle({ ...state, pairings: [...state.pairings, ...round] }, rng);
  const busy = new Set(state.pairings.filter(isBeingPlayed).flatMap(seedsOf));
  const pairings = state.pairings.map((pairing) => {
    const seeds = seedsOf(pairing);
    if (!isReady(state, pairing) || seeds.some((seed) => busy.has(seed))) return pairing;
    for (const seed of seeds) busy.add(seed);
    return { ...pairing, first: byRound ? pairing.sides[0] : pick(rng, seeds) };
  });
  return { ...state, pairings };
}

/**
 * The members in each place of a finished tournament, from the first down. Nothing is won without play: there are no
 * places unless a match was contested, and none without a champion.
 */
export const placesOf = (state: TournamentState): string[][] =>
  placedSeeds(state).map((seeds) => seeds.map((seed) => playerAt(state, seed)));

function placedSeeds(state: TournamentState): number[][] {
  const places = formatOf(state).places(state);
  return state.pairings.some(wasContested) && places[0]?.length ? places : [];
}

/** The seeds in the first three of those places. */
export const podiumOf = (state: TournamentState): number[][] => placedSeeds(state).slice(0, 3);

export const championOf = (state: TournamentState): string | undefined => placesOf(state)[0]?.[0];
