import { setTimeout as sleep } from 'node:timers/promises';
import { diskFor, syncsOf } from '../support/disk.js';
import { percentile } from '../support/statistics.js';
import type { Venue } from './arena.js';
import { parlor } from './contestants.js';
import { DRAW, move, startGames } from './games.js';
import { ms, parlorRow, type Row } from './table.js';

const GAMES = 100;
const SYNC_MS = 10;
const THINKING_MS = 20;

export async function syncs(venue: Venue): Promise<Row[]> {
  const arena = await venue.open(parlor, undefined, (database) => diskFor(database, { syncMs: SYNC_MS }));
  const games = await startGames(arena, GAMES);
  const before = syncsOf(arena.database);
  const times: number[] = [];
  await Promise.all(
    games.map(async (game) => {
      for (const [turn, square] of DRAW.entries()) {
        times.push(await move(game, turn, square));
        await sleep(THINKING_MS);
      }
    }),
  );
  await arena.settle();
  const each = (syncsOf(arena.database) - before) / times.length;
  const slowest = percentile(times, 100);
  return [
    parlorRow(`Syncs a move, ${GAMES} games at once, ${SYNC_MS} ms a sync`, each.toFixed(2), {
      text: 'at most 0.5',
      met: each > 0 && each <= 0.5,
    }),
    parlorRow('The slowest of those moves', ms(slowest), { text: 'within 1.5 s', met: slowest < 1500 }),
  ];
}
