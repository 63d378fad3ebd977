import { createRequire } from 'node:module';
import { loadImage } from '@napi-rs/canvas';
import fc from 'fast-check';
import { openSync } from 'fontkit';
import { expect, test } from 'vitest';
import { paintChart } from '../../../src/commands/wordfreq/screen/chart.js';
import { packCloud, paintCloud } from '../../../src/commands/wordfreq/screen/cloud.js';
import { canDraw } from '../../../src/commands/wordfreq/screen/glyphs.js';
import { COLOURS, makeCard } from '../../../src/kit/drawing.js';
import { distinct } from './support.js';

/** How many pixels have the top word's colour, and how many of the outer 16 on each side have any. */
async function inkOf(png) {
  const image = await loadImage(Buffer.from(png));
  const { width, height } = image;
  const { pen } = makeCard(width, height);
  pen.drawImage(image, 0, 0);
  const count = (colour, ...box) => {
    const wanted = Buffer.from(`${colour.slice(1)}ff`, 'hex').readUInt32LE();
    const pixels = new Uint32Array(pen.getImageData(...box).data.buffer);
    return pixels.reduce((sum, pixel) => sum + Number(pixel === wanted), 0);
  };
  const inked = (x, y, w, h) => w * h - count(COLOURS.card, x, y, w, h);
  return {
    gold: count(COLOURS.gold, 0, 0, width, height),
    border: inked(0, 0, width, height) - inked(16, 16, width - 32, height - 32),
  };
}

test.each([
  ['a 30-letter word is the commonest', [['w'.repeat(30), 900], ...distinct(7).map((word) => [word, 2])]],
  ['there is one word only', [['i', 1]]],
  ['all counts are equal', distinct(100).map((word) => [word, 1])],
  ['all words are long', distinct(100).map((word, at) => [word.padEnd(33, 'm'), 100 - at])],
])('when %s, the top word is drawn, and all are inside the frame', async (_, data) => {
  for (const png of [
    paintCloud({ data, captions: {} }),
    paintChart({ data: data.slice(0, 25), captions: {} }),
  ]) {
    const { gold, border } = await inkOf(png);
    expect(gold).toBeGreaterThan(500);
    expect(border).toBe(0);
  }
});

test('the same counts give the same cloud', () => {
  const drawing = { data: distinct(10).map((word, at) => [word, 10 - at]), captions: {} };
  expect(Buffer.from(paintCloud(drawing)).equals(paintCloud(drawing))).toBe(true);
});

test('the list of glyphs is that of the bundled font', () => {
  const font = openSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf'));
  const points = Array.from({ length: 0xd000 }, (_, point) => point);
  expect(
    points.filter((point) => canDraw(String.fromCharCode(point)) !== font.hasGlyphForCodePoint(point)),
  ).toEqual([]);
});

test('packing places every box, the first in the middle, and none on another', () => {
  const size = fc.record({
    width: fc.integer({ min: 1, max: 400 }),
    height: fc.integer({ min: 1, max: 80 }),
  });
  fc.assert(
    fc.property(fc.array(size, { minLength: 1 }), (sizes) => {
      const boxes = packCloud(sizes, 1.5);
      expect(boxes).toMatchObject(sizes);
      expect(boxes[0]).toMatchObject({ x: 0, y: 0 });
      for (const [at, a] of boxes.entries()) {
        const clear = (b) =>
          Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= (a.height + b.height) / 2;
        expect(boxes.slice(0, at).every(clear)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
