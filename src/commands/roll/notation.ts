// What the text of a roll means once it is read, and the way back to text.

export const MOST_CHARACTERS = 200;
/** Of a saved roll. */
export const LONGEST_NAME = 32;
/** For the whole text, repeats included. */
export const MOST_DICE = 100;
export const MOST_RESULTS = 20;
/** Readings of one text that a member is shown. */
export const MOST_CHOICES = 5;
export const MOST_SIDES = 1000;
export const MOST_MODIFIER = 1_000_000;
export const MOST_DEPTH = 10;
/** Explosions and rerolls together. `100d2!` averages half of this. */
export const MOST_EXTRA_ROLLS = 200;
/** Far inside what a float holds exactly. */
export const MOST_TOTAL = 1e12;

/** The whole numbers from `min` to `max`. An open end is infinite. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

export const isIn = ({ min, max }: Range, value: number): boolean => value >= min && value <= max;

export interface Keep {
  readonly end: 'highest' | 'lowest';
  readonly count: number;
}

export interface Modifiers {
  readonly keep?: Keep;
  readonly reroll?: { readonly on: readonly Range[]; readonly once: boolean };
  /** A compounding die is one value when successes are counted. Otherwise each of its faces counts. */
  readonly explode?: { readonly on: Range; readonly compounds: boolean };
  readonly floor?: number;
  readonly ceiling?: number;
  readonly success?: Range;
  readonly failure?: Range;
}

export interface Dice extends Modifiers {
  readonly kind: 'dice';
  readonly count: number;
  /** From 1, or -1 to 1 for Fate dice. */
  readonly faces: Range;
  /** As it was typed, in lower case and without spaces. */
  readonly source: string;
}

export type Operator = '+' | '-' | '*' | '/';

/** Brackets. Several members are added up, after any are dropped. */
export interface Group {
  readonly kind: 'group';
  readonly open: '(' | '{';
  readonly members: readonly Expression[];
  readonly keep?: Keep;
}

export type Expression =
  | Dice
  | Group
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'signed'; readonly sign: '+' | '-'; readonly operand: Expression }
  | { readonly kind: 'labelled'; readonly label: string; readonly operand: Expression }
  | {
      readonly kind: 'operation';
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
    };

/** One of the rolls that semicolons separate. */
export interface Roll {
  readonly times: number;
  readonly expression: Expression;
  /** What the total is checked against, and its notation, such as `>=15`. */
  readonly target?: { readonly range: Range; readonly source: string };
  readonly label?: string;
}

export const CLOSING = { '(': ')', '{': '}' } as const;

export function childrenOf(expression: Expression): readonly Expression[] {
  if (expression.kind === 'group') return expression.members;
  if (expression.kind === 'operation') return [expression.left, expression.right];
  return 'operand' in expression ? [expression.operand] : [];
}

const partsOf = (expression: Expression): Expression[] => [
  expression,
  ...childrenOf(expression).flatMap(partsOf),
];

export const diceIn = (expression: Expression): Dice[] =>
  partsOf(expression).filter((part) => part.kind === 'dice');

export const labelsOf = ({ expression, label }: Roll): string[] => [
  ...partsOf(expression).flatMap((part) => (part.kind === 'labelled' ? part.label : [])),
  ...(label === undefined ? [] : [label]),
];

const keepNotation = (keep: Keep | undefined): string => (keep ? `k${keep.end.charAt(0)}${keep.count}` : '');

export function expressionNotation(expression: Expression, withLabels = false): string {
  const inner = childrenOf(expression).map((child) => expressionNotation(child, withLabels));
  switch (expression.kind) {
    case 'dice':
      return expression.source;
    case 'number':
      return String(expression.value);
    case 'signed':
      return expression.sign + inner.join();
    case 'labelled':
      return inner.join() + (withLabels ? `[${expression.label}]` : '');
    case 'operation':
      return inner.join(expression.operator);
    case 'group':
      return expression.open + inner.join(',') + CLOSING[expression.open] + keepNotation(expression.keep);
  }
}

function rollNotation({ times, expression, target, label }: Roll, withLabels: boolean): string {
  const comment = withLabels && label !== undefined ? ` # ${label}` : '';
  return (
    (times > 1 ? `${times}x` : '') +
    expressionNotation(expression, withLabels) +
    (target?.source ?? '') +
    comment
  );
}

/** Text that reads back as the same rolls. */
export const makeNotation = (rolls: readonly Roll[], withLabels = false): string =>
  rolls.map((roll) => rollNotation(roll, withLabels)).join('; ');
