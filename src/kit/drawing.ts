// `parlor-bot/kit/drawing`: for a job that paints a picture on a worker. The bot's own thread never loads it.
import { createRequire } from 'node:module';
import { type Canvas, createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { COLOURS } from '../core/picture.js';

export { COLOURS };

const FACES = { normal: 'DejaVuSans', bold: 'DejaVuSans-Bold' } as const;

// The fonts ship with the bot, so a picture is the same on a machine that has none. Each is a family of its
// own, since the library draws only one weight of a family that was registered by name.
for (const face of Object.values(FACES)) {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`);
  GlobalFonts.registerFromPath(path, `Parlor ${face}`);
}

export const font = (pixels: number, weight: keyof typeof FACES = 'bold'): string =>
  `${pixels}px "Parlor ${FACES[weight]}"`;

export interface Card {
  readonly canvas: Canvas;
  readonly pen: SKRSContext2D;
}

export function makeCard(width: number, height: number): Card {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext('2d');
  pen.fillStyle = COLOURS.card;
  pen.fillRect(0, 0, width, height);
  return { canvas, pen };
}

/** Sets the largest bold font, up to `pixels`, in which `text` is at most `width` wide. */
export function fitFont(pen: SKRSContext2D, text: string, pixels: number, width: number): void {
  pen.font = font(pixels);
  const measured = pen.measureText(text).width;
  if (measured > width) pen.font = font(Math.max(1, Math.floor((pixels * width) / measured)));
}

/** Letters and signs that the bundled font has: most of Latin, Greek and Cyrillic. */
const DRAWABLE =
  /^[ -~\u00a1-\u00ac\u00ae-\u024f\u0391-\u03a1\u03a3-\u03ce\u0386\u0388-\u038a\u038c\u038e-\u0390\u0400-\u04ff\u1ea0-\u1ef9\u2010-\u2022]+$/;

const ORNAMENTS = /[\p{So}\p{Sk}\p{M}\p{Cf}]/gu;

/** A member's name without its emoji and ornaments, or undefined if the rest would show as empty boxes. */
export function drawableName(name: string): string | undefined {
  const bare = name.normalize('NFKC').replace(ORNAMENTS, '').replace(/\s+/g, ' ').trim();
  return DRAWABLE.test(bare) ? bare : undefined;
}

/** The name, cut with an ellipsis if it is wider than `width` in the pen's font. */
export function shortened(pen: SKRSContext2D, name: string, width: number): string {
  if (name.length <= 2 || pen.measureText(name).width <= width) return name;
  return shortened(pen, `${name.slice(0, -2).trimEnd()}…`, width);
}
