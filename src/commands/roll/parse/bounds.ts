import { childrenOf, type Expression, MOST_EXTRA_ROLLS, type Operator, type Range } from '../notation.js';

export const APPLY: Readonly<Record<Operator, (left: number, right: number) => number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => Math.floor(left / right),
};

const spanOf = (values: readonly number[]): Range => ({ min: Math.min(...values), max: Math.max(...values) });

const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

export const boundsAfter = (operator: Operator, left: Range, right: Range): Range =>
  spanOf(
    [left.min, left.max].flatMap((end) => [APPLY[operator](end, right.min), APPLY[operator](end, right.max)]),
  );

/** Bounds that every result lies within, so that no throw can divide by zero or lose digits. */
export function boundsOf(expression: Expression): Range {
  const inner = childrenOf(expression).map(boundsOf);
  const [first = { min: 0, max: 0 }, second = first] = inner;
  switch (expression.kind) {
    case 'number':
      return spanOf([expression.value]);
    case 'labelled':
      return first;
    case 'signed':
      return expression.sign === '-' ? spanOf([-first.min, -first.max]) : first;
    case 'operation':
      return boundsAfter(expression.operator, first, second);
    case 'group': {
      const kept = expression.keep?.count ?? inner.length;
      const lows = inner.map(({ min }) => min).sort((a, b) => a - b);
      const highs = inner.map(({ max }) => max).sort((a, b) => b - a);
      return { min: sumOf(lows.slice(0, kept)), max: sumOf(highs.slice(0, kept)) };
    }
    case 'dice': {
      const { count, keep, faces, explode, success, failure } = expression;
      const { min, max } = success ? { min: failure ? -1 : 0, max: 1 } : faces;
      const fewest = keep?.count ?? count;
      const most = fewest + (explode ? MOST_EXTRA_ROLLS : 0);
      return spanOf([min * fewest, min * most, max * most]);
    }
  }
}
