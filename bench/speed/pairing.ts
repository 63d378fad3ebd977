import { swiss } from '../../src/commands/tournament/rules/swiss.js';
import { newTournament } from '../../src/commands/tournament/rules/tournament.js';
import { pick } from '../../src/core/rng.js';
import { seededRng } from '../../src/host/runtime/random.js';
import { range } from '../support/tasks.js';
import { ms, parlorRow, type Row } from './table.js';

const PLAYERS = 128;
const TOURNAMENTS = 5;
const TARGET_MS = 100;

/** Every round of several full Swiss tournaments with random results. The first also loads the library. */
export async function pairing(): Promise<Row[]> {
  const times: number[] = [];
  for (const seed of range(TOURNAMENTS)) {
    const rng = seededRng(seed);
    const terms = { game: 'ttt', values: {}, format: 'swiss', turnSeconds: 60 } as const;
    let state = newTournament(terms, false, range(PLAYERS).map(String));
    while (swiss.byRound?.left(state)) {
      const startedAt = performance.now();
      const round = swiss.byRound.pair(state, rng);
      times.push(performance.now() - startedAt);
      if (round.length !== PLAYERS / 2) throw new Error('A round left players out.');
      const played = round.map((match) => {
        const winner = pick(rng, [...match.sides, ...match.sides, null]);
        return { ...match, result: { winner, how: winner === null ? 'drawn' : 'played' } as const };
      });
      state = { ...state, pairings: [...state.pairings, ...played] };
    }
  }
  const slowest = Math.max(...times);
  return [
    parlorRow(`Pairing a Swiss round of ${PLAYERS}: the slowest of ${times.length}`, ms(slowest), {
      text: `under ${TARGET_MS} ms`,
      met: slowest < TARGET_MS,
    }),
  ];
}
