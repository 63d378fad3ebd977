import { median } from '../support/statistics.js';
import { range } from '../support/tasks.js';
import type { Arena, Venue } from './arena.js';
import type { Contestant, Name } from './contestants.js';
import { playDraws, startGames } from './games.js';

export type Medians = Partial<Record<Name, number>>;

/** For a figure that varies by a quarter from one round to the next. */
export const moreRounds = (venue: Venue): Venue => ({ ...venue, rounds: 3 * venue.rounds });

/** A different one is first in each round. */
export function inTurn<Side>(sides: readonly Side[], round: number): Side[] {
  const first = round % sides.length;
  return [...sides.slice(first), ...sides.slice(0, first)];
}

/** Measures one side at a time. Gives each side's median. */
export async function interleave<Side>(
  sides: readonly Side[],
  rounds: number,
  measure: (side: Side) => Promise<readonly number[]>,
): Promise<number[]> {
  const entries = sides.map((side) => ({ side, samples: [] as number[] }));
  for (const round of range(rounds)) {
    for (const { side, samples } of inTurn(entries, round)) samples.push(...(await measure(side)));
  }
  return entries.map(({ samples }) => median(samples));
}

/** Gives every contestant the same `warmUp` games, and then the same rounds. */
export async function contest(
  venue: Venue,
  contestants: readonly Contestant[],
  warmUp: number,
  measure: (arena: Arena) => Promise<readonly number[]>,
): Promise<Medians> {
  const arenas = await Promise.all(contestants.map((contestant) => venue.open(contestant)));
  for (const arena of arenas) await playDraws(arena, await startGames(arena, warmUp));
  const medians = await interleave(arenas, venue.rounds, measure);
  return Object.fromEntries(contestants.map(({ name }, index) => [name, medians[index]]));
}
