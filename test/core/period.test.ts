import { expect, test } from 'vitest';
import { periodOf } from '../../src/core/period.js';

test.each([
  ['week', '2026-01-18T23:59:59.999Z', 'week 2026-01-12', '2026-01-19'],
  ['week', '2026-01-19T00:00:00Z', 'week 2026-01-19', '2026-01-26'],
  ['week', '2027-01-01T12:00:00Z', 'week 2026-12-28', '2027-01-04'],
  ['month', '2028-02-29T23:59:59Z', 'month 2028-02', '2028-03-01'],
  ['month', '2026-12-01T00:00:00Z', 'month 2026-12', '2027-01-01'],
])('the %s of %s is %s, until %s', (span, now, key, end) => {
  expect(periodOf(span, Date.parse(now))).toEqual({ key, endsAt: Date.parse(end) });
});
