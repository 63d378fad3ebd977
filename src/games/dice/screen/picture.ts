import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../../core/picture.js';
import { COLOURS, drawableName, font, makeCard, shortened } from '../../../kit/drawing.js';
import { sumOf } from '../pig/turns.js';
import { laneOf } from './players.js';

export interface Line {
  readonly seat: number;
  /** What each turn added to the total. */
  readonly points: readonly number[];
  /** Null for a player who is out. */
  readonly place: number | null;
}

export interface Chart {
  readonly goal: number;
  readonly lines: readonly Line[];
}

interface Scale {
  readonly rounds: number;
  readonly top: number;
  x(round: number): number;
  y(total: number): number;
}

const WIDTH = 720;
const PLOT = { left: 92, right: WIDTH - 44, top: 44, bottom: 364 } as const;
const KEY = { top: PLOT.bottom + 124, margin: 28, row: 52, column: 344 } as const;
const MOST_DOTS = 20;

function scaleOf({ goal, lines }: Chart): Scale {
  const rounds = Math.max(1, ...lines.map(({ points }) => points.length));
  const top = 1.06 * Math.max(1.08 * goal, ...lines.map(({ points }) => sumOf(points)));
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
  Object.assign(pen, { font: font(26), textAlign: 'right', textBaseline: 'middle' });
  for (const total of ticks(top, 6)) {
    pen.fillStyle = COLOURS.panel;
    pen.fillRect(PLOT.left, y(total) - 1, PLOT.right - PLOT.left, 2);
    pen.fillStyle = COLOURS.faint;
    pen.fillText(String(total), PLOT.left - 16, y(total));
  }
  pen.textAlign = 'center';
  for (const round of ticks(rounds, 10).slice(1)) pen.fillText(String(round), x(round), PLOT.bottom + 34);
  pen.fillText(roundCaption, x(rounds / 2), PLOT.bottom + 70);
}

function paintGoal(pen: SKRSContext2D, height: number, caption: string): void {
  pen.fillStyle = COLOURS.ink;
  for (let x = PLOT.left; x < PLOT.right - 12; x += 22) pen.fillRect(x, height - 1.5, 12, 3);
  Object.assign(pen, { font: font(28), textAlign: 'left' });
  pen.fillText(caption, PLOT.left, height - 22);
}

function paintDot(pen: SKRSContext2D, x: number, y: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function paintLine(pen: SKRSContext2D, scale: Scale, { seat, points, place }: Line): void {
  const { colour } = laneOf(seat);
  const path = points.map(
    (_, turn) => [scale.x(turn + 1), scale.y(sumOf(points.slice(0, turn + 1)))] as const,
  );
  Object.assign(pen, { strokeStyle: colour, lineWidth: 5, lineCap: 'round', lineJoin: 'round' });
  pen.setLineDash(place === null ? [2, 12] : []);
  pen.beginPath();
  pen.moveTo(scale.x(0), scale.y(0));
  for (const [x, y] of path) pen.lineTo(x, y);
  pen.stroke();
  if (scale.rounds <= MOST_DOTS) for (const [x, y] of path) paintDot(pen, x, y, 6, colour);
}

/** The player's place on their colour, or a cross if they are out. It ties a line to its name without colour. */
function paintBadge(pen: SKRSContext2D, x: number, y: number, { seat, place }: Line): void {
  paintDot(pen, x, y, 21, COLOURS.card);
  paintDot(pen, x, y, 19, laneOf(seat).colour);
  Object.assign(pen, { font: font(26), textAlign: 'center', fillStyle: COLOURS.card });
  pen.fillText(place === null ? '✕' : String(place), x, y + 1);
}

function paintKey(
  pen: SKRSContext2D,
  byPlace: readonly Line[],
  captions: Readonly<Record<string, string>>,
): void {
  for (const [index, line] of byPlace.entries()) {
    const { seat, points, place } = line;
    const x = KEY.margin + (index % 2) * KEY.column;
    const y = KEY.top + Math.floor(index / 2) * KEY.row;
    const name = drawableName(captions[`name${seat}`] ?? '') ?? captions[`seat${seat}`] ?? '';
    const result = place === null ? ` ${captions.out}` : `: ${sumOf(points)}`;
    paintBadge(pen, x + 19, y, line);
    Object.assign(pen, {
      font: font(28),
      textAlign: 'left',
      fillStyle: place === 1 ? COLOURS.gold : COLOURS.ink,
    });
    if (place === null) pen.fillStyle = COLOURS.faint;
    pen.fillText(shortened(pen, name, KEY.column - 64 - pen.measureText(result).width) + result, x + 48, y);
  }
}

/** Each player's total, round by round. A name that the font cannot draw gives way to its `seat` caption. */
export function paintRace({ data, captions }: Drawing<Chart, string>): Uint8Array {
  const { canvas, pen } = makeCard(WIDTH, KEY.top + Math.ceil(data.lines.length / 2) * KEY.row - 8);
  const scale = scaleOf(data);
  paintAxes(pen, scale, captions.round ?? '');
  paintGoal(pen, scale.y(data.goal), captions.goal ?? '');
  const rank = ({ place }: Line): number => place ?? data.lines.length + 1;
  const byPlace = data.lines.toSorted((a, b) => rank(a) - rank(b));
  const winnerOnTop = byPlace.toReversed();
  for (const line of winnerOnTop) paintLine(pen, scale, line);
  for (const line of winnerOnTop)
    paintBadge(pen, scale.x(line.points.length), scale.y(sumOf(line.points)), line);
  paintKey(pen, byPlace, captions);
  return canvas.toBuffer('image/png');
}
