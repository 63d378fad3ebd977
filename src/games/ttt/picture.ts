import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../core/picture.js';
import { type Box, COLOURS, encodeGif, type Frame, makeCard } from '../../kit/drawing.js';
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

function paintSquare(pen: SKRSContext2D, { cells, line }: Win, square: number): void {
  const [x, y] = middleOf(square);
  const arm = 22;
  pen.fillStyle = COLOURS.panel;
  pen.beginPath();
  pen.roundRect(x - SQUARE / 2 + 4, y - SQUARE / 2 + 4, SQUARE - 8, SQUARE - 8, 14);
  pen.fill();
  pen.globalAlpha = line.includes(square) ? 1 : 0.45;
  if (cells[square] === 'X') {
    const diagonal = (slope: number): Point[] =>
      [-arm, arm].map((offset) => [x + offset, y + slope * offset]);
    stroke(pen, COLOURS.series[1], 17, [diagonal(1), diagonal(-1)]);
  } else if (cells[square] === 'O') {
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
function footOf({ line }: Win, stride: number): Point {
  const [[fromX, fromY], [toX, toY]] = [middleOf(line[0]), middleOf(line[2])];
  const share = (stride / STRIDES) * (1 + 2 * OVERRUN) - OVERRUN;
  return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
}

/** All that a stride can change: the runner's old place and new. Painting only this makes a frame cheap. */
function changedBy(win: Win, stride: number): Box {
  if (stride === 0) return { x: 0, y: 0, width: SIZE, height: SIZE };
  const [[oldX, oldY], [newX, newY]] = [footOf(win, stride - 1), footOf(win, stride)];
  const x = Math.max(0, Math.floor(Math.min(oldX, newX) - REACH.side));
  const y = Math.max(0, Math.floor(Math.min(oldY, newY) - REACH.up));
  const right = Math.min(SIZE, Math.ceil(Math.max(oldX, newX) + REACH.side));
  const bottom = Math.min(SIZE, Math.ceil(Math.max(oldY, newY) + REACH.down));
  return { x, y, width: right - x, height: bottom - y };
}

function paintFrame(pen: SKRSContext2D, win: Win, stride: number, { x, y, width, height }: Box): void {
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  pen.fillStyle = COLOURS.card;
  pen.fillRect(x, y, width, height);
  for (let square = 0; square < 9; square++) paintSquare(pen, win, square);
  const [start, foot] = [footOf(win, 0), footOf(win, stride)];
  // Thinner than an X's arm, which a diagonal line runs along and would otherwise hide.
  stroke(pen, COLOURS.card, 8, [[start, foot]]);
  stroke(pen, COLOURS.gold, 6, [[start, foot]]);
  pen.translate(foot[0], foot[1] - 3);
  if (footOf(win, STRIDES)[0] < start[0]) pen.scale(-1, 1);
  paintRunner(pen, stride === STRIDES ? cheering() : running(stride * 0.9 + 0.9));
  pen.restore();
}

/** The board, and a runner who crosses the winning squares and leaves a line behind. */
export function paintWin({ data }: Drawing<Win>): Uint8Array {
  const { pen } = makeCard(SIZE, SIZE);
  const frames = Array.from({ length: STRIDES + 1 }, (_, stride): Frame => {
    const box = changedBy(data, stride);
    paintFrame(pen, data, stride, box);
    const { data: pixels } = pen.getImageData(box.x, box.y, box.width, box.height);
    return { ...box, pixels, ms: stride === 0 ? 400 : 70 };
  });
  return encodeGif(frames);
}
