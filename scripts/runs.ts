// Draws the GIFs of /ttt: for each line, a runner who crosses it and leaves a line behind. Every square holds both
// marks, in colours of its own, as src/games/ttt/picture.ts explains.
// Usage: npx tsx scripts/runs.ts
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { coloursOf, placeOf, runPath, STEPS } from '../src/games/ttt/picture.js';
import { EMPTY, LINES, type Line, SQUARES } from '../src/games/ttt/position.js';
import { COLOURS, makeCard } from '../src/kit/drawing.js';

type Palette = number[][];

/** The part of gifenc that is used here. It ships no types, and its two builds differ in their default export. */
interface Gifenc {
  quantize(rgba: Uint8ClampedArray, colours: number): Palette;
  applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  GIFEncoder(): {
    writeFrame(indexed: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytesView(): Uint8Array;
  };
}

const gifenc: Gifenc = createRequire(import.meta.url)('gifenc');

type Point = readonly [x: number, y: number];

const SQUARE = 92;
const MARGIN = 48;
const SIZE = 3 * SQUARE + 2 * MARGIN;
const ARM = 22;
const STRIDES = 22;
/** How far the line runs past the middles of its end squares, as a share of the distance between them. */
const OVERRUN = 0.19;

const middleOf = (square: number): Point => [
  MARGIN + ((square % 3) + 0.5) * SQUARE,
  MARGIN + (Math.floor(square / 3) + 0.5) * SQUARE,
];

function stroke(
  pen: SKRSContext2D,
  colour: string,
  width: number,
  paths: readonly (readonly Point[])[],
): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  for (const path of paths) {
    for (const [index, [x, y]] of path.entries()) pen[index === 0 ? 'moveTo' : 'lineTo'](x, y);
  }
  pen.stroke();
}

function paintPanels(pen: SKRSContext2D): void {
  pen.fillStyle = COLOURS.panel;
  pen.beginPath();
  for (const [x, y] of SQUARES.map(middleOf))
    pen.roundRect(x - SQUARE / 2 + 4, y - SQUARE / 2 + 4, SQUARE - 8, SQUARE - 8, 14);
  pen.fill();
}

function paintCrosses(pen: SKRSContext2D): void {
  const diagonals = ([x, y]: Point): Point[][] =>
    [1, -1].map((slope) => [-ARM, ARM].map((offset) => [x + offset, y + slope * offset]));
  stroke(pen, COLOURS.ink, 17, SQUARES.map(middleOf).flatMap(diagonals));
}

function paintRings(pen: SKRSContext2D): void {
  pen.lineWidth = 14;
  for (const [x, y] of SQUARES.map(middleOf)) {
    pen.beginPath();
    pen.arc(x, y, ARM + 3, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** Two bones from `joint`, each at an angle from straight down, forwards being positive. */
function limb(joint: Point, upper: number, lower: number, bone: number): Point[] {
  const onward = ([x, y]: Point, angle: number): Point => [
    x + bone * Math.sin(angle),
    y + bone * Math.cos(angle),
  ];
  const bend = onward(joint, upper);
  return [joint, bend, onward(bend, lower)];
}

interface Pose {
  readonly head: Point;
  readonly bones: readonly (readonly Point[])[];
}

function running(phase: number): Pose {
  const hip: Point = [0, -20 - 2 * Math.abs(Math.sin(phase))];
  const shoulder: Point = [5, hip[1] - 14];
  const side = (swing: number): Point[][] => [
    limb(hip, swing + 0.25, swing - 0.75, 11),
    limb(shoulder, -swing * 1.2, 1.5 - swing * 1.2, 8),
  ];
  const swing = 0.9 * Math.sin(phase);
  return { head: [9, shoulder[1] - 8], bones: [[hip, shoulder], ...side(swing), ...side(-swing)] };
}

function cheering(): Pose {
  const hip: Point = [0, -21];
  const shoulder: Point = [0, -34];
  const side = (way: number): Point[][] => [
    limb(hip, 0.4 * way, 0.15 * way, 11),
    limb(shoulder, 1.9 * way, 2.7 * way, 10),
  ];
  return { head: [0, -44], bones: [[hip, shoulder], ...side(1), ...side(-1)] };
}

/** Paints a runner whose feet are at the origin, outlined so as to stand out on any mark. */
function paintRunner(pen: SKRSContext2D, { head, bones }: Pose): void {
  for (const [colour, extra] of [
    [COLOURS.card, 4],
    [COLOURS.ink, 0],
  ] as const) {
    stroke(pen, colour, 4.5 + extra, bones);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(head[0], head[1], 6 + extra / 2, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** Where the runner's feet are after a number of strides. */
function footOf(line: Line, stride: number): Point {
  const [[fromX, fromY], [toX, toY]] = [middleOf(line[0]), middleOf(line[2])];
  const share = (stride / STRIDES) * (1 + 2 * OVERRUN) - OVERRUN;
  return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
}

function paintRun(pen: SKRSContext2D, line: Line, stride: number): void {
  const [start, foot] = [footOf(line, 0), footOf(line, stride)];
  pen.save();
  // Thinner than an X's arm, which a diagonal line runs along and would otherwise hide.
  stroke(pen, COLOURS.card, 8, [[start, foot]]);
  stroke(pen, COLOURS.gold, 6, [[start, foot]]);
  pen.translate(foot[0], foot[1] - 3);
  if (footOf(line, STRIDES)[0] < start[0]) pen.scale(-1, 1);
  paintRunner(pen, stride === STRIDES ? cheering() : running(stride * 0.9 + 0.9));
  pen.restore();
}

/** The RGBA pixels of what `paint` draws, on the card or on nothing. */
function pixelsOf(paint: (pen: SKRSContext2D) => void, on: 'card' | 'nothing'): Uint8ClampedArray {
  const { pen } = makeCard(SIZE, SIZE);
  if (on === 'nothing') pen.clearRect(0, 0, SIZE, SIZE);
  paint(pen);
  return pen.getImageData(0, 0, SIZE, SIZE).data;
}

const alphaOf = (rgba: Uint8ClampedArray, pixel: number): number => (rgba[4 * pixel + 3] ?? 0) / 255;

/** The palette has the marks' colours, then those of everything else, and last a place for no colour. */
const SHARED_FROM = placeOf(SQUARES.length, 0, 0);
const UNCHANGED = 255;

const sample = pixelsOf((pen) => {
  paintPanels(pen);
  paintRun(pen, [6, 7, 8], STRIDES);
}, 'card');
const shared = gifenc.quantize(sample, UNCHANGED - SHARED_FROM);
const inShared = (rgba: Uint8ClampedArray): Uint8Array =>
  gifenc.applyPalette(rgba, shared).map((place) => SHARED_FROM + place);

function paintBoard(): Uint8Array {
  const marks = [paintCrosses, paintRings].map((paint) => pixelsOf(paint, 'nothing'));
  const panels = pixelsOf(paintPanels, 'nothing');
  const along = (at: number): number => Math.floor((at - MARGIN) / SQUARE);
  return inShared(pixelsOf(paintPanels, 'card')).map((place, pixel) => {
    const [x = 0, o = 0] = marks.map((mark) => Math.round(alphaOf(mark, pixel) * (STEPS - 1)));
    // All of a panel is in its square's colours, or the marks that do not show would leave a trace.
    return alphaOf(panels, pixel) < 1
      ? place
      : placeOf(3 * along(Math.floor(pixel / SIZE)) + along(pixel % SIZE), x, o);
  });
}

function paintFrames(board: Uint8Array, line: Line): Uint8Array[] {
  return Array.from({ length: STRIDES + 1 }, (_, stride) => {
    const run = pixelsOf((pen) => paintRun(pen, line, stride), 'nothing');
    return inShared(run).map((place, pixel) => (alphaOf(run, pixel) < 0.5 ? (board[pixel] ?? 0) : place));
  });
}

const PLAY_ONCE = -1;
const LEAVE_IN_PLACE = 1;
/** Where a frame's position is, past its 8 bytes of timing and a separator. */
const POSITION_AT = 9;

/** An animation that plays once and rests on its last frame. A later frame holds only what it changes. */
function encode(frames: readonly Uint8Array[], palette: Palette): Uint8Array {
  const gif = gifenc.GIFEncoder();
  const options = { dispose: LEAVE_IN_PLACE, repeat: PLAY_ONCE };
  for (const [index, frame] of frames.entries()) {
    const before = frames[index - 1];
    if (!before) {
      gif.writeFrame(frame, SIZE, SIZE, { ...options, palette, delay: 400 });
      continue;
    }
    const changed = [...frame.keys()].filter((pixel) => frame[pixel] !== before[pixel]);
    const [columns, rows] = [
      changed.map((pixel) => pixel % SIZE),
      changed.map((pixel) => Math.floor(pixel / SIZE)),
    ];
    const [x, y] = [Math.min(...columns), Math.min(...rows)];
    const [width, height] = [Math.max(...columns) - x + 1, Math.max(...rows) - y + 1];
    const patch = new Uint8Array(width * height).fill(UNCHANGED);
    for (const pixel of changed)
      patch[(Math.floor(pixel / SIZE) - y) * width + (pixel % SIZE) - x] = frame[pixel] ?? 0;
    const start = gif.bytesView().length;
    gif.writeFrame(patch, width, height, {
      ...options,
      delay: 70,
      transparent: true,
      transparentIndex: UNCHANGED,
    });
    // gifenc puts every frame at the top left.
    gif.bytesView().set([x & 255, x >> 8, y & 255, y >> 8], start + POSITION_AT);
  }
  gif.finish();
  return gif.bytesView();
}

const board = paintBoard();
for (const line of LINES) {
  const empty = coloursOf(EMPTY.repeat(SQUARES.length), line);
  const marks = Array.from({ length: SHARED_FROM }, (_, place) => empty.slice(3 * place, 3 * place + 3));
  writeFileSync(runPath(line), encode(paintFrames(board, line), [...marks, ...shared]));
}
