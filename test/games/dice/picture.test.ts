import { createRequire } from 'node:module';
import { openSync } from 'fontkit';
import { expect, test } from 'vitest';
import { paintRace } from '../../../src/games/dice/screen/picture.js';
import { drawableName } from '../../../src/kit/drawing.js';

test.each([
  ['Zoë Ångström', 'Zoë Ångström'],
  ['Наташа', 'Наташа'],
  ['Nguyễn', 'Nguyễn'],
  ['🔥 Ann 👩🏽‍🚀', 'Ann'],
  ['𝓑𝓸𝓫', 'Bob'],
  ['太郎', undefined],
  ['Ann 太郎', undefined],
  ['🎲🎲', undefined],
])('the chart writes %s as %s', (name, label) => {
  expect(drawableName(name)).toBe(label);
});

test('the font has a glyph for every character that a name may keep', () => {
  const face = openSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'));
  const kept = Array.from(
    { length: 0x3000 },
    (_, point) => drawableName(String.fromCodePoint(point)) ?? '',
  ).join('');
  expect(kept.length).toBeGreaterThan(900);
  expect([...kept].filter((character) => !face.hasGlyphForCodePoint(character.codePointAt(0)))).toEqual([]);
});

test('a name that the font cannot draw gives way to the seat', () => {
  const chart = (name0) =>
    Buffer.from(
      paintRace({
        data: { goal: 10, lines: [{ seat: 0, points: [11], place: 1 }] },
        captions: { name0, seat0: 'Player 1' },
      }),
    );
  expect(chart('太郎').equals(chart('Player 1'))).toBe(true);
  expect(chart('Ann').equals(chart('Player 1'))).toBe(false);
});
