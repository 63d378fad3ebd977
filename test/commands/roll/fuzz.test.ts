import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diceIn, makeNotation } from '../../../src/commands/roll/notation.js';
import { boundsOf } from '../../../src/commands/roll/parse/bounds.js';
import { parseNotation } from '../../../src/commands/roll/parse/index.js';
import { choiceScreen, rollScreen } from '../../../src/commands/roll/screen.js';
import { throwDice } from '../../../src/commands/roll/throw.js';
import { seededRng } from '../../../src/host/runtime/random.js';
import { markdown, render } from '../../support/render.js';

const SEEDED = { seed: 20, numRuns: 800 };

const pieces = (words) => fc.constantFrom(...words.split(' ').map((word) => word.replaceAll('_', ' ')));

const dice = pieces('d20 2d6 4dF 3W8 d% 40d1000 d1 6x4d6 3_2d10 adv (d4+1) {d8,2d6}');
const tails = pieces(
  '_ _ ! !! _! e _e ie3 k _k kh kl2 d1 dl r _r r1 ro<3 ir2 mi2 _max5 >4 <=2 _t3 f1 +1 -d4 *3 /2 /d4 +-2 _adv _dis [a] _fire #x ;d6 _half _crit _twice _no _dc_4 _best_2 _exploding _x2 _plus_2 _reroll_ones _(a)',
);
const noise = pieces('d w k r ( ) { } [ ] , ; # x 0 1 1000 + - * / ` . _ z \\ "');

const texts = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(dice, fc.string({ unit: tails, maxLength: 4 })).map((parts) => parts.join('')),
  },
  { weight: 2, arbitrary: fc.string({ unit: fc.oneof(dice, tails, noise), maxLength: 12 }) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
);

test('any text is refused, with any choices reading back the same, or reads back the same and rolls within the limits', () => {
  let rolled = 0;
  const property = fc.property(texts, (text) => {
    const parsed = parseNotation(text);
    if (!parsed.ok) {
      expect(markdown(parsed.reason).length).toBeLessThan(2000);
      const { reason, choices = [] } = parsed;
      for (const rolls of choices) expect(parseNotation(makeNotation(rolls, true)).value).toEqual(rolls);
      return render(choiceScreen(reason, choices, false), 'de').embeds.length === 1;
    }
    rolled++;
    expect(parseNotation(makeNotation(parsed.value, true))).toEqual(parsed);
    const rng = seededRng(1);
    let draws = 0;
    const thrown = throwDice(parsed.value, { int: (min, max) => ++draws && rng.int(min, max) });
    expect(draws).toBeLessThanOrEqual(300);
    for (const { expression, value } of thrown.rolls.flatMap(({ results }) => results)) {
      const { min, max } = boundsOf(expression);
      expect([Number.isSafeInteger(value), value >= min, value <= max]).toEqual([true, true, true]);
      expect(diceIn(expression)).not.toEqual([]);
    }
    return render(rollScreen('_'.repeat(32), thrown), 'de').embeds[0].description.includes('🎲');
  });
  fc.assert(property, SEEDED);
  expect(rolled).toBeGreaterThan(200);
});

test('any sum of dice comes to the total of the faces kept', () => {
  const upTo = (max) => fc.integer({ min: 1, max });
  const term = fc.tuple(fc.constantFrom(1, -1), upTo(10), fc.nat(10), upTo(1000), fc.constantFrom('h', 'l'));
  const property = fc.property(fc.array(term, { minLength: 1, maxLength: 5 }), fc.nat(), (terms, seed) => {
    const text = terms.map(
      ([sign, kept, spare, sides, end]) => `${sign < 0 ? '-' : '+'}${kept + spare}d${sides}k${end}${kept}`,
    );
    const rng = seededRng(seed);
    const values = terms.flatMap(([sign, kept, spare, sides, end]) => {
      const faces = Array.from({ length: kept + spare }, () => rng.int(1, sides)).sort((a, b) => a - b);
      return (end === 'l' ? faces.slice(0, kept) : faces.slice(spare)).map((face) => sign * face);
    });
    const { rolls } = throwDice(parseNotation(text.join(' ')).value, seededRng(seed));
    expect(rolls[0].results[0].value).toBe(values.reduce((sum, value) => sum + value));
  });
  fc.assert(property, { ...SEEDED, numRuns: 200 });
});
