import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../core/picture.js';
import {
  type Box,
  CLEAR,
  COLOURS,
  encodeGif,
  encodePatch,
  type Frame,
  inPalette,
  makeCard,
  type Palette,
  paletteOf,
} from '../../kit/drawing.js';
import type { Line } from './position.js';

export interface Win {
  readonly cells: string;
  readonly line: Line;
}

type Point = readonly [x: number, y: number];

const SQUARE = 92;
const MARGIN = 48;
const SIZE = 3 * SQUARE + 2 * MARGIN;
const STRIDES = 22;
/** How far the line runs past the middles of its end squares, as a share of the distance between them. */
const OVERRUN = 0.19;
/** How far the runner extends from the feet. */
const REACH = { side: 28, up: 60, down: 8 };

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

function paintSquare(pen: SKRSContext2D, [x, y]: Point, mark: string, wins: boolean): void {
  const arm = 22;
  pen.fillStyle = COLOURS.panel;
  pen.beginPath();
  pen.roundRect(x - SQUARE / 2 + 4, y - SQUARE / 2 + 4, SQUARE - 8, SQUARE - 8, 14);
  pen.fill();
  pen.globalAlpha = wins ? 1 : 0.45;
  if (mark === 'X') {
    const diagonal = (slope: number): Point[] =>
      [-arm, arm].map((offset) => [x + offset, y + slope * offset]);
    stroke(pen, COLOURS.series[1], 17, [diagonal(1), diagonal(-1)]);
  } else if (mark === 'O') {
    Object.assign(pen, { strokeStyle: COLOURS.series[0], lineWidth: 14 });
    pen.beginPath();
    pen.arc(x, y, arm + 3, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.globalAlpha = 1;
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

/** All that a stride can change: the runner's old place and new. Painting only this makes a frame cheap. */
function changedBy(line: Line, stride: number): Box {
  const [[oldX, oldY], [newX, newY]] = [footOf(line, stride - 1), footOf(line, stride)];
  const x = Math.max(0, Math.floor(Math.min(oldX, newX) - REACH.side));
  const y = Math.max(0, Math.floor(Math.min(oldY, newY) - REACH.up));
  const right = Math.min(SIZE, Math.ceil(Math.max(oldX, newX) + REACH.side));
  const bottom = Math.min(SIZE, Math.ceil(Math.max(oldY, newY) + REACH.down));
  return { x, y, width: right - x, height: bottom - y };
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

// Each kind of square and each line's run is painted once, and each stride is encoded once for the squares that it
// passes over. A GIF is put together from those.

/** A mark, with a `!` if it is on the winning line. */
const KINDS = ['X!', 'O!', 'X', 'O', '.'];

interface Parts {
  readonly palette: Palette;
  /** The place of the card's own colour. */
  readonly card: number;
  readonly squares: ReadonlyMap<string, Uint8Array>;
}

function paintParts(): Parts {
  const { pen } = makeCard(SIZE, SIZE);
  const squares = KINDS.map((kind, square) => {
    const [x, y] = middleOf(square);
    paintSquare(pen, [x, y], kind.charAt(0), kind.endsWith('!'));
    return pen.getImageData(x - SQUARE / 2, y - SQUARE / 2, SQUARE, SQUARE).data;
  });
  paintRun(pen, [6, 7, 8], STRIDES);
  const palette = paletteOf(pen.getImageData(0, 0, SIZE, SIZE).data);
  const places = inPalette(squares, palette);
  return {
    palette,
    card: places[0]?.[0] ?? 0,
    squares: new Map(places.map((pixels, at) => [KINDS[at] ?? '', pixels])),
  };
}

/** The line and the runner at each stride, on nothing. */
function paintStrides(line: Line, palette: Palette): Frame[] {
  const { pen } = makeCard(SIZE, SIZE);
  const boxes = Array.from({ length: STRIDES + 1 }, (_, stride) => changedBy(line, stride));
  const painted = boxes.map(({ x, y, width, height }, stride) => {
    pen.clearRect(0, 0, SIZE, SIZE);
    paintRun(pen, line, stride);
    return pen.getImageData(x, y, width, height).data;
  });
  const places = inPalette(painted, palette);
  return boxes.map((box, stride) => ({ ...box, pixels: places[stride] ?? new Uint8Array(), ms: 70 }));
}

let parts: Parts | undefined;
const runs = new Map<string, readonly Frame[]>();
/** A few thousand at most, of under a kilobyte each. */
const patches = new Map<string, Uint8Array>();

function lay(board: Uint8Array, { x, y, width, height, pixels }: Omit<Frame, 'ms'>): void {
  for (let row = 0; row < height; row++)
    board.set(pixels.subarray(row * width, (row + 1) * width), (y + row) * SIZE + x);
}

/** A stride with the board showing through it. */
function over(board: Uint8Array, stride: Frame): Frame {
  const { x, y, width, height } = stride;
  const pixels = stride.pixels.slice();
  for (let row = 0, at = 0; row < height; row++) {
    for (let from = (y + row) * SIZE + x, end = at + width; at < end; at++, from++)
      if (pixels[at] === CLEAR) pixels[at] = board[from] ?? 0;
  }
  return { ...stride, pixels };
}

function touches({ x, y, width, height }: Box, square: number): boolean {
  const [middleX, middleY] = middleOf(square);
  return (
    Math.abs(x + width / 2 - middleX) < (width + SQUARE) / 2 &&
    Math.abs(y + height / 2 - middleY) < (height + SQUARE) / 2
  );
}

/** The board, and a runner who crosses the winning squares and leaves a line behind. */
export function paintWin({ data: { cells, line } }: Drawing<Win>): Uint8Array {
  parts ??= paintParts();
  const { palette, card, squares } = parts;
  const run = runs.get(line.join()) ?? paintStrides(line, palette);
  runs.set(line.join(), run);
  const board = new Uint8Array(SIZE * SIZE).fill(card);
  const kinds = [...cells].map((mark, square) => (line.includes(square) ? `${mark}!` : mark));
  for (const [square, kind] of kinds.entries()) {
    const [x, y] = middleOf(square);
    const pixels = squares.get(kind) ?? new Uint8Array();
    lay(board, { x: x - SQUARE / 2, y: y - SQUARE / 2, width: SQUARE, height: SQUARE, pixels });
  }
  const [first, ...rest] = run;
  const strides = rest.map((stride, index) => {
    const key = `${line} ${index} ${kinds.filter((_, square) => touches(stride, square))}`;
    const patch = patches.get(key) ?? encodePatch(over(board, stride));
    patches.set(key, patch);
    return patch;
  });
  if (first) lay(board, over(board, first));
  return encodeGif({ x: 0, y: 0, width: SIZE, height: SIZE, pixels: board, ms: 400 }, strides, palette);
}
