import { cpuOf, type Venue } from './arena.js';
import { EVERYONE } from './contestants.js';
import { DRAW, playDraws, startGames } from './games.js';
import { contest } from './rounds.js';
import { atMostTimes, cellsOf, ms, type Row } from './table.js';

const GAMES = 500;
const WARM_UP_GAMES = 250;

export async function cpu(venue: Venue): Promise<Row[]> {
  const costs = await contest(venue, EVERYONE, WARM_UP_GAMES, async (arena) => {
    const games = await startGames(arena, GAMES);
    return [(await cpuOf(arena, () => playDraws(arena, games))) / (GAMES * DRAW.length)];
  });
  const { Parlor = Number.NaN, floor, ...peers } = costs;
  const nearFloor = atMostTimes(2, 'the floor', Parlor, floor);
  const met = nearFloor.met && Object.values(peers).every((cost) => Parlor < cost);
  return [
    {
      figure: `CPU a move, ${GAMES} games at once`,
      cells: cellsOf(costs, ms),
      target: { text: `below both peers, and ${nearFloor.text}`, met },
    },
  ];
}
