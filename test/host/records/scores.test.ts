import fc from 'fast-check';
import { rate } from 'openskill';
import { expect, test } from 'vitest';
import { skillAfter } from '../../../src/host/records/scores.js';

const skill = fc.record({
  mu: fc.double({ min: -50, max: 100, noNaN: true }),
  sigma: fc.double({ min: 0.1, max: 20, noNaN: true }),
});

test.each([
  ['win', 1, [1, 2]],
  ['draw', 0.5, [1, 1]],
  ['loss', 0, [2, 1]],
])("a %s moves a skill as openskill's does", (_, score, rank) => {
  const agrees = fc.property(skill, skill, (own, other) => {
    const [[{ mu, sigma }]] = rate([[own], [other]], { rank });
    expect(skillAfter(own, other, score)).toEqual({
      mu: expect.closeTo(mu, 9),
      sigma: expect.closeTo(sigma, 9),
    });
  });
  fc.assert(agrees, { seed: 1 });
});
