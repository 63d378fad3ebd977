import type { Message } from '../../src/playground/emulator/index.js';
import { median } from '../support/statistics.js';
import { mapAtMost, range } from '../support/tasks.js';
import { type Arena, cpuOf, type Venue } from './arena.js';
import { EVERYONE, parlor } from './contestants.js';
import { boardOf, type Game, IN_FLIGHT, move, startGames } from './games.js';
import { contest } from './rounds.js';
import { atMostTimes, cellsOf, ms, parlorRow, type Row } from './table.js';

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];

/** The 120 boards on which X has won in five moves, as the squares in order. Each has a GIF of its own. */
export const WINS = LINES.flatMap((line) => {
  const free = [...'012345678'].filter((square) => !line.includes(square));
  return free.flatMap((first, index) =>
    free.slice(index + 1).map((second) => [line[0], first, line[1], second, line[2]].map(Number)),
  );
});

export interface NearWin {
  readonly game: Game;
  readonly square: number;
}

export async function nearWins(arena: Arena, wins: readonly (readonly number[])[]): Promise<NearWin[]> {
  const games = await startGames(arena, wins.length);
  const plays = games.map((game, index) => ({ game, squares: wins[index] ?? [] }));
  for (const turn of range(4)) {
    await mapAtMost(IN_FLIGHT, plays, ({ game, squares }) => move(game, turn, squares[turn] ?? 0));
    await arena.settle();
  }
  return plays.map(({ game, squares }) => ({ game, square: squares.at(-1) ?? 0 }));
}

/** Resolves when the GIF is on the board. */
export async function win({ game, square }: NearWin): Promise<void> {
  await move(game, 4, square);
  const hasGif = ({ files }: Message): boolean => files.length > 0;
  if (!hasGif(boardOf(game))) await game.arena.shown(game.boardId, hasGif);
}

const NEW_BOARDS = 10;

async function costOfWin(arena: Arena, wins: readonly (readonly number[])[]): Promise<number> {
  const games = await nearWins(arena, wins);
  await arena.settle();
  return (await cpuOf(arena, () => mapAtMost(NEW_BOARDS, games, win))) / games.length;
}

export async function wins(venue: Venue): Promise<Row[]> {
  const arena = await venue.open(parlor);
  const costs: number[] = [];
  for (const round of range(Math.min(venue.rounds + 1, WINS.length / NEW_BOARDS)))
    costs.push(await costOfWin(arena, WINS.slice(round * NEW_BOARDS, (round + 1) * NEW_BOARDS)));
  // The first round is the warm-up.
  return [parlorRow('CPU for a winning move, with its records and GIF', ms(median(costs.slice(1))))];
}

const WON_GAMES = 20;

/** From the command to the last edit. Each round's boards are new to Parlor, so that no GIF is one that it has sent. */
export async function wonGame(venue: Venue): Promise<Row[]> {
  const played = new Map<Arena, number>();
  const costs = await contest(venue, EVERYONE, 250, async (arena) => {
    const from = played.get(arena) ?? 0;
    played.set(arena, (from + WON_GAMES) % WINS.length);
    const finish = (near: NearWin): Promise<unknown> =>
      arena.contestant === parlor ? win(near) : move(near.game, 4, near.square);
    const play = async (): Promise<unknown> =>
      mapAtMost(NEW_BOARDS, await nearWins(arena, WINS.slice(from, from + WON_GAMES)), finish);
    return [(await cpuOf(arena, play)) / WON_GAMES];
  });
  return [
    {
      figure: 'CPU for a whole won game, with a new GIF',
      cells: cellsOf(costs, ms),
      target: atMostTimes(1.5, 'discord-gamecord', costs.Parlor, costs['discord-gamecord']),
    },
  ];
}
