import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRng } from '../../../src/core/rng.js';
import { secureRng, seededRng } from '../../../src/host/runtime/random.js';

const python = JSON.parse(
  readFileSync(new URL('../../fixtures/python-random.json', import.meta.url), 'utf8'),
);

const draw = (rng, sides, times) => Array.from({ length: times }, () => rng.int(1, sides));

function countsOf(faces, sides) {
  const counts = Array(sides).fill(0);
  for (const face of faces) counts[face - 1]++;
  return counts;
}

/** Pearson's χ² against equal counts, as standard deviations from what chance gives (Wilson–Hilferty). */
function skew(counts) {
  const expected = counts.reduce((sum, count) => sum + count) / counts.length;
  const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const variance = 2 / (9 * (counts.length - 1));
  return (Math.cbrt(chiSquared / (counts.length - 1)) - 1 + variance) / Math.sqrt(variance);
}

describe('a seeded generator', () => {
  test.each(python.seeds)('gives what CPython gives for seed $seed', ({ seed, randint_1_3, randint_1_6 }) => {
    expect(draw(seededRng(seed), 3, 30)).toEqual(randint_1_3);
    expect(draw(seededRng(seed), 6, 30)).toEqual(randint_1_6);
  });

  test('carries on from a saved position, past the twister’s first 624 words', () => {
    const before = seededRng(42);
    draw(before, 6, 1000);
    expect(draw(seededRng(42, before.wordsUsed()), 6, 10)).toEqual(
      python.seed_42_randint_1_6_draws_1001_to_1010,
    );
  });

  test.each(python.seeds)('may be saved after every die of seed $seed', ({ seed, randint_1_6 }) => {
    let drawn = 0;
    const faces = randint_1_6.map(() => {
      const rng = seededRng(seed, drawn);
      const face = rng.int(1, 6);
      drawn = rng.wordsUsed();
      return face;
    });
    expect(faces).toEqual(randint_1_6);
  });
});

describe('from bits to faces', () => {
  test('every die up to 1,000 sides gets each face equally often from all 1,024 patterns of the top bits', () => {
    const biased = [];
    for (let sides = 1; sides <= 1000; sides++) {
      let word = 0;
      // The patterns count down, so the last one is 0, which every die accepts.
      const rng = makeRng(() => (1023 - word++) * 2 ** 22);
      const faces = [];
      while (word < 1024) faces.push(rng.int(1, sides));
      if (new Set(countsOf(faces, sides)).size !== 1) biased.push(sides);
    }
    expect(biased).toEqual([]);
  });

  test.each([2, 3, 6, 20, 100, 1000])('100,000 seeded rolls of a d%i pass a χ² test', (sides) => {
    expect(skew(countsOf(draw(seededRng(sides), sides, 100_000), sides))).toBeLessThan(3);
  });

  test('the same test fails the remainder of a random byte', () => {
    const faces = draw(seededRng(1), 256, 100_000).map((byte) => (byte % 100) + 1);
    expect(skew(countsOf(faces, 100))).toBeGreaterThan(3);
  });

  test('one die says nothing about the next', () => {
    const rng = seededRng(6);
    const pairs = Array.from({ length: 50_000 }, () => 6 * (rng.int(1, 6) - 1) + rng.int(1, 6));
    expect(skew(countsOf(pairs, 36))).toBeLessThan(3);
  });

  test('the generator used in play reaches every face and no other', () => {
    expect([...new Set(draw(secureRng, 6, 1000))].sort()).toEqual([1, 2, 3, 4, 5, 6]);
  });
});
