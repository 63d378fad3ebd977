// Solves two-player Pig and writes the table that the game reads. Usage: npx tsx scripts/pig-table.ts
import { writeFileSync } from 'node:fs';
import { TABLE_GOAL, TABLE_PATH, turnChances } from '../src/games/dice/pig/strategy.js';

const TOLERANCE = 1e-13;

const chances = new Float64Array(TABLE_GOAL * TABLE_GOAL);
const indexOf = (needed: number, opponentNeeds: number): number =>
  (needed - 1) * TABLE_GOAL + opponentNeeds - 1;
const start = (needed: number, opponentNeeds: number): number => chances[indexOf(needed, opponentNeeds)] ?? 0;

/** One step of value iteration for one start of a turn. Returns how far its chance moved. */
function improve(needed: number, opponentNeeds: number): number {
  const before = start(needed, opponentNeeds);
  const after = turnChances(needed, opponentNeeds, start)[0]?.roll ?? 0;
  chances[indexOf(needed, opponentNeeds)] = after;
  return Math.abs(after - before);
}

// A position leads only to those with fewer points needed, which are solved by then, and to its mirror image.
for (let more = 1; more <= TABLE_GOAL; more++) {
  for (let fewer = 1; fewer <= more; fewer++) {
    let moved = 1;
    while (moved > TOLERANCE) moved = improve(more, fewer) + improve(fewer, more);
  }
}

const bytes = Buffer.alloc(4 * chances.length);
for (const [index, chance] of chances.entries()) bytes.writeFloatLE(chance, 4 * index);

writeFileSync(TABLE_PATH, bytes);
