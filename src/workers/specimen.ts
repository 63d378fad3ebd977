import { COLOURS, font, makeCard } from '../kit/drawing.js';

const SIZE = 48;

/** Draws a letter and encodes it, to show that pictures work on this machine. */
export function drawSpecimen(): Uint8Array {
  const { canvas, pen } = makeCard(SIZE, SIZE);
  const blank = canvas.toBuffer('image/png');
  pen.font = font(SIZE);
  pen.fillStyle = COLOURS.ink;
  pen.fillText('P', 0, SIZE);
  const drawn = canvas.toBuffer('image/png');
  if (drawn.equals(blank)) throw new Error('the bundled font drew nothing');
  return drawn;
}
