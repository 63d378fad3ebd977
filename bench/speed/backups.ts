import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { MINUTE, SECOND } from '../../src/core/time.js';
import { percentile } from '../support/statistics.js';
import type { Arena, Venue } from './arena.js';
import { parlor } from './contestants.js';
import { withDatabase } from './fill.js';
import { DRAW, move, playDraws, startGames } from './games.js';
import { atMostTimes, count, megabytes, ms, parlorRow, type Row } from './table.js';

const RESULTS = Number(process.env.BACKUP_RESULTS ?? 1_000_000);
const MOVES_A_SECOND = 100;
/** Enough for 45 seconds of moves. */
const GAMES = 500;
/** The bot's first backup comes 30 seconds after its start. */
const MOVES_FROM_MS = 20 * SECOND;

interface Side {
  readonly arena: Arena;
  readonly startedAt: number;
  state(): 'waiting' | 'writing' | 'written';
}

/** The results are made up rather than played. */
async function openSide(venue: Venue, results: number): Promise<Side> {
  const fill = sql`with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${sql.lit(results)})
    insert into results select cast(n as text), cast(100000000000000000 + n % 100000 as text), cast(1 + n % 1000 as text),
      'ttt', 'members', 'won', 1, 1, ${sql.lit(Date.now())} from numbers`;
  const arena = await venue.open(
    parlor,
    (_, database) => withDatabase(database, async (db) => void (await fill.execute(db))),
    () => ({ BACKUP_DIR: 'backups' }),
  );
  const folder = join(dirname(arena.database), 'backups');
  const startedAt = performance.now();
  function state(): ReturnType<Side['state']> {
    if (performance.now() - startedAt > 3 * MINUTE) throw new Error('No backup was written in time');
    if (!existsSync(folder)) return 'waiting';
    return readdirSync(folder).some((name) => name.endsWith('.jsonl')) ? 'written' : 'writing';
  }
  return { arena, startedAt, state };
}

/** Clicks on a fixed schedule until the backup is written. Gives the moves' times from before it and during it. */
async function movesAround({ arena, startedAt, state }: Side): Promise<[number[], number[], number]> {
  await playDraws(arena, await startGames(arena, 100));
  const games = await startGames(arena, GAMES);
  await sleep(Math.max(0, startedAt + MOVES_FROM_MS - performance.now()));
  const times = { waiting: [] as Promise<number>[], writing: [] as Promise<number>[] };
  const from = performance.now();
  const moves = DRAW.flatMap((square, turn) => games.map((game) => () => move(game, turn, square)));
  for (const [nth, makeMove] of moves.entries()) {
    await sleep(Math.max(0, from + (nth * SECOND) / MOVES_A_SECOND - performance.now()));
    const now = state();
    if (now !== 'written') times[now].push(makeMove());
    else
      return [
        await Promise.all(times.waiting),
        await Promise.all(times.writing),
        times.writing.length / MOVES_A_SECOND,
      ];
  }
  throw new Error('The moves ran out before the backup was written');
}

/** How far the peak rises over the backup, in a bot that does nothing else. */
async function growthOver({ arena, state }: Side): Promise<number> {
  let before = 0;
  for (; state() !== 'written'; await sleep(SECOND)) {
    const { rss } = await arena.bot.ask('memory');
    if (state() === 'waiting') before = rss;
  }
  return (await arena.bot.ask('memory')).peak - before;
}

export async function backups(venue: Venue): Promise<Row[]> {
  const sizes = [RESULTS / 4, RESULTS] as const;
  // Each bot waits for its backup. They wait together, and start far enough apart to write one at a time.
  const growths: Promise<number>[] = [];
  for (const size of sizes) {
    growths.push(growthOver(await openSide(venue, size)));
    await sleep((size / 1e6) * 10 * SECOND);
  }
  await sleep(5 * SECOND);
  const [[before, during, seconds], small = 0, large = 0] = await Promise.all([
    openSide(venue, RESULTS).then(movesAround),
    ...growths,
  ]);
  const compared = (percent: number, name: string): Row => {
    const [usual, now] = [percentile(before, percent), percentile(during, percent)];
    return parlorRow(
      `A move, ${name}: ${count(before.length)} before → ${count(during.length)} during a backup of ${count(RESULTS)} results`,
      `${ms(usual)} → ${ms(now)}`,
      atMostTimes(1.5, 'the first', now, usual),
    );
  };
  return [
    compared(50, 'median'),
    compared(95, '95th percentile'),
    parlorRow('That backup takes', `${seconds.toFixed(1)} s`),
    parlorRow(
      `Memory that a backup adds, ${sizes.map(count).join(' → ')} results`,
      `${megabytes(small)} → ${megabytes(large)}`,
      atMostTimes(1.2, 'the first', large, small),
    ),
  ];
}
