import { readFile } from 'node:fs/promises';
import { type Image, loadImage, type SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../core/picture.js';
import { packagePath } from '../../paths.js';
import { COLOURS, fitFont, makeCard } from '../../workers/canvas.js';
import { type Hand, type Round, type Seat, winningSeat } from './hands.js';

const WIDTH = 600;
const HEIGHT = 290;
const MIDDLE = { apart: 150, y: 120 } as const;
const RADIUS = 98;
const HAND = 144;

const loadHand = async (hand: Hand): Promise<Image> =>
  loadImage(await readFile(packagePath(`data/hands/${hand}.svg`)));

function paintHand(pen: SKRSContext2D, image: Image, seat: Seat, winner: Seat | undefined): void {
  const facing = seat === 0 ? 1 : -1;
  pen.save();
  pen.translate(WIDTH / 2 - facing * MIDDLE.apart, MIDDLE.y);
  Object.assign(pen, { fillStyle: COLOURS.panel, strokeStyle: COLOURS.green, lineWidth: 8 });
  pen.beginPath();
  pen.arc(0, 0, RADIUS, 0, 2 * Math.PI);
  pen.fill();
  if (seat === winner) pen.stroke();
  const beaten = winner !== undefined && seat !== winner;
  const size = beaten ? 0.84 * HAND : HAND;
  pen.filter = beaten ? 'saturate(45%) brightness(80%)' : 'none';
  // The art points upward. Turned and mirrored, the hands reach for each other with their thumbs on top.
  pen.scale(facing, -1);
  pen.rotate(Math.PI / 2);
  pen.drawImage(image, -size / 2, -size / 2, size, size);
  pen.restore();
}

/** The two hands of a round, by seat, with the winner ringed and what beat what below. */
export async function paintReveal({ data, captions }: Drawing<Round, 'verdict'>): Promise<Uint8Array> {
  const [first, second] = await Promise.all([loadHand(data[0]), loadHand(data[1])]);
  const { canvas, pen } = makeCard(WIDTH, HEIGHT);
  const winner = winningSeat(data);
  paintHand(pen, first, 0, winner);
  paintHand(pen, second, 1, winner);
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', fillStyle: COLOURS.faint });
  const sign = winner === undefined ? '=' : '><'.charAt(winner);
  fitFont(pen, sign, 56, WIDTH);
  pen.fillText(sign, WIDTH / 2, MIDDLE.y);
  pen.fillStyle = COLOURS.ink;
  fitFont(pen, captions.verdict, 34, WIDTH - 48);
  pen.fillText(captions.verdict, WIDTH / 2, HEIGHT - 36);
  return canvas.toBuffer('image/png');
}
