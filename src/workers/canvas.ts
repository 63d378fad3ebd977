import { createRequire } from 'node:module';
import { type Canvas, createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';

const FACES = { normal: 'DejaVuSans', bold: 'DejaVuSans-Bold' } as const;

// The fonts ship with the bot, so a picture is the same on a machine that has none. Each is a family of its
// own, since the library draws only one weight of a family that was registered by name.
for (const face of Object.values(FACES)) {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`);
  GlobalFonts.registerFromPath(path, `Parlor ${face}`);
}

export const font = (pixels: number, weight: keyof typeof FACES = 'bold'): string =>
  `${pixels}px "Parlor ${FACES[weight]}"`;

/** Every picture brings its own background, so it reads the same in Discord's dark and light themes. */
export const COLOURS = {
  card: '#1f2340',
  panel: '#2e345c',
  ink: '#f6f4ee',
  faint: '#a4a9cf',
  gold: '#ffc94d',
  green: '#4fd68f',
  red: '#ff6b6b',
  series: ['#5cc8ff', '#ff7a90', '#ffc94d', '#4fd68f', '#b99bff', '#ff9f5a', '#54e0d6', '#f6f4ee'],
} as const;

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
