import type { Rng } from '../../core/rng.js';
import {
  childrenOf,
  type Dice,
  type Expression,
  isIn,
  type Keep,
  MOST_EXTRA_ROLLS,
  type Roll,
} from './notation.js';
import { APPLY } from './parse/bounds.js';

export interface Face {
  /** What was rolled before it and rerolled. */
  readonly rerolled: readonly number[];
  readonly natural: number;
  /** After any floor or ceiling. */
  readonly value: number;
}

export interface Die {
  /** More than one when it exploded. They are kept or dropped together. */
  readonly faces: readonly Face[];
  readonly kept: boolean;
  /** What it adds if it is kept: its sum, or its successes less its failures. */
  readonly value: number;
}

/** An expression with what its dice showed. */
export interface Thrown {
  readonly expression: Expression;
  readonly children: readonly Thrown[];
  readonly dice: readonly Die[];
  /** False for a member that its group dropped. */
  readonly kept: boolean;
  readonly value: number;
}

export interface Throw {
  /** A result for each time that a roll is repeated. */
  readonly rolls: readonly { readonly roll: Roll; readonly results: readonly Thrown[] }[];
  /** A die would have been rolled again but for `MOST_EXTRA_ROLLS`. */
  readonly cutShort: boolean;
}

interface Thrower {
  readonly rng: Rng;
  extraRolls: number;
}

const sumOf = (items: readonly { readonly value: number }[]): number =>
  items.reduce((sum, it) => sum + it.value, 0);

const mayRollAgain = (thrower: Thrower): boolean => ++thrower.extraRolls <= MOST_EXTRA_ROLLS;

function rollFace(dice: Dice, thrower: Thrower, rerolled: readonly number[] = []): Face {
  const { faces, reroll, floor = faces.min, ceiling = faces.max } = dice;
  const natural = thrower.rng.int(faces.min, faces.max);
  const again = reroll?.on.some((range) => isIn(range, natural)) && !(reroll.once && rerolled.length > 0);
  if (again && mayRollAgain(thrower)) return rollFace(dice, thrower, [...rerolled, natural]);
  return { rerolled, natural, value: Math.min(ceiling, Math.max(floor, natural)) };
}

function rollFaces(dice: Dice, thrower: Thrower): Face[] {
  const face = rollFace(dice, thrower);
  const explodes = dice.explode && isIn(dice.explode.on, face.natural) && mayRollAgain(thrower);
  return explodes ? [face, ...rollFaces(dice, thrower)] : [face];
}

/** 1 for a success and -1 for a failure. */
export const successesOf = ({ success, failure }: Dice, value: number): number =>
  Number(success !== undefined && isIn(success, value)) -
  Number(failure !== undefined && isIn(failure, value));

function scoreOf(dice: Dice, faces: readonly Face[]): number {
  if (!dice.success) return sumOf(faces);
  if (dice.explode?.compounds) return successesOf(dice, sumOf(faces));
  return faces.reduce((sum, { value }) => sum + successesOf(dice, value), 0);
}

/** Whether each is kept. Of equals, the earlier are. */
function keptAmong(values: readonly number[], keep: Keep | undefined): boolean[] {
  const best = [...values.entries()].sort(([, a], [, b]) => (keep?.end === 'lowest' ? a - b : b - a));
  const kept = best.slice(0, keep?.count).map(([index]) => index);
  return values.map((_, index) => kept.includes(index));
}

function rollDice(dice: Dice, thrower: Thrower): Die[] {
  const rolled = Array.from({ length: dice.count }, () => rollFaces(dice, thrower));
  const kept = keptAmong(rolled.map(sumOf), dice.keep);
  return rolled.map((faces, index) => ({ faces, kept: kept[index] === true, value: scoreOf(dice, faces) }));
}

function totalOf(expression: Expression, parts: readonly (Die | Thrown)[]): number {
  if (expression.kind === 'number') return expression.value;
  if (expression.kind === 'operation')
    return APPLY[expression.operator](parts[0]?.value ?? 0, parts[1]?.value ?? 0);
  const sum = sumOf(parts.filter(({ kept }) => kept));
  return expression.kind === 'signed' && expression.sign === '-' ? -sum : sum;
}

function throwExpression(expression: Expression, thrower: Thrower): Thrown {
  const dice = expression.kind === 'dice' ? rollDice(expression, thrower) : [];
  const thrown = childrenOf(expression).map((child) => throwExpression(child, thrower));
  const values = thrown.map(({ value }) => value);
  const kept = keptAmong(values, expression.kind === 'group' ? expression.keep : undefined);
  const children = thrown.map((child, index) => ({ ...child, kept: kept[index] === true }));
  // Adding zero turns a negative zero, which would show as "-0", into zero.
  return { expression, children, dice, kept: true, value: totalOf(expression, [...dice, ...children]) + 0 };
}

export function throwDice(rolls: readonly Roll[], rng: Rng): Throw {
  const thrower: Thrower = { rng, extraRolls: 0 };
  const thrown = rolls.map((roll) => ({
    roll,
    results: Array.from({ length: roll.times }, () => throwExpression(roll.expression, thrower)),
  }));
  return { rolls: thrown, cutShort: thrower.extraRolls > MOST_EXTRA_ROLLS };
}
