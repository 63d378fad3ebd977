import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import cloud from 'd3-cloud';
import type { Drawing } from '../../core/picture.js';
import { seededRng } from '../../host/random.js';
import { COLOURS, font, makeCard } from '../../workers/canvas.js';
import type { Entry } from './ranking.js';

/** d3-cloud needs a width that is a multiple of 32. */
const AREA = { width: 960, height: 640 } as const;
const MARGIN = 32;
const LARGEST = 170;
/** The rarest word's size, as a share of the commonest's, at least. */
const SMALLEST = 0.17;
/** The share of the area that the words' boxes take at the first try. */
const FILL = 0.5;
const SHRINK = 0.9;
const LEGIBLE = 18;

interface Sized {
  readonly text: string;
  readonly size: number;
}

export interface Placed extends Sized {
  /** The middle of the word's baseline, from the middle of the picture. */
  readonly x: number;
  readonly y: number;
}

/** Sizes by the square root of the count, scaled to fill the area. No word is wider than it. */
function sized(pen: SKRSContext2D, entries: readonly Entry[]): Sized[] {
  const counts = entries.map(([, count]) => count);
  const [least, most] = [Math.sqrt(Math.min(...counts)), Math.sqrt(Math.max(...counts))];
  const floor = Math.max(SMALLEST, least / most / 1.5);
  pen.font = font(100);
  const words = entries.map(([text, count]) => ({
    text,
    weight: most === least ? 1 : floor + ((1 - floor) * (Math.sqrt(count) - least)) / (most - least),
    width: pen.measureText(text).width / 100,
  }));
  const boxes = words.reduce((sum, { weight, width }) => sum + weight ** 2 * width, 0);
  const widest = Math.max(...words.map(({ weight, width }) => weight * width));
  const scale = Math.min(LARGEST, Math.sqrt((FILL * AREA.width * AREA.height) / boxes));
  const room = 0.92 * AREA.width;
  // A long word shrinks the others too, up to a point, so that it does not look rarer than it is.
  const shared = Math.max(0.6 * scale, Math.min(scale, room / widest));
  return words.map(({ text, weight, width }) => ({
    text,
    size: Math.min(Math.max(weight * shared, LEGIBLE), room / width),
  }));
}

function place(words: readonly Sized[]): Placed[] {
  const rng = seededRng(1);
  const tags = words.map((word) => ({ ...word, x: 0, y: 0 }));
  let placed: Placed[] = [];
  cloud<Placed>()
    .canvas(() => createCanvas(1, 1) as never)
    .size([AREA.width, AREA.height])
    .words(tags)
    .font(font(1).replace(/^.*px /, ''))
    .fontWeight('bold')
    .fontSize(({ size }) => Math.max(1, size))
    .padding(({ size }) => 3 + size / 16)
    .rotate(0)
    // Every word starts near the middle, which keeps the cloud round and the commonest at its heart.
    .random(() => 0.4 + rng.int(0, 1999) / 10_000)
    .on('end', (done) => {
      placed = done;
    })
    .start();
  return placed;
}

/** d3-cloud silently drops a word that finds no room, so all are shrunk until each has its place. */
export function layOutCloud(pen: SKRSContext2D, entries: readonly Entry[]): Placed[] {
  const words = sized(pen, entries);
  for (let scale = 1; scale > 0.1; scale *= SHRINK) {
    const placed = place(words.map(({ text, size }) => ({ text, size: size * scale })));
    if (placed.length === words.length) return placed;
  }
  throw new RangeError(`No room for a cloud of ${words.length} words`);
}

export function paintCloud({ data }: Drawing<readonly Entry[]>): Uint8Array {
  const { canvas, pen } = makeCard(AREA.width + 2 * MARGIN, AREA.height + 2 * MARGIN);
  const words = layOutCloud(pen, data);
  pen.textAlign = 'center';
  const boxes = words.map(({ text, size, x, y }) => {
    pen.font = font(size);
    const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(text);
    return { left: x - width / 2, right: x + width / 2, top: y - above, bottom: y + below };
  });
  const [left, right] = [
    Math.min(...boxes.map((box) => box.left)),
    Math.max(...boxes.map((box) => box.right)),
  ];
  const [top, bottom] = [
    Math.min(...boxes.map((box) => box.top)),
    Math.max(...boxes.map((box) => box.bottom)),
  ];
  const zoom = Math.min(AREA.width / (right - left), AREA.height / (bottom - top), 2);
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.scale(zoom, zoom);
  pen.translate(-(left + right) / 2, -(top + bottom) / 2);
  for (const [rank, { text, size, x, y }] of words.entries()) {
    pen.font = font(size);
    pen.fillStyle = COLOURS.series[(rank + 2) % COLOURS.series.length] ?? COLOURS.ink;
    pen.fillText(text, x, y);
  }
  return canvas.toBuffer('image/png');
}
