import { type PostgresProxy, startPostgresProxy } from '../postgres-proxy.js';
import { hasPostgres, withThrowawayServer } from '../postgres-server.js';
import { median } from '../support/statistics.js';
import { mapAtMost } from '../support/tasks.js';
import type { Arena, Venue } from './arena.js';
import { parlor } from './contestants.js';
import { boardOf, DRAW, type Game, IN_FLIGHT, move, playDraws, startGames } from './games.js';
import { atMostTimes, ms, parlorRow, type Row } from './table.js';

const QUERY_MS = 20;
const ENDINGS = 60;
const USUAL_MOVES = 40;
/** With eight moves in each, more than there is time for while the others end. */
const OTHER_GAMES = 60;
const BEFORE_THE_END = [...DRAW.entries()].slice(0, -1);

/** Makes one move after another in these games, and ends none. Yields the time that each took. */
async function* timedMoves(games: readonly Game[]): AsyncGenerator<number, never> {
  for (const [turn, square] of BEFORE_THE_END) {
    for (const game of games) yield await move(game, turn, square);
  }
  throw new Error('The other server ran out of moves before the games had ended');
}

async function timesWhile(
  moves: AsyncGenerator<number, never>,
  goOn: (made: number) => boolean,
): Promise<number[]> {
  const times: number[] = [];
  while (goOn(times.length)) times.push((await moves.next()).value);
  return times;
}

const isRated = (game: Game): boolean => JSON.stringify(boardOf(game).embeds).includes('rating');

async function measure(arena: Arena, proxy: PostgresProxy): Promise<Row[]> {
  await playDraws(arena, await startGames(arena, 10));
  const ending = await startGames(arena, ENDINGS);
  for (const [turn, square] of BEFORE_THE_END)
    await mapAtMost(IN_FLIGHT, ending, (game) => move(game, turn, square));
  const moves = timedMoves(await startGames(arena, OTHER_GAMES));

  proxy.delay(QUERY_MS);
  const usual = await timesWhile(moves, (made) => made < USUAL_MOVES);
  let over = false;
  const endAll = Promise.allSettled(ending.map((game) => move(game, DRAW.length - 1, DRAW.at(-1) ?? 0)));
  const [ends, during] = await Promise.all([
    endAll.finally(() => {
      over = true;
    }),
    timesWhile(moves, () => !over),
  ]);
  proxy.delay(0);
  await arena.settle();

  const succeeded = ending.filter(isRated).length;
  const last = Math.max(...ends.map((end) => (end.status === 'fulfilled' ? end.value : 0)));
  return [
    parlorRow(
      `${ENDINGS} games end at once in one server, on PostgreSQL at ${QUERY_MS} ms a query`,
      `${succeeded} rated, the last after ${ms(last)}`,
      { text: 'all of them', met: succeeded === ENDINGS },
    ),
    parlorRow(
      "Another server's median move, before → meanwhile",
      `${ms(median(usual))} → ${ms(median(during))}`,
      atMostTimes(2, 'the first', median(during), median(usual)),
    ),
    parlorRow(
      `The slowest of those ${during.length} moves`,
      ms(Math.max(...during)),
      atMostTimes(2, 'the median before', Math.max(...during), median(usual)),
    ),
  ];
}

export async function endings(venue: Venue): Promise<Row[]> {
  if (!hasPostgres())
    return [parlorRow('Endings on PostgreSQL', 'skipped: PostgreSQL (initdb) is not installed')];
  return withThrowawayServer(async (url) => {
    const proxy = await startPostgresProxy(url);
    try {
      const program = { ...parlor.program, env: { DATABASE_URL: proxy.url } };
      return await measure(await venue.open({ ...parlor, program }), proxy);
    } finally {
      await venue.clear();
      await proxy.close();
    }
  });
}
