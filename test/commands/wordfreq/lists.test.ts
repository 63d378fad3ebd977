import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commonWords, LISTS } from '../../../src/commands/wordfreq/count/common.js';
import { countWords } from '../../../src/commands/wordfreq/count/count.js';
import { topEntries } from '../../../src/commands/wordfreq/count/frequencies.js';
import { fold } from '../../../src/commands/wordfreq/count/words.js';
import { makeCsv } from '../../../src/commands/wordfreq/screen/csv.js';
import { phrases } from '../../../src/core/phrases.js';
import { plain } from '../../support/render.js';

test.each(LISTS)('the %s list is named, and spelt as words are counted', (list) => {
  const words = [...commonWords(list)];
  expect(words.length).toBeGreaterThan(80);
  expect(words.map(fold)).toEqual(words);
  expect(plain(phrases('wordfreq')(`language.${list}`)).toLowerCase()).toBe(list);
});

test.each([
  ['english', 'She is not on my computer, and I don’t', 'computer'],
  ['spanish', 'Yo no estoy en esta casa', 'casa'],
  ['french', 'C’est qu’il n’a pas de chat', 'chat'],
  ['german', 'Sie hat nicht die Zeit', 'zeit'],
  ['portuguese', 'Ela não é uma gata', 'gata'],
  ['russian', 'Это ещё не её кот', 'кот'],
  ['greek', 'Αυτός είναι ο σκύλος της', 'σκύλος'],
  ['chinese', '这是我们的朋友', '朋友'],
  ['japanese', 'これは猫です', '猫'],
])('%s: %s leaves %s', (list, text, left) => {
  expect([...countWords(text)].map(([word]) => word).filter((word) => !commonWords(list).has(word))).toEqual([
    left,
  ]);
});

test('picking the top entries equals sorting them all', () => {
  const entry = fc.tuple(fc.stringMatching(/^[aeéz1]{1,4}$/), fc.integer({ min: 1, max: 3 }));
  const entries = fc.uniqueArray(entry, { selector: ([word]) => word, maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(entries, fc.integer({ min: 1, max: 10 }), (all, most) => {
      const sorted = all.toSorted((a, b) => b[1] - a[1] || a[0].localeCompare(b[0], 'en'));
      expect(topEntries(all, most)).toEqual(sorted.slice(0, most));
    }),
    { seed: 1 },
  );
});

test.each([
  ['größe', 'größe'],
  ['3.14', '3.14'],
  ['42', '42'],
  ['march', 'march'],
  ['1;2', '"1;2"'],
  ['א"ב', '"א""ב"'],
  ...['007', '1e5', '1.50', '1,000', '1.2.3', '123456789012', 'sept2', '9am'].map((word) => [
    word,
    `"=""${word}"""`,
  ]),
])('the CSV has a BOM, and writes %s so that Excel shows it', (word, cell) => {
  expect(Buffer.from(makeCsv([[word, 1000]])).toString()).toBe(`\ufeffword,count\r\n${cell},1000\r\n`);
});

test('no text puts a formula of its own in the CSV', () => {
  const parts = fc.constantFrom(...'=+-@"(),;!|& \t\r0e1_', 'SUM', 'A1', 'mar');
  fc.assert(
    fc.property(fc.array(parts, { maxLength: 20 }), (text) => {
      const [, ...rows] = parse(Buffer.from(makeCsv([...countWords(text.join(''))])), { bom: true });
      for (const [cell] of rows) expect(cell).toMatch(/^[\p{L}\d]|^="[a-z\d.,]+"$/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('ties are in the order of localeCompare, whatever their letters and length', () => {
  const terms = fc.uniqueArray(
    fc.string({ unit: fc.constantFrom(..."aaaabbzé'1 я"), minLength: 1, maxLength: 10 }),
    { maxLength: 80, size: 'max' },
  );
  fc.assert(
    fc.property(terms, (all) => {
      const sorted = topEntries(
        all.map((term) => [term, 1]),
        100,
      ).map(([term]) => term);
      expect(sorted).toEqual(all.toSorted((a, b) => a.localeCompare(b, 'en')));
    }),
    { seed: 1, numRuns: 50 },
  );
});
