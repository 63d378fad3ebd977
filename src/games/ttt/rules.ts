// Tic-tac-toe. X starts, three in a row wins, and a full board with no line is a draw. With `erase`, each
// player may once take a turn by clearing one of the opponent's marks.

import { z } from 'zod';
import { ok, refuse } from '../../core/result.js';
import type { PlayerId, Rules } from '../../core/rules.js';
import type { Text } from '../../core/text.js';
import { chooseSquare, LEVELS } from './computer.js';
import { say } from './phrases.js';
import {
  after,
  EMPTY,
  isOver,
  legalSquares,
  opening,
  other,
  positionSchema,
  winningLine,
} from './position.js';

const options = z.object({ level: z.enum(LEVELS), erase: z.boolean() });
const move = z.int().min(0).max(8);
const state = options.extend({
  players: z.object({ X: z.string(), O: z.string() }),
  position: positionSchema,
  turn: z.int(),
  last: move.nullable(),
});

export type TttOptions = Readonly<z.infer<typeof options>>;
/** A square, from 0 at the top left to 8 at the bottom right. */
export type TttMove = number;
export type TttState = Readonly<z.infer<typeof state>>;
/** Nothing in this game is secret. */
export type TttView = TttState;

export function winnerOf({ position, players }: TttView): PlayerId | undefined {
  return winningLine(position) && players[other(position.next)];
}

function whyTaken({ position, erase }: TttState, square: number): Text {
  const { cells, next, erasers } = position;
  if (cells[square] === next) return say(erasers.includes(next) ? 'refuse.ownMark' : 'refuse.taken');
  return say(erase ? 'refuse.eraseUsed' : 'refuse.taken');
}

export const tttRules: Rules<TttOptions, TttState, TttMove, TttView> = {
  id: 'ttt',
  schemas: { options, state, move },

  setup({ level, erase }, [X, O]) {
    if (X === undefined || O === undefined) throw new RangeError('Tic-tac-toe takes two players');
    return { level, erase, players: { X, O }, position: opening(erase), turn: 0, last: null };
  },

  status(game) {
    const { position, players, turn } = game;
    if (!isOver(position)) return { kind: 'waiting', on: [players[position.next]], turn };
    const winner = winnerOf(game);
    return winner === undefined
      ? { kind: 'over', winners: [], draw: true }
      : { kind: 'over', winners: [winner] };
  },

  play(game, _player, square) {
    if (!legalSquares(game.position).includes(square)) return refuse(whyTaken(game, square));
    return ok({ ...game, position: after(game.position, square), turn: game.turn + 1, last: square });
  },

  view: (game) => game,
  moves: ({ position }) => legalSquares(position),
  computer: ({ position, level }, _me, rng) => chooseSquare(position, level, rng),
};

export const wasErased = ({ position, last }: TttView): boolean =>
  last !== null && position.cells[last] === EMPTY;
