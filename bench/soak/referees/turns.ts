import { groupBy } from '../evidence.js';
import type { Referee } from './referee.js';

/**
 * The referee of a game that has none of its own. It knows only the turns in a board's ids: a turn passes by a move,
 * and no member has two moves accepted in one.
 */
export const anyGame: Referee = {
  game: '',
  knows: () => true,
  changes(before, after, moves) {
    const until = after.phase === 'playing' ? after.turn : Number.POSITIVE_INFINITY;
    const made = moves.filter(({ turn }) => turn >= before.turn && turn < until);
    const accepted = [...groupBy(made, ({ turn, member }) => `${member}'s move in turn ${turn}`)]
      .map(([what, by]) => ({ what, by }))
      .filter(({ by }) => by.some((move) => move.accepted));
    const first = made.filter(({ turn }) => turn === before.turn);
    const passedByMove = until > before.turn && !/🏳|⌛|🛑/.test(after.text);
    const isExplained = !passedByMove || first.some((move) => move.accepted);
    return isExplained ? accepted : [{ what: `Turn ${before.turn} passed`, by: first }, ...accepted];
  },
};
