import { type Frame, groupBy } from '../evidence.js';
import { impossible, type Referee } from './referee.js';

/** Above any count of answers that a place's members can give. */
const REVEALED = 500;

const isRevealed = ({ text }: Frame): boolean => text.includes('✅');

const answersOn = ({ text }: Frame): number =>
  Number(/✋ (\d+)|Right answers: \d+ of (\d+)/.exec(text)?.slice(1).find(Boolean) ?? 0);

/**
 * A quiz moves on by the clock, and its board only counts the answers. So no count may be higher than the members who
 * answered, and nobody has two answers accepted. That none is lost is checked against the stored count of moves.
 */
export const quiz: Referee = {
  game: 'quiz',
  knows: ({ title }) => /Question \d+ of \d+ · /.test(title),
  stepsInTurn: (frame) => answersOn(frame) + (isRevealed(frame) ? REVEALED : 0),
  mayHide: ({ turn }, last) => last.phase === 'playing' && turn >= last.turn,
  changes(before, after, moves) {
    const shown = Number(/Question (\d+)/.exec(after.title)?.[1]) - 1;
    const members = new Set(moves.filter(({ turn }) => turn === shown).map(({ member }) => member));
    const tooMany =
      answersOn(after) > members.size
        ? [impossible(`${answersOn(after)} answers from ${members.size} members`)]
        : [];
    const until = after.phase === 'playing' ? after.turn : Number.POSITIVE_INFINITY;
    const made = moves.filter(({ turn }) => turn >= before.turn && turn < until);
    const groups = groupBy(
      made,
      ({ turn, member, move }) =>
        `${member}'s ${move === 'next' ? 'Next' : 'answer'} at question ${turn + 1}`,
    );
    const accepted = [...groups]
      .map(([what, by]) => ({ what, by }))
      .filter(({ by }) => by.some((move) => move.accepted));
    return [...tooMany, ...accepted];
  },
};
