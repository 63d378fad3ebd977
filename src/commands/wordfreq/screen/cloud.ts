import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../../core/picture.js';
import { COLOURS, font, makeCard } from '../../../kit/drawing.js';
import type { Entry } from '../count/frequencies.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `x` and `y` are its middle. */
export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 4;

const overlap = (a: Box, b: Box): boolean =>
  2 * Math.abs(a.y - b.y) < a.height + b.height && 2 * Math.abs(a.x - b.x) < a.width + b.width;

/** The spots lie as a sunflower's seeds do, from the middle outwards, and never run out. */
function freeSpot({ width, height }: Size, taken: readonly Box[], aspect: number): Box {
  for (let spot = 0; ; spot++) {
    const radius = SPACING * Math.sqrt(spot);
    const angle = spot * GOLDEN_ANGLE;
    const box = { x: aspect * radius * Math.cos(angle), y: radius * Math.sin(angle), width, height };
    if (!taken.some((other) => overlap(box, other))) return box;
  }
}

/** Places each item, in order, as near as it fits to the middle of an oval `aspect` times as wide as high. */
export function packCloud<Item extends Size>(items: readonly Item[], aspect: number): (Item & Box)[] {
  const taken: Box[] = [];
  return items.map((item) => {
    const box = freeSpot(item, taken, aspect);
    taken.push(box);
    return { ...item, ...box };
  });
}

export function boundsOf(boxes: readonly Box[]): Box {
  const xs = boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]);
  const ys = boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

const AREA = { width: 960, height: 640 } as const;
const MARGIN = 32;
const LARGEST = 170;
/** The rarest word's size, as a share of the commonest's, at least. */
const SMALLEST = 0.17;
/** The share of the area that the words' boxes aim to take. */
const FILL = 0.5;
const LEGIBLE = 18;

interface Sized {
  readonly text: string;
  readonly size: number;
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

/** Every word is drawn: the cloud takes the room that it needs, and is then scaled to the frame. */
export function paintCloud({ data }: Drawing<readonly Entry[]>): Uint8Array {
  const { canvas, pen } = makeCard(AREA.width + 2 * MARGIN, AREA.height + 2 * MARGIN);
  const boxes = sized(pen, data).map(({ text, size }) => {
    pen.font = font(size);
    const { width, actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = pen.measureText(text);
    const gap = 4 + size / 10;
    return { text, size, width: width + 2 * gap, height: above + below + gap, baseline: (above - below) / 2 };
  });
  const words = packCloud(boxes, AREA.width / AREA.height);
  pen.textAlign = 'center';
  const bounds = boundsOf(words);
  const zoom = Math.min(AREA.width / bounds.width, AREA.height / bounds.height, 2);
  pen.translate(canvas.width / 2, canvas.height / 2);
  pen.scale(zoom, zoom);
  pen.translate(-bounds.x, -bounds.y);
  for (const [rank, { text, size, baseline, x, y }] of words.entries()) {
    pen.font = font(size);
    pen.fillStyle = COLOURS.series[(rank + 2) % COLOURS.series.length] ?? COLOURS.ink;
    pen.fillText(text, x, y + baseline);
  }
  return canvas.toBuffer('image/png');
}
