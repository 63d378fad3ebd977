// Connect Four. Two players take turns to drop a piece into one of seven columns, where it falls to the lowest
// free of six rows. Four or more of one player's pieces in a line, across, upright or diagonal, win at once.
// A full board with no such line is a draw.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import type { PlayerId, Rules } from '../../core/rules.js';
import { workerJob } from '../../core/worker-job.js';
import { CELLS, COLUMNS, openColumns, sideOf, winningCells } from './board.js';
import { chooseColumn, LEVELS } from './computer.js';
import { say } from './phrases.js';
import type { think } from './think.js';

const THINK = workerJob<typeof think>(new URL('./think.js', import.meta.url), 'think');

const options = z.object({ level: z.enum(LEVELS) });
const move = z
  .int()
  .min(0)
  .max(COLUMNS.length - 1);
const state = options.extend({
  /** In their order of play. */
  players: z.tuple([z.string(), z.string()]),
  /** The column of each move so far. */
  played: z.array(move).max(CELLS),
});

export type Connect4Options = Readonly<z.infer<typeof options>>;
/** A column, from 0 at the left. */
export type Connect4Move = number;
export type Connect4State = Readonly<z.infer<typeof state>>;
/** Nothing in this game is secret. */
export type Connect4View = Connect4State;

export const winnerOf = ({ players, played }: Connect4View): PlayerId | undefined =>
  winningCells(played).length > 0 ? players[sideOf(played.length - 1)] : undefined;

export const connect4Rules: Rules<Connect4Options, Connect4State, Connect4Move, Connect4View> = {
  id: 'connect4',
  schemas: { options, state, move },

  setup({ level }, [first, second]) {
    if (first === undefined || second === undefined) throw new RangeError('Connect Four takes two players');
    return { level, players: [first, second], played: [] };
  },

  status(game) {
    const winner = winnerOf(game);
    if (winner !== undefined) return { kind: 'over', winners: [winner] };
    const turn = game.played.length;
    if (turn === CELLS) return { kind: 'over', winners: [], draw: true };
    return { kind: 'waiting', on: [game.players[sideOf(turn)]], turn };
  },

  play(game, _player, column) {
    if (!openColumns(game.played).includes(column)) return refuse(say('refuse.full', { column: column + 1 }));
    return ok({ ...game, played: [...game.played, column] });
  },

  view: (game) => game,
  moves: ({ played }) => openColumns(played),
  computer: ({ played, level }, _me, rng) => chooseColumn(played, level, rng),
  think: ({ level }) => (level === 'hard' ? THINK : undefined),
};
