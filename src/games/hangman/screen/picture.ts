// The picture of a finished game, drawn on a worker.
import { Path2D, type SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../../core/picture.js';
import { COLOURS, fitFont, makeCard } from '../../../kit/drawing.js';
import { wrap } from '../words/letters.js';

export const SCENE_SIZE = 300;

const WOOD = '#c98f56';
const [BLUE, PINK] = COLOURS.series;

/** `path` is SVG path data. */
function stroke(pen: SKRSContext2D, colour: string, width: number, path: string): void {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' });
  pen.stroke(new Path2D(path));
}

function oval(pen: SKRSContext2D, colour: string, x: number, y: number, wide: number, high = wide): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, wide, high, 0, 0, 2 * Math.PI);
  pen.fill();
}

function paintHead(pen: SKRSContext2D, x: number, y: number, smile: number): void {
  oval(pen, COLOURS.gold, x, y, 23);
  for (const side of [-8, 8]) oval(pen, COLOURS.card, x + side, y - 4, 3);
  stroke(pen, COLOURS.card, 3, `M${x - 9} ${y + 7} q9 ${smile} 18 0`);
}

function paintFlight(pen: SKRSContext2D): void {
  const balloons = [
    [PINK, 196, 52],
    [COLOURS.green, 266, 60],
    [BLUE, 232, 38],
  ] as const;
  for (const [colour, x, y] of balloons) {
    stroke(pen, COLOURS.faint, 2, `M${x} ${y} L230 128`);
    oval(pen, colour, x, y, 21, 26);
    oval(pen, '#ffffff66', x - 8, y - 10, 4, 6);
  }
  stroke(pen, COLOURS.ink, 8, 'M192 165 L188 208 M230 128 L220 164 L191 178 L162 172 L148 150');
  stroke(pen, COLOURS.ink, 8, 'M158 238 L176 230 L188 208 L206 224 L200 246');
  paintHead(pen, 191, 144, 13);
}

function paintSwing(pen: SKRSContext2D): void {
  stroke(pen, COLOURS.faint, 3, 'M140 44 V212 M216 44 V212');
  stroke(pen, WOOD, 9, 'M132 214 H224');
  stroke(pen, COLOURS.ink, 8, 'M178 150 V204 M140 150 L156 174 L178 166 L200 174 L216 150');
  stroke(pen, COLOURS.ink, 8, 'M160 246 L164 212 L178 204 L192 212 L200 244');
  paintHead(pen, 178, 130, 5);
}

/** Nobody comes to harm: the figure flies off on balloons, or makes a swing of the gallows. */
function paintScene(pen: SKRSContext2D, won: boolean): void {
  stroke(pen, WOOD, 12, `M50 270 V40 H${won ? 128 : 236} M50 88 L98 40`);
  stroke(pen, COLOURS.green, 10, 'M24 274 H276');
  if (won) paintFlight(pen);
  else paintSwing(pen);
}

interface Shown {
  readonly text: string;
  readonly found: boolean;
}

export interface Reveal {
  readonly tiles: readonly Shown[];
  readonly won: boolean;
}

const WIDTH = 640;
const MARGIN = 24;
const ROW_TILES = 14;
const LARGEST_TILE = 72;

/** What the bundled font has, and reads from left to right. Any other word is left to the board's text. */
const DRAWABLE = /^[ -~\u00a1-\u024f\u0384-\u03ce\u0400-\u045f\u0490\u0491\u1ea0-\u1ef9\u2010-\u2026]$/u;

function paintTile(pen: SKRSContext2D, { text, found }: Shown, x: number, y: number, size: number): void {
  if (text === ' ') return;
  pen.fillStyle = found ? COLOURS.green : COLOURS.panel;
  pen.beginPath();
  pen.roundRect(x + 2, y + 2, size - 4, size * 1.15 - 4, size / 7);
  pen.fill();
  pen.fillStyle = found ? COLOURS.card : COLOURS.gold;
  fitFont(pen, text, Math.round(size * 0.68), size - 8);
  pen.fillText(text, x + size / 2, y + size * 0.8);
}

/** The scene and a title, over the word in tiles: green for what was found. */
export function paintEnding({ data, captions }: Drawing<Reveal, 'title'>): Uint8Array {
  const drawable = data.tiles.every(({ text }) => DRAWABLE.test(text));
  const rows = (drawable ? wrap(data.tiles, ROW_TILES, ({ text }) => text === ' ') : []).map((row) =>
    row.at(-1)?.text === ' ' ? row.slice(0, -1) : row,
  );
  const size = Math.min(LARGEST_TILE, ...rows.map((row) => (WIDTH - 2 * MARGIN) / row.length));
  const pitch = size * 1.2;
  const { canvas, pen } = makeCard(WIDTH, Math.ceil(SCENE_SIZE + rows.length * pitch + MARGIN));
  paintScene(pen, data.won);
  pen.textAlign = 'center';
  pen.fillStyle = data.won ? COLOURS.green : COLOURS.ink;
  fitFont(pen, captions.title, 60, WIDTH - SCENE_SIZE - 2 * MARGIN);
  pen.fillText(captions.title, (WIDTH + SCENE_SIZE - MARGIN) / 2, SCENE_SIZE / 2 + 24);
  for (const [line, row] of rows.entries()) {
    const left = (WIDTH - row.length * size) / 2;
    for (const [place, tile] of row.entries()) {
      paintTile(pen, tile, left + place * size, SCENE_SIZE + line * pitch, size);
    }
  }
  return canvas.toBuffer('image/png');
}
