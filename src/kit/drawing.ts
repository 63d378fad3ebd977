// `parlor-bot/kit/drawing`: for a job that paints a picture on a worker. The bot's own thread never loads it.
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

/** The part of gifenc that is used here. It ships no types, and its two builds differ in their default export. */
interface Gifenc {
  quantize(rgba: Uint8Array, colours: number): Palette;
  applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  GIFEncoder(options?: { auto: boolean }): {
    readonly stream: { writeBytesView(bytes: Uint8Array): void };
    writeFrame(indexed: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}

const gifenc: Gifenc = createRequire(import.meta.url)('gifenc');

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A patch that is laid over the frames before it. The first is the whole picture. */
export interface Frame extends Box {
  /** Each pixel's place in the palette, row by row. */
  readonly pixels: Uint8Array;
  readonly ms: number;
}

export type Palette = readonly (readonly number[])[];

/** What `inPalette` gives for a pixel that is mostly transparent. It is no colour, so no frame may hold it. */
export const CLEAR = 255;

const COLOUR_BITS = 6;
const PLAY_ONCE = -1;
const LEAVE_IN_PLACE = 1;
/** Where a frame's position is, past its 8 bytes of timing and a separator. */
const POSITION_AT = 9;

const bytesOf = (...pixels: Uint8ClampedArray[]): Uint8Array =>
  new Uint8Array(Buffer.concat(pixels.map(({ buffer }) => new Uint8Array(buffer))));

/** The colours of a GIF that will look like these RGBA pixels. */
export const paletteOf = (pixels: Uint8ClampedArray): Palette =>
  gifenc.quantize(bytesOf(pixels), 2 ** COLOUR_BITS);

/** Turns patches of RGBA into places in a palette. Give many at once: each call builds a table of 65,536 colours. */
export function inPalette(patches: readonly Uint8ClampedArray[], palette: Palette): Uint8Array[] {
  const all = gifenc.applyPalette(bytesOf(...patches), palette);
  let at = 0;
  return patches.map((patch) => {
    const places = all.subarray(at, at + patch.length / 4);
    at += places.length;
    return places.map((place, pixel) => ((patch[4 * pixel + 3] ?? 0) < 128 ? CLEAR : place));
  });
}

const optionsFor = ({ ms }: Frame): object => ({
  colorDepth: COLOUR_BITS,
  dispose: LEAVE_IN_PLACE,
  repeat: PLAY_ONCE,
  delay: ms,
});

/** Encodes a frame that follows the first. It fits any animation with the same palette, so it can be kept. */
export function encodePatch(frame: Frame): Uint8Array {
  const { x, y, width, height, pixels } = frame;
  const gif = gifenc.GIFEncoder({ auto: false });
  gif.writeFrame(pixels, width, height, optionsFor(frame));
  const bytes = gif.bytes();
  // gifenc puts every frame at the top left.
  bytes.set([x & 255, x >> 8, y & 255, y >> 8], POSITION_AT);
  return bytes;
}

/** Encodes an animation that plays once and rests on its last frame. */
export function encodeGif(first: Frame, patches: readonly Uint8Array[], palette: Palette): Uint8Array {
  const gif = gifenc.GIFEncoder();
  gif.writeFrame(first.pixels, first.width, first.height, { palette, ...optionsFor(first) });
  for (const patch of patches) gif.stream.writeBytesView(patch);
  gif.finish();
  return gif.bytes();
}
