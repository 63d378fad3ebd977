// A knockout. The draw is filled up to a power of two with byes, which fall to the top seeds. Seeds 1 and 2 can
// meet only in the final, seeds 1 to 4 only in the semi-finals, and so on.
import {
  type Format,
  makePairing,
  mayBePlaced,
  type Pairing,
  seedsOf,
  type TournamentState,
} from './state.js';

export const roundsFor = (players: number): number => Math.ceil(Math.log2(players));

/** The seeds from the top of the draw to its foot. A seed that no player has is a bye. */
export function drawOrder(rounds: number): number[] {
  if (rounds === 0) return [0];
  return drawOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Puts the winner of a slot into their next pairing. */
function advance(
  pairings: readonly Pairing[],
  { round, slot }: Pick<Pairing, 'round' | 'slot'>,
  winner: number | null,
): Pairing[] {
  return pairings.map((next) => {
    if (next.round !== round + 1 || next.slot !== Math.floor(slot / 2)) return next;
    return { ...next, sides: slot % 2 === 0 ? [winner, next.sides[1]] : [next.sides[0], winner] };
  });
}

/** Every pairing up to the final, which is the last. A bye is none. */
function knockoutPairings(players: number): Pairing[] {
  const rounds = roundsFor(players);
  const order = drawOrder(rounds);
  const all = Array.from({ length: rounds }, (_, round) =>
    Array.from({ length: 2 ** (rounds - round - 1) }, (_, slot) =>
      makePairing(
        round,
        slot,
        round === 0 ? [order[2 * slot] ?? null, order[2 * slot + 1] ?? null] : [null, null],
      ),
    ),
  ).flat();
  const isBye = (pairing: Pairing): boolean => seedsOf(pairing).some((seed) => seed >= players);
  return all.filter(isBye).reduce(
    (pairings, bye) => advance(pairings, bye, bye.sides[0]),
    all.filter((pairing) => !isBye(pairing)),
  );
}

/** The champion, the runner-up, and the losers of the semi-finals, who share third place. */
function places(state: TournamentState): number[][] {
  const final = roundsFor(state.players.length) - 1;
  const those = (round: number, won: boolean): number[] =>
    state.pairings
      .filter((pairing) => pairing.round === round)
      .flatMap((pairing) => seedsOf(pairing).filter((seed) => (pairing.result?.winner === seed) === won))
      .filter((seed) => mayBePlaced(state, seed));
  return [those(final, true), those(final, false), those(final - 1, false)];
}

export const knockout: Format = {
  fewestPlayers: 3,
  mostPlayers: 64,
  eliminates: true,
  draw: knockoutPairings,
  after: ({ pairings }, decided) => advance(pairings, decided, decided.result?.winner ?? null),
  roundOf: ({ players }, { round }) => 2 ** (roundsFor(players.length) - round),
  places,
};
