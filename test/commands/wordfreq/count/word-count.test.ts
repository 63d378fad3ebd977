import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logLikelihood } from '../../../../src/commands/wordfreq/count/frequencies.js';
import { repeatedPhrases } from '../../../../src/commands/wordfreq/count/phrases.js';
import { makeWordCount } from '../../../../src/commands/wordfreq/count/word-count.js';

async function count(text, options = {}) {
  const inputs = [{ kind: 'typed', name: '', bytes: Buffer.from(text) }];
  const order = { inputs, language: 'english', stopwords: '', minLength: 1, phrases: false, ...options };
  return (await makeWordCount(order)).value?.frequencies.replace(/ \d+$/gm, '').replaceAll('\n', '|') ?? '';
}

test.each([
  ['english', 'light-\r\n  house LIGHT-\nHOUSE light\u00ad\nhouse', 'lighthouse'],
  ['english', 'well-\nknown well-known', 'known|well'],
  ['english', 'pre-\nand anti-\nNazi 5-\nstar x -\ny', '5|and|anti|nazi|pre|star|x|y'],
  ['english', "l'orage Irmak", "irmak|l'orage"],
  ['french', "L’orage qu'il aujourd'hui quelqu'un don't", "aujourd'hui|don't|il|l'|orage|qu'|quelqu'un"],
  ['italian', "dell'acqua un'acqua l'acqua", "acqua|dell'|l'|un'"],
  ['turkish', 'IRMAK İSTANBUL I\u0307stanbul', 'istanbul|ırmak'],
])('in %s, the words of %j', async (language, text, words) => {
  expect(await count(text, { language })).toBe(words);
});

test('stopwords are spelt as the text is', async () => {
  expect(await count("l'orage d'été", { language: 'french', stopwords: "L'orage, d" })).toBe('été');
  expect(await count('ırmak su', { language: 'turkish', stopwords: 'IRMAK' })).toBe('su');
});

test.each([
  ['Mock Turtle', 'mock turtle'],
  ['_Mock_\r\n**Turtle**', 'mock turtle'],
  ['Mr. Darcy', 'mr darcy'],
  ['pi 3.14', 'pi 3.14'],
  ['a b c', 'a b|a b c|b c'],
  ['猫が', '猫 が'],
  ...[
    'a. b',
    'a!” b',
    'a?b',
    'end.Next',
    'a… b',
    'a, b',
    'a\r\n\r\nb',
    'a\tb',
    'a 😀 b',
    'a www.x.com b',
    '猫。犬',
  ].map((text) => [text, '']),
])('the phrases of %j', async (text, found) => {
  expect(await count(`${text}. ${text}`, { phrases: true })).toBe(found);
});

test('a phrase that occurs once is not kept, so the order of a text is not', async () => {
  expect(await count('my pin is my pin was', { phrases: true })).toBe('my pin');
});

test('phrases equal those of a plain count, for two texts at once', () => {
  const words = ['a', 'b', 'c'];
  const text = fc.array(fc.constantFrom(...words, '.'), { maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(text, text, (...texts) => {
      const counts = new Map();
      for (const [side, all] of texts.entries()) {
        for (const phrase of [2, 3].flatMap((n) =>
          all.map((_, at) => all.slice(at, at + n)).filter((it) => it.length === n),
        )) {
          const pair = counts.get(phrase.join(' ')) ?? [0, 0];
          pair[side]++;
          if (!phrase.includes('.')) counts.set(phrase.join(' '), pair);
        }
      }
      const expected = [...counts].filter(([, pair]) => Math.max(...pair) > 1).map((entry) => entry.flat());
      const found = repeatedPhrases(
        texts.map((all) => all.join(' ')),
        words,
      );
      expect([...found].sort()).toEqual(expected.sort());
    }),
    { seed: 1 },
  );
});

// The first by hand: 75 are expected in each, and 2 × (100 ln(100/75) + 50 ln(50/75)) = 16.99.
// All three agree with SciPy's power_divergence(lambda_=0).
test.each([
  [100, 50, 10_000, 10_000, 16.9899],
  [52, 57, 11_733, 75_000, 73.7375],
  [10, 0, 1000, 3000, 27.7259],
])('G² of %i and %i in texts of %i and %i words is %f', (a, b, sizeA, sizeB, score) => {
  expect(logLikelihood(['', a, b], [sizeA, sizeB])).toBeCloseTo(score, 3);
});
