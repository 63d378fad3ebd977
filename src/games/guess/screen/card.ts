// Runs on a worker thread.
import { existsSync, readFileSync } from 'node:fs';
import { createCanvas, type Image, loadImage, type SKRSContext2D } from '@napi-rs/canvas';
import { packagePath } from '../../../core/paths.js';
import type { Drawing } from '../../../core/picture.js';
import { fitFont } from '../../../kit/drawing.js';
import type { Card } from '../packs/pack.js';

const WIDTH = 480;
const HEIGHT = 320;
const RAYS = 14;
/** Where the band with the name begins. */
const BAND = 244;

function paintGround(pen: SKRSContext2D, color: string, middle: number, radius: number): void {
  pen.roundRect(0, 0, WIDTH, HEIGHT, 20);
  pen.clip();
  pen.fillStyle = color;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const step = Math.PI / RAYS;
  pen.beginPath();
  for (let ray = 0; ray < RAYS; ray++) {
    pen.moveTo(WIDTH / 2, middle);
    pen.arc(WIDTH / 2, middle, WIDTH, (2 * ray + 0.5) * step, (2 * ray + 1.5) * step);
  }
  pen.fillStyle = '#ffffff24';
  pen.fill();
  pen.beginPath();
  pen.arc(WIDTH / 2, middle, radius, 0, 2 * Math.PI);
  pen.fillStyle = '#ffffff99';
  pen.fill();
}

/** The shadow keeps pale art apart from the pale disc. */
function paintArt(pen: SKRSContext2D, art: Image, middle: number, size: number): void {
  pen.save();
  pen.shadowColor = '#10203066';
  pen.shadowBlur = 8;
  pen.shadowOffsetY = 3;
  pen.drawImage(art, (WIDTH - size) / 2, middle - size / 2, size, size);
  pen.restore();
}

function paintName(pen: SKRSContext2D, name: string): void {
  pen.fillStyle = '#10203099';
  pen.fillRect(0, BAND, WIDTH, HEIGHT - BAND);
  pen.fillStyle = '#fff';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  fitFont(pen, name, 40, WIDTH - 48);
  pen.fillText(name, WIDTH / 2, (BAND + HEIGHT) / 2);
}

/** An entry's art, large; or the emblem of its kind over its name. */
export async function paintCard({ data, captions }: Drawing<Card, 'name'>): Promise<Uint8Array> {
  // A game in play may be on an earlier release's pack, whose art this one no longer has.
  const path = packagePath(`data/packs/pictures/anything/${data.art}.svg`);
  const art = existsSync(path) ? await loadImage(readFileSync(path)) : undefined;
  const named = data.emblem || !art;
  const canvas = createCanvas(WIDTH, HEIGHT);
  const pen = canvas.getContext('2d');
  const [middle, radius, size] = named ? [BAND / 2 + 2, 100, 132] : [HEIGHT / 2, 142, 208];
  paintGround(pen, data.color, middle, radius);
  if (art) paintArt(pen, art, middle, size);
  if (named) paintName(pen, captions.name);
  return canvas.encode('png');
}
