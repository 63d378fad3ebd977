import type { Rng } from '../../core/rng.js';
import type { Dice, Term } from './notation.js';

/** For a whole throw. `100d2!`, the most explosive there is, averages half of this. */
export const MOST_EXPLOSIONS = 200;

export interface Die {
  /** More than one when it exploded. They count together, also for keeping. */
  readonly faces: readonly number[];
  readonly kept: boolean;
}

export interface Part {
  readonly term: Term;
  readonly dice: readonly Die[];
  /** With the term's sign. */
  readonly value: number;
}

export interface Throw {
  readonly parts: readonly Part[];
  readonly total: number;
  /** A die would have exploded again but for `MOST_EXPLOSIONS`. */
  readonly cutShort: boolean;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

function markKept(rolled: readonly (readonly number[])[], { end, count }: Dice['keep']): Die[] {
  const best = rolled.toSorted((a, b) => (end === 'highest' ? sum(b) - sum(a) : sum(a) - sum(b)));
  return rolled.map((faces) => ({ faces, kept: best.indexOf(faces) < count }));
}

export function throwDice(terms: readonly Term[], rng: Rng): Throw {
  let explosions = 0;
  const rollDie = (dice: Dice): number[] => {
    const face = rng.int(1, dice.sides);
    if (!dice.explode || face < dice.sides) return [face];
    explosions++;
    return explosions > MOST_EXPLOSIONS ? [face] : [face, ...rollDie(dice)];
  };
  const parts = terms.map((term): Part => {
    if (term.kind === 'modifier') return { term, dice: [], value: term.sign * term.amount };
    const rolled = Array.from({ length: term.count }, () => rollDie(term));
    const dice = markKept(rolled, term.keep);
    return { term, dice, value: term.sign * sum(dice.flatMap(({ faces, kept }) => (kept ? faces : []))) };
  });
  return { parts, total: sum(parts.map(({ value }) => value)), cutShort: explosions > MOST_EXPLOSIONS };
}
