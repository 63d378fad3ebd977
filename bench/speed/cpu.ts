import { setTimeout as sleep } from 'node:timers/promises';
import { cpuOf, type Venue } from './arena.js';
import { EVERYONE, parlor } from './contestants.js';
import { DRAW, move, playDraws, startGames } from './games.js';
import { contest, moreRounds } from './rounds.js';
import { atMostTimes, cellsOf, ms, parlorRow, type Row } from './table.js';

const GAMES = 500;
const WARM_UP_GAMES = 250;

const QUICK_GAMES = 300;
const REACTION_MS = 20;

/** A member who clicks this soon is often ahead of the response to the edit that they see. */
async function callsAMove(venue: Venue): Promise<Row> {
  const arena = await venue.open(parlor);
  const games = await startGames(arena, QUICK_GAMES);
  let calls = 0;
  arena.discord.on('request', ({ route }) => (calls += Number(route !== 'gateway')));
  // The last move is left out, as its picture may follow in a call of its own.
  const squares = DRAW.slice(0, -1);
  await Promise.all(
    games.map(async (game) => {
      for (const [turn, square] of squares.entries())
        await sleep(REACTION_MS).then(() => move(game, turn, square));
    }),
  );
  await arena.settle();
  const share = calls / (QUICK_GAMES * squares.length);
  const figure = `Calls a move, ${QUICK_GAMES} games, each click ${REACTION_MS} ms after the last board`;
  return parlorRow(figure, share.toFixed(2), { text: 'at most 1.05', met: share <= 1.05 });
}

export async function cpu(venue: Venue): Promise<Row[]> {
  const costs = await contest(moreRounds(venue), EVERYONE, WARM_UP_GAMES, async (arena) => {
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
    await callsAMove(venue),
  ];
}
