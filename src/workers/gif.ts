import { createRequire } from 'node:module';

type Palette = number[][];

/** The part of gifenc that is used here. It ships no types, and its two builds differ in their default export. */
interface Gifenc {
  quantize(rgba: Uint8Array, colours: number): Palette;
  applyPalette(rgba: Uint8Array, palette: Palette): Uint8Array;
  GIFEncoder(): {
    writeFrame(indexed: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
    bytesView(): Uint8Array;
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
  /** RGBA, row by row. */
  readonly pixels: Uint8ClampedArray;
  readonly ms: number;
}

const COLOUR_BITS = 6;
const PLAY_ONCE = -1;
const LEAVE_IN_PLACE = 1;
/** Where a frame's position is, past its 8 bytes of timing and a separator. */
const POSITION_AT = 9;

const pixelsOf = (frames: readonly Frame[]): Uint8Array =>
  new Uint8Array(Buffer.concat(frames.map(({ pixels }) => new Uint8Array(pixels.buffer))));

/** Encodes an animation that plays once and rests on its last frame. */
export function encodeGif(frames: readonly Frame[]): Uint8Array {
  const palette = gifenc.quantize(pixelsOf(frames.filter((_, index) => index % 8 === 0)), 2 ** COLOUR_BITS);
  // All frames in one call, since each call builds a table of 65,536 colours.
  const indexed = gifenc.applyPalette(pixelsOf(frames), palette);
  let at = 0;
  const gif = gifenc.GIFEncoder();
  for (const { x, y, width, height, ms } of frames) {
    const start = gif.bytesView().length;
    gif.writeFrame(indexed.subarray(at, at + width * height), width, height, {
      palette: start === 0 ? palette : undefined,
      colorDepth: COLOUR_BITS,
      dispose: LEAVE_IN_PLACE,
      repeat: PLAY_ONCE,
      delay: ms,
    });
    at += width * height;
    // gifenc puts every frame at the top left.
    if (start > 0) gif.bytesView().set([x & 255, x >> 8, y & 255, y >> 8], start + POSITION_AT);
  }
  gif.finish();
  return gif.bytes();
}
