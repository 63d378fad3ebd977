// Draws the pictures of /rps from Noto Emoji: one for each pair of hands, and one for before the first reveal.
// They hold no words and are all one size, so a board never waits for one or changes height.
// Usage: npx tsx scripts/hands.ts
import { writeFileSync } from 'node:fs';
import { icons } from '@iconify-json/noto';
import { type Image, loadImage, type SKRSContext2D } from '@napi-rs/canvas';
import { packagePath } from '../src/core/paths.js';
import { HANDS, type Hand, type Round, SEATS, type Seat, winningSeat } from '../src/games/rps/hands.js';
import { COLOURS, font, makeCard } from '../src/kit/drawing.js';

const EMOJI = { rock: 'raised-fist', paper: 'raised-hand', scissors: 'victory-hand' };
const WIDTH = 600;
const HEIGHT = 230;
const APART = 150;
const RADIUS = 98;
const HAND = 144;

function loadHand(hand: Hand): Promise<Image> {
  const icon = icons.icons[EMOJI[hand]];
  if (!icon) throw new Error(`Noto has no picture called ${EMOJI[hand]}`);
  const frame = `width="256" height="256" viewBox="0 0 ${icons.width} ${icons.height}"`;
  return loadImage(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${icon.body}</svg>`));
}

const facing = (seat: Seat): number => (seat === 0 ? 1 : -1);

function paintSign(pen: SKRSContext2D, sign: string, x: number, pixels: number): void {
  Object.assign(pen, {
    font: font(pixels),
    textAlign: 'center',
    textBaseline: 'middle',
    fillStyle: COLOURS.faint,
  });
  pen.fillText(sign, x, 0);
}

function paintHand(pen: SKRSContext2D, image: Image, seat: Seat, beaten: boolean): void {
  const size = beaten ? 0.84 * HAND : HAND;
  pen.filter = beaten ? 'saturate(45%) brightness(80%)' : 'none';
  // The art points upward. Turned and mirrored, the hands reach for each other with their thumbs on top.
  pen.scale(facing(seat), -1);
  pen.rotate(Math.PI / 2);
  pen.drawImage(image, -size / 2, -size / 2, size, size);
}

async function writePicture(name: string, round?: Round): Promise<void> {
  const { canvas, pen } = makeCard(WIDTH, HEIGHT);
  const winner = round && winningSeat(round);
  pen.translate(WIDTH / 2, HEIGHT / 2);
  if (round) paintSign(pen, winner === undefined ? '=' : '><'.charAt(winner), 0, 56);
  for (const seat of SEATS) {
    pen.save();
    pen.translate(-facing(seat) * APART, 0);
    Object.assign(pen, { fillStyle: COLOURS.panel, strokeStyle: COLOURS.green, lineWidth: 8 });
    pen.beginPath();
    pen.arc(0, 0, RADIUS, 0, 2 * Math.PI);
    pen.fill();
    if (seat === winner) pen.stroke();
    if (round) paintHand(pen, await loadHand(round[seat]), seat, winner === 1 - seat);
    else paintSign(pen, '?', 0, 110);
    pen.restore();
  }
  writeFileSync(packagePath(`data/hands/${name}.png`), canvas.toBuffer('image/png'));
}

await writePicture('hidden');
for (const first of HANDS)
  for (const second of HANDS) await writePicture(`${first}-${second}`, [first, second]);
