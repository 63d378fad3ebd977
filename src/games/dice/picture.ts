import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../core/picture.js';
import { COLOURS, font, makeCard } from '../../workers/canvas.js';
import { drawableName } from './label.js';
import { laneOf } from './lanes.js';

export interface Chart {
  readonly goal: number;
  /** For each seat, the points of each of its turns. */
  readonly points: readonly (readonly number[])[];
}

interface Scale {
  readonly rounds: number;
  readonly top: number;
  x(round: number): number;
  y(total: number): number;
}

const WIDTH = 720;
const PLOT = { left: 84, right: WIDTH - 40, top: 36, bottom: 356 } as const;
const KEY = { top: PLOT.bottom + 112, margin: 32, row: 46, column: 344 } as const;
const MOST_DOTS = 20;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

function scaleOf({ goal, points }: Chart): Scale {
  const rounds = Math.max(1, ...points.map((turns) => turns.length));
  const top = 1.06 * Math.max(1.08 * goal, ...points.map(sum));
  return {
    rounds,
    top,
    x: (round) => PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds,
    y: (total) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * total) / top,
  };
}

/** Round numbers from 0 to `last`, at most `most` steps apart in all. */
function ticks(last: number, most: number): number[] {
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((size) => last / size <= most) ?? 500;
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

function paintAxes(pen: SKRSContext2D, { rounds, top, x, y }: Scale, roundCaption: string): void {
  Object.assign(pen, { font: font(22), textAlign: 'right', textBaseline: 'middle' });
  for (const total of ticks(top, 6)) {
    pen.fillStyle = COLOURS.panel;
    pen.fillRect(PLOT.left, y(total) - 1, PLOT.right - PLOT.left, 2);
    pen.fillStyle = COLOURS.faint;
    pen.fillText(String(total), PLOT.left - 16, y(total));
  }
  pen.textAlign = 'center';
  for (const round of ticks(rounds, 10).slice(1)) pen.fillText(String(round), x(round), PLOT.bottom + 26);
  pen.fillText(roundCaption, x(rounds / 2), PLOT.bottom + 60);
}

function paintGoal(pen: SKRSContext2D, height: number, caption: string): void {
  pen.fillStyle = COLOURS.ink;
  for (let x = PLOT.left; x < PLOT.right - 12; x += 22) pen.fillRect(x, height - 1.5, 12, 3);
  Object.assign(pen, { font: font(24), textAlign: 'left' });
  pen.fillText(caption, PLOT.left, height - 20);
}

function paintDot(pen: SKRSContext2D, x: number, y: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function paintLine(pen: SKRSContext2D, scale: Scale, turns: readonly number[], colour: string): void {
  const path = turns.map((_, turn) => [scale.x(turn + 1), scale.y(sum(turns.slice(0, turn + 1)))] as const);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 5, lineCap: 'round', lineJoin: 'round' });
  pen.beginPath();
  pen.moveTo(scale.x(0), scale.y(0));
  for (const [x, y] of path) pen.lineTo(x, y);
  pen.stroke();
  if (scale.rounds <= MOST_DOTS) for (const [x, y] of path) paintDot(pen, x, y, 6, colour);
}

/** The seat's number on its colour, so that lines can be told apart without seeing colours. */
function paintBadge(pen: SKRSContext2D, x: number, y: number, seat: number): void {
  paintDot(pen, x, y, 17, COLOURS.card);
  paintDot(pen, x, y, 15, laneOf(seat).colour);
  Object.assign(pen, { font: font(20), textAlign: 'center', fillStyle: COLOURS.card });
  pen.fillText(String(seat + 1), x, y + 1);
}

function shortened(pen: SKRSContext2D, name: string, width: number): string {
  if (pen.measureText(name).width <= width) return name;
  return shortened(pen, `${name.slice(0, -2).trimEnd()}…`, width);
}

function paintKey(pen: SKRSContext2D, { data, captions }: Drawing<Chart, string>): void {
  for (const [seat, turns] of data.points.entries()) {
    const x = KEY.margin + (seat % 2) * KEY.column;
    const y = KEY.top + Math.floor(seat / 2) * KEY.row;
    const name = drawableName(captions[`name${seat}`] ?? '') ?? captions[`seat${seat}`] ?? '';
    paintBadge(pen, x + 15, y, seat);
    pen.fillStyle = sum(turns) > data.goal ? COLOURS.gold : COLOURS.ink;
    Object.assign(pen, { font: font(24), textAlign: 'left' });
    pen.fillText(`${shortened(pen, name, KEY.column - 130)}: ${sum(turns)}`, x + 42, y);
  }
}

/** Each player's total, round by round. A name that the font cannot draw gives way to its `seat` caption. */
export function paintRace(drawing: Drawing<Chart, string>): Uint8Array {
  const { data, captions } = drawing;
  const { canvas, pen } = makeCard(WIDTH, KEY.top + Math.ceil(data.points.length / 2) * KEY.row - 4);
  const scale = scaleOf(data);
  paintAxes(pen, scale, captions.round ?? '');
  paintGoal(pen, scale.y(data.goal), captions.goal ?? '');
  const leaderLast = [...data.points.entries()].sort(([, a], [, b]) => sum(a) - sum(b));
  for (const [seat, turns] of leaderLast) paintLine(pen, scale, turns, laneOf(seat).colour);
  for (const [seat, turns] of leaderLast) paintBadge(pen, scale.x(turns.length), scale.y(sum(turns)), seat);
  paintKey(pen, drawing);
  return canvas.toBuffer('image/png');
}
