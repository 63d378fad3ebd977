import { describe, expect, test } from 'vitest';
import { MOST_EXTRA_ROLLS, makeNotation } from '../../../src/commands/roll/notation.js';
import { parseNotation } from '../../../src/commands/roll/parse/index.js';
import { rollScreen } from '../../../src/commands/roll/screen.js';
import { throwDice } from '../../../src/commands/roll/throw.js';
import { markdown, render } from '../../support/render.js';
import { loaded } from './loaded.js';

const NAME = '_'.repeat(32);

const thrown = (text, rng) => throwDice(parseNotation(text).value, rng);
const shown = (text, rng, name = 'Ann') =>
  render(rollScreen(name, thrown(text, rng)), 'en').embeds[0].description;

const withoutReading = (text) => text.replace(/\n-# .*/g, '');

describe('a roll', () => {
  test.each([
    ['d20', [17], 17, ''],
    ['2d6+3', [4, 5], 12, '`2d6` 4, 5 = **9**\n`+3`'],
    ['d20+2d4-1', [11, 1, 4], 15, '`d20` 11\n`+2d4` 1, 4 = **5**\n`-1`'],
    ['4d6kh3', [3, 6, 3, 5], 14, '`4d6kh3` 3, 6, ~~3~~, 5 = **14**'],
    ['4d6k3', [1, 6, 3, 5], 14, '`4d6k3` ~~1~~, 6, 3, 5 = **14**'],
    ['4d6dl1', [1, 6, 3, 5], 14, '`4d6dl1` ~~1~~, 6, 3, 5 = **14**'],
    ['3d6dh', [1, 6, 3], 4, '`3d6dh` 1, ~~6~~, 3 = **4**'],
    ['2d20kl1', [18, 7], 7, '`2d20kl1` ~~18~~, 7 = **7**'],
    ['2d20kh', [9, 10], 10, '`2d20kh` ~~9~~, 10 = **10**'],
    ['3d6!', [6, 6, 2, 1, 5], 20, '`3d6!` 6💥6💥2, 1, 5 = **20**'],
    ['2d6!kh1', [5, 6, 1], 7, '`2d6!kh1` ~~5~~, 6💥1 = **7**'],
    ['1-2d4', [2, 3], -4, '`1`\n`-2d4` 2, 3 = **-5**'],
    ['-d4+4', [4], 0, '`-d4` 4\n`+4`'],
    ['(2d6+3)*2', [4, 5], 24, '`(2d6+3)*2` (\\[4, 5\\] + 3) × 2 = **24**'],
    ['2d6/2+1', [4, 5], 5, '`2d6/2` \\[4, 5\\] ÷ 2 = **4**\n`+1`'],
    ['(d4-4)/2', [1], -2, '`(d4-4)/2` (\\[1\\] − 4) ÷ 2 = **-2**'],
    ['-d4*0', [1], 0, '`-d4*0` −\\[1\\] × 0 = **0**'],
    ['d20+-1', [7], 6, '`d20` 7\n`+-1`'],
    ['4d6d1', [1, 6, 3, 5], 14, '`4d6d1` ~~1~~, 6, 3, 5 = **14**'],
    ['2d6r1', [1, 1, 4, 2], 6, '`2d6r1` ~~1~~↻~~1~~↻4, 2 = **6**'],
    ['2d6ro<3', [2, 1, 3], 4, '`2d6ro<3` ~~2~~↻1, 3 = **4**'],
    ['2d6r1kh1', [1, 2, 5], 5, '`2d6r1kh1` ~~1↻2~~, 5 = **5**'],
    ['2d6mi2', [1, 4], 6, '`2d6mi2` 1→2, 4 = **6**'],
    ['2d6max5', [6, 4], 9, '`2d6max5` 6→5, 4 = **9**'],
    ['3d10>=8', [8, 7, 10], '2 successes', '`3d10>=8` 8✓, 7, 10✓ = **2**'],
    ['2d6>4', [4, 5], '1 success', '`2d6>4` 4, 5✓ = **1**'],
    ['3d10t7f1', [7, 1, 9], '1 success', '`3d10t7f1` 7✓, 1✗, 9✓ = **1**'],
    ['d10!t8', [10, 10, 2], '2 successes', '`d10!t8` 10✓💥10✓💥2 = **2**'],
    ['d6!!t8', [6, 2], '1 success', '`d6!!t8` 6💥2✓ = **1**'],
    ['1d20+5>=15', [10], '15 · ✅ Success (15 or more)', '`1d20` 10\n`+5`'],
    ['d20>=15', [14], '14 · ❌ Failure (needs 15 or more)', ''],
    ['d20+d4>15', [12, 3], '15 · ❌ Failure (needs 16 or more)', '`d20` 12\n`+d4` 3'],
    ['3d6<=12', [4, 4, 4], '12 · ✅ Success (12 or less)', '`3d6` 4, 4, 4 = **12**'],
    ['(2d6)>=5', [2, 3], '5 · ✅ Success (5 or more)', '`(2d6)` (\\[2, 3\\]) = **5**'],
    ['4dF', [1, 0, -1, 1], 1, '`4dF` ⊞, ☐, ⊟, ⊞ = **1**'],
    ['2d6!>5', [5, 6, 1], 12, '`2d6!>5` 5, 6💥1 = **12**'],
    ['{d8,d6}kh1', [3, 5], 5, '`{d8,d6}kh1` {~~\\[3\\]~~, \\[5\\]} = **5**'],
  ])('of %s with %j comes to %s and shows every die', (text, faces, total, detail) => {
    expect(withoutReading(shown(text, loaded(...faces)))).toBe(
      `**Ann** rolled \`${text}\`\n# 🎲 ${total}\n${detail}`.trim(),
    );
  });

  test('of d% has 100 sides', () => {
    expect(thrown('d%', { int: (_min, max) => max }).rolls[0].results[0].value).toBe(100);
  });

  test.each(['2D6 + 3', ' 2d6+3 ', '2 d 6\u00a0+\t3'])('of %j is 2d6+3', (text) => {
    expect(parseNotation(text)).toEqual(parseNotation('2d6+3'));
  });

  test('takes the dashes that phones type for a minus', () => {
    expect(makeNotation(parseNotation('d20 − 1 – 2').value)).toBe('d20-1-2');
  });

  test('stops exploding at the limit, and says so', () => {
    const [{ dice, value }] = thrown('2d2!', loaded(2)).rolls[0].results;
    expect(dice.flatMap(({ faces }) => faces)).toHaveLength(2 + MOST_EXTRA_ROLLS);
    expect(value).toBe(404);
    expect(shown('d6r1', loaded(1))).toContain('limit of 200 explosions and rerolls');
    expect(shown('2d2!', loaded(2))).toContain('limit of 200 explosions');
    expect(shown('d2!', loaded(...Array(MOST_EXTRA_ROLLS).fill(2), 1))).not.toContain('limit');
  });

  test.each([
    ['100d1000', '100,000'],
    ['100d1000!kl1', '1,000'],
    [Array(25).fill('4d1000!').join('+'), '300,000'],
    [`51d1000!${'+d%!'.repeat(48)}`, '255,800'],
    [`100d1000!${'+1'.repeat(95)}`, '300,095'],
  ])('as large as %s, by a 32-character name, fits and keeps its total', (text, total) => {
    expect(shown(text, { int: (_min, max) => max }, NAME)).toContain(`# 🎲 ${total}\n`);
  });
});

describe('the reading of a text', () => {
  test.each([
    ['d20+4 stealth', 'd20+4 # stealth'],
    ['2d6 #Fire + 2', '2d6 # Fire + 2'],
    ['1d8 [slashing] + 1d6 [fire]', '1d8[slashing]+1d6[fire]'],
    ['d20 dex save', 'd20 # dex save'],
    ['d20 kick', 'd20 # kick'],
    ['d20 ranged vs DC 15', 'd20>=15 # ranged'],
    ['d20 e agora', 'd20 # e agora'],
    ['d20 disarm', 'd20 # disarm'],
    ['d20 # adv', 'd20 # adv'],
    ['adv', '2d20kh1'],
    ['adv+5 stealth', '2d20kh1+5 # stealth'],
    ['d4+d20+5 stealth ADV', 'd4+2d20kh1+5 # stealth'],
    ['d20 dis +1', '2d20kl1+1'],
    ['6 4d6kh3', '6x4d6kh3'],
    ['6 x 4d6 k3', '6x4d6k3'],
    ['6 d20', '6d20'],
    ['4d6 ! k h 3', '4d6!kh3'],
    ['d20+5 hit; 2d6+3 # fire;', 'd20+5 # hit; 2d6+3 # fire'],
    ['3W6', '3d6'],
    ['6d10 t7', '6d10t7'],
  ])('%s is %s', (text, notation) => {
    expect(makeNotation(parseNotation(text).value, true)).toBe(notation);
  });

  test.each([
    ['d20+4 stealth', 'rolled `d20+4` 🏷️ stealth'],
    ['d8 [cold] + 2 [*x*]', '`d8` 3 🏷️ cold\n`+2` 🏷️ \\*x\\*'],
    ['6d6>4', 'a die of 5 or more is a success'],
    ['2d6ro<3', 'reroll 2 or less once'],
    ['4d6 d1', 'keep the highest 3'],
    ['+d20', '`d20 adv`'],
    ['-d20+2', '`d20 dis`'],
    ['2x d6+1', '🎲 **4** · \\[3\\] + 1\n🎲 **4**'],
  ])('of %s shows in the reply', (text, part) => {
    expect(shown(text, loaded(3))).toContain(part);
  });

  test.each([
    ['d20+5', [20], 'Natural 20'],
    ['d20+d4', [1, 3], 'Natural 1'],
    ['adv', [1, 20], 'Natural 20'],
    ['dis', [20, 7], undefined],
    ['2d20', [20, 20], undefined],
    ['d20+5', [15], undefined],
    ['d100', [20], undefined],
  ])('%s with %j stands out as %s', (text, faces, natural) => {
    expect(/Natural \d+/.exec(shown(text, loaded(...faces)))?.[0]).toBe(natural);
  });

  test('gives way to the totals where the dice would not fit', () => {
    const text = Array.from({ length: 10 }, (_, it) => `10d999!>9ma${it + 1}t1`).join(';');
    const reply = shown(text, { int: (_min, max) => max }, NAME);
    expect([reply.match(/# 🎲/g).length, reply.includes('would not fit')]).toEqual([10, true]);
  });
});

describe('a refusal', () => {
  test.each([
    ['5000000d6', '1 to 100 dice'],
    ['0d6', '1 to 100 dice'],
    [`${'9'.repeat(150)}d6`, '1 to 100 dice'],
    ['60d6+41d4', '101 dice in all'],
    ['1d0', '1 to 1,000 sides'],
    ['d1001', '1 to 1,000 sides'],
    ['1d1!', '2 to 1,000 sides'],
    ['4d6kh5', '1 to 4 of its dice'],
    ['4d6kl0', '1 to 4 of its dice'],
    ['d6dl1', 'keep its 1 die'],
    ['d6+1000001', '0 to 1,000,000'],
    ['2+3', 'no dice'],
    ['21x d6', '1 to 20 rolls'],
    ['20x d6; d4', '1 to 20 rolls'],
    ['20x 6d6', '120 dice in all'],
    [`${'('.repeat(11)}d6${')'.repeat(11)}`, '10 deep'],
    ['d6r<7', 'for ever'],
    ['d6r<4!>3', 'for ever'],
    ['d6!>6', 'shows 1 to 6'],
    ['d6/(d2-1)', 'divide by zero'],
    ['d6*1000000*1000000', 'more than 1,000,000,000,000'],
    ['{4d6+3d8}k1', 'commas'],
    ['d6+'.repeat(70), 'up to 200 characters'],
  ])('of %s gives the limit', (text, limit) => {
    expect(markdown(parseNotation(text).reason)).toContain(limit);
  });

  test.each([
    ['3d8zz', '👉 `zz`'],
    ['1.5d6', '👉 `.5d6`'],
    ['d20+dex', '👉 `dex`'],
    ['2d6+', 'missing at the end'],
    ['4d6 keep some', '`4d6kh3`'],
    ['d20 reroll it', '`2d6r1`'],
    ['d20 attack 2', 'after `#`'],
  ])('of %s says %s', (text, part) => {
    expect(markdown(parseNotation(text).reason)).toContain(part);
  });
});
