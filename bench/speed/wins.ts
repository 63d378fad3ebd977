import { median } from '../support/statistics.js';
import { mapAtMost, range } from '../support/tasks.js';
import { type Arena, cpuOf, type Venue } from './arena.js';
import { parlor } from './contestants.js';
import { type Game, IN_FLIGHT, move, startGames } from './games.js';
import { ms, parlorRow, type Row } from './table.js';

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
  return mapAtMost(IN_FLIGHT, [...games.entries()], async ([index, game]) => {
    const squares = wins[index] ?? [];
    for (const [turn, square] of squares.slice(0, -1).entries()) await move(game, turn, square);
    return { game, square: squares.at(-1) ?? 0 };
  });
}

/** Resolves when the GIF is on the board. */
export async function win({ game, square }: NearWin): Promise<void> {
  await move(game, 4, square);
  await game.arena.shown(game.boardId, ({ files }) => files.length > 0);
}

const NEW_BOARDS = 10;
const REPEATS = 10;

async function costOfWin(arena: Arena, wins: readonly (readonly number[])[]): Promise<number> {
  const games = await nearWins(arena, wins);
  await arena.settle();
  return (await cpuOf(arena, () => mapAtMost(NEW_BOARDS, games, win))) / games.length;
}

export async function wins(venue: Venue): Promise<Row[]> {
  const arena = await venue.open(parlor);
  const drawn: number[] = [];
  const cached: number[] = [];
  for (const round of range(Math.min(venue.rounds + 1, WINS.length / NEW_BOARDS))) {
    const boards = WINS.slice(round * NEW_BOARDS, (round + 1) * NEW_BOARDS);
    drawn.push(await costOfWin(arena, boards));
    cached.push(
      await costOfWin(
        arena,
        range(REPEATS).flatMap(() => boards),
      ),
    );
  }
  // The first round starts the workers, and is the warm-up.
  return [
    parlorRow('CPU for a winning move, drawing its GIF', ms(median(drawn.slice(1)))),
    parlorRow('CPU for a winning move, its GIF cached', ms(median(cached.slice(1)))),
  ];
}
