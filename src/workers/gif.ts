import { createRequire } from 'node:module';

type Palette = number[][];

/** The part of gifenc that is used here. It ships no types, and its two builds differ in their default export. */
interface Gifenc {
  quantize(rgba: Uint8ClampedArray, colours: number): Palette;
  applyPalette(rgba: Uint8ClampedArray, palette: Palette): Uint8Array;
  GIFEncoder(): {
    writeFrame(indexed: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}

const gifenc: Gifenc = createRequire(import.meta.url)('gifenc');

export interface Frame {
  /** RGBA, row by row. */
  readonly pixels: Uint8ClampedArray;
  readonly ms: number;
}

const COLOUR_COUNT = 63;
const PLAY_ONCE = -1;
const LEAVE_IN_PLACE = 1;

/** Encodes an animation that plays once and rests on its last frame. Each frame holds only what changed. */
export function encodeGif(frames: readonly Frame[], width: number, height: number): Uint8Array {
  const middle = frames[frames.length >> 1];
  if (!middle) throw new RangeError('An animation needs a frame');
  const colours = gifenc.quantize(middle.pixels, COLOUR_COUNT);
  const unchanged = colours.length;
  const gif = gifenc.GIFEncoder();
  let previous: Uint8Array | undefined;
  for (const { pixels, ms } of frames) {
    const shown = previous;
    const indexed = gifenc.applyPalette(pixels, colours);
    const changes = shown
      ? indexed.map((colour, at) => (colour === shown[at] ? unchanged : colour))
      : indexed;
    gif.writeFrame(changes, width, height, {
      palette: shown ? undefined : [...colours, [0, 0, 0]],
      transparent: shown !== undefined,
      transparentIndex: unchanged,
      dispose: LEAVE_IN_PLACE,
      repeat: PLAY_ONCE,
      delay: ms,
    });
    previous = indexed;
  }
  gif.finish();
  return gif.bytes();
}
