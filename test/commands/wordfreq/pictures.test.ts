import { createRequire } from 'node:module';
import { loadImage } from '@napi-rs/canvas';
import { openSync } from 'fontkit';
import { expect, test } from 'vitest';
import { paintChart } from '../../../src/commands/wordfreq/chart.js';
import { layOutCloud, paintCloud } from '../../../src/commands/wordfreq/cloud.js';
import { canDraw } from '../../../src/commands/wordfreq/glyphs.js';
import { makeCard } from '../../../src/workers/canvas.js';
import { distinct } from './support.js';

/** How many pixels differ from the background: in all, and in the outer 16 on each side. */
async function inkOf(png) {
  const image = await loadImage(Buffer.from(png));
  const { width, height } = image;
  const { pen } = makeCard(width, height);
  pen.drawImage(image, 0, 0);
  const ink = (...box) =>
    new Uint32Array(pen.getImageData(...box).data.buffer).filter((pixel) => pixel !== background).length;
  const [background] = new Uint32Array(makeCard(1, 1).pen.getImageData(0, 0, 1, 1).data.buffer);
  const all = ink(0, 0, width, height);
  return { all, border: all - ink(16, 16, width - 32, height - 32) };
}

test.each([
  ['a 30-letter word is the commonest', [['w'.repeat(30), 900], ...distinct(20).map((word) => [word, 2])]],
  ['there is one word only', [['i', 1]]],
  ['all counts are equal', distinct(100).map((word) => [word, 1])],
  ['all words are long', distinct(100).map((word, at) => [word.padEnd(33, 'm'), 100 - at])],
])('when %s, every word is drawn, inside the frame', async (_, data) => {
  const placed = layOutCloud(makeCard(1, 1).pen, data);
  expect(placed.map(({ text }) => text).sort()).toEqual(data.map(([word]) => word).sort());
  expect(placed[0].text).toBe(data[0][0]);
  for (const png of [
    paintCloud({ data, captions: {} }),
    paintChart({ data: data.slice(0, 25), captions: {} }),
  ]) {
    const { all, border } = await inkOf(png);
    expect(all).toBeGreaterThan(1000);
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
