import { expect, test } from 'vitest';
import { parseDuration } from '../../src/core/time.js';

test.each([
  ['90s', 90],
  [' 5 Minutes ', 300],
  ['1h 30m', 5400],
  ['1h30', 5400],
  ['1,5 Std.', 5400],
  ['1 hour and 15 mins', 4500],
  ['2 minutos, 30 segundos', 150],
  ['1 day', 86_400],
])('%j is %i seconds', (typed, seconds) => expect(parseDuration(typed)).toBe(seconds));

test.each(['', '90', '1:30', '-5m', '5 months', '500ms', '5m soon', 'about 5m', '1m30'])(
  '%j is refused whole',
  (typed) => expect(parseDuration(typed)).toBeUndefined(),
);
