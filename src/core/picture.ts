import type { Text } from './text.js';
import type { WorkerJob } from './worker-job.js';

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

/** What a painter is given: its data, and its captions in the reader's language. */
export interface Drawing<Data, Caption extends string = never> {
  readonly data: Data;
  readonly captions: Readonly<Record<Caption, string>>;
}

export interface DrawnPicture {
  readonly kind: 'drawn';
  readonly painter: WorkerJob<never, Uint8Array>;
  readonly data: unknown;
  readonly captions: Readonly<Record<string, Text>>;
  readonly format: 'png' | 'gif';
  readonly alt: Text;
}

/** A picture that ships with its game. */
export interface PictureFile {
  readonly kind: 'file';
  readonly path: string;
  readonly alt: Text;
  /** For a GIF: the red, green and blue of the colours that take the place of the first in its palette. */
  readonly colours?: readonly number[];
}

/** A description of a picture. A screen must be complete without it. */
export type Picture = DrawnPicture | PictureFile | { readonly kind: 'link'; readonly url: string };

interface Order<Data, Caption extends string> {
  readonly data: Data;
  readonly captions?: Readonly<Record<Caption, Text>>;
  readonly format?: DrawnPicture['format'];
  readonly alt: Text;
}

/** Equal data and captions must give an equal picture: that is the key it is cached under. */
export function drawn<Data, Caption extends string>(
  painter: WorkerJob<Drawing<Data, Caption>, Uint8Array>,
  { data, captions, format = 'png', alt }: Order<Data, Caption>,
): Picture {
  return { kind: 'drawn', painter, data, captions: captions ?? {}, format, alt };
}
