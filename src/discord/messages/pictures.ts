import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { MIB } from '../../core/options.js';
import type { Drawing, DrawnPicture, Picture, PictureFile } from '../../core/picture.js';
import type { WorkerJob } from '../../core/worker-job.js';
import type { Workers } from '../../host/api/ports.js';
import { type Reader, toPlain } from '../../text/render.js';
import { fitPlain, type MessageFile } from '../render/message.js';

/** Reads or draws a picture. Equal pictures are drawn once. */
export type Pictures = (picture: Exclude<Picture, { kind: 'link' }>, reader: Reader) => Promise<MessageFile>;

const CACHED_BYTES = 12 * MIB;
/** A GIF's palette follows its signature and its size. */
const PALETTE_AT = 13;

const drawingOf = ({ data, captions }: DrawnPicture, reader: Reader): Drawing<unknown, string> => ({
  data,
  captions: Object.fromEntries(Object.entries(captions).map(([name, text]) => [name, toPlain(text, reader)])),
});

export function makePictures(workers: Workers): Pictures {
  const cache = new LRUCache<string, Uint8Array>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (data) => data.length,
  });
  const beingDrawn = new Map<string, Promise<Uint8Array>>();

  async function draw({ painter }: DrawnPicture, drawing: Drawing<unknown, string>): Promise<Uint8Array> {
    const key = createHash('sha256')
      .update(JSON.stringify([painter, drawing]))
      .digest('base64');
    const known = cache.get(key) ?? beingDrawn.get(key);
    if (known) return known;
    const job = workers.run(painter as WorkerJob<typeof drawing, Uint8Array>, drawing, { lane: 'pictures' });
    beingDrawn.set(key, job);
    const data = await job.finally(() => beingDrawn.delete(key));
    cache.set(key, data);
    return data;
  }

  async function read({ path, colours }: PictureFile): Promise<Uint8Array> {
    const data = cache.get(path) ?? (await readFile(path));
    cache.set(path, data);
    if (!colours) return data;
    const recoloured = new Uint8Array(data);
    recoloured.set(colours, PALETTE_AT);
    return recoloured;
  }

  return async (picture, reader) => {
    const description = fitPlain(picture.alt, 1024, 'alt text', reader);
    const name = picture.kind === 'file' ? `picture${extname(picture.path)}` : `picture.${picture.format}`;
    const data = await (picture.kind === 'file' ? read(picture) : draw(picture, drawingOf(picture, reader)));
    return { name, data, description };
  };
}
