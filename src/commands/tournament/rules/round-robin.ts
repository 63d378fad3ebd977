// A round robin: everyone plays everyone once. Players who are level are separated by their points against each
// other, then by their wins, and then by seed.
import { type Format, makePairing, type Pairing, seedsOf, type TournamentState } from './state.js';
import { placesIn, type TableRow, tableBy } from './table.js';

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

export const roundRobinTable = (state: TournamentState): TableRow[] =>
  tableBy(state, ['match', 'wins', 'seed']);

export const roundRobin: Format = {
  fewestPlayers: 3,
  mostPlayers: 10,
  eliminates: false,
  draw: roundRobinPairings,
  places: (state) => placesIn(roundRobinTable(state)),
};
