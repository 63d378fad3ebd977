import type { Frame } from '../evidence.js';
import { type Change, COMPUTER, impossible, movesIn, type Referee, turnsBetween } from './referee.js';

interface Racer {
  readonly name: string;
  readonly total: number;
  readonly out: boolean;
  /** The points of the last turn, which the board leaves out for a racer who is out. */
  readonly last: number | undefined;
}

function racersOf({ text }: Frame): Racer[] {
  return text.split('\n\n').flatMap((block) => {
    const [, name, total] = /^\S+ (\w+)(?: \(\w+\))?: (?:\*\*)?(\d+)/.exec(block) ?? [];
    const last = /(\d+)(?: this turn)?$/.exec(block.split('\n')[2] ?? '')?.[1];
    const out = block.includes('out of the race');
    return name ? { name, total: Number(total), out, last: last ? Number(last) : undefined } : [];
  });
}

export const dice: Referee = {
  game: 'dice',
  knows: ({ title }) => title.includes('Dice race') || title.includes('🐷'),
  stepsInTurn: (frame) => racersOf(frame).filter(({ out }) => out).length,
  players: (frame) => racersOf(frame).map(({ name }) => name),
  changes(before, after, moves) {
    const now = racersOf(after);
    const pairs = racersOf(before).map((was, seat) => ({ was, is: now[seat] }));
    const rolled = pairs.filter(({ was, is }) => is?.total !== was.total);
    const members = rolled.filter(({ was }) => was.name !== COMPUTER);
    const someoneLeft = pairs.some(({ was, is }) => is?.out !== was.out);
    if (pairs.some(({ was, is }) => is?.name !== was.name || (was.out && !is.out)))
      return [impossible('The racers changed')];
    if (
      members.length !== Math.min(1, rolled.length) ||
      (turnsBetween(before, after) ?? rolled.length) !== rolled.length
    )
      return [impossible(`${rolled.length} totals changed between turns ${before.turn} and ${after.turn}`)];
    return rolled.flatMap(({ was: { name, total }, is }): Change[] => {
      const gain = (is?.total ?? 0) - total;
      const what = `${name} gained ${gain}`;
      if (gain < 0 || (!is?.out && gain !== is?.last))
        return [impossible(`${what} with a turn of ${is?.last}`)];
      if (name === COMPUTER) return [];
      const inTurn = someoneLeft || before.text.includes(`**${name}** to roll`);
      return [{ what, by: inTurn ? movesIn(before, name, moves) : [] }];
    });
  },
};
