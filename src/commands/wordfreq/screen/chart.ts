import type { Drawing } from '../../../core/picture.js';
import { COLOURS, fitFont, font, makeCard } from '../../../kit/drawing.js';
import type { Entry } from '../count/frequencies.js';
import { SIDES, type Side } from '../count/frequencies.js';

const WIDTH = 800;
const MARGIN = 28;
const ROW = 46;
const BAR = 32;
const GAP = 14;
const LETTERS = 28;
const WIDEST_WORD = 330;

/** A bar for each word. The captions are the counts as the reader writes them. */
export function paintChart({ data, captions }: Drawing<readonly Entry[], string>): Uint8Array {
  const { canvas, pen } = makeCard(WIDTH, data.length * ROW + 2 * MARGIN);
  const figure = (count: number): string => captions[count] ?? String(count);
  const most = Math.max(...data.map(([, count]) => count));
  pen.font = font(LETTERS);
  pen.textBaseline = 'middle';
  const words = Math.min(WIDEST_WORD, Math.max(...data.map(([word]) => pen.measureText(word).width)));
  const left = MARGIN + words + GAP;
  const longest = WIDTH - MARGIN - left - GAP - pen.measureText(figure(most)).width;

  for (const [row, [word, count]] of data.entries()) {
    const y = MARGIN + (row + 0.5) * ROW;
    const length = Math.max(4, (longest * count) / most);
    pen.fillStyle = count === most ? COLOURS.gold : COLOURS.series[0];
    pen.beginPath();
    pen.roundRect(left, y - BAR / 2, length, BAR, 6);
    pen.fill();
    fitFont(pen, word, LETTERS, words);
    Object.assign(pen, { fillStyle: COLOURS.ink, textAlign: 'right' });
    pen.fillText(word, left - GAP, y);
    Object.assign(pen, { fillStyle: COLOURS.faint, textAlign: 'left', font: font(LETTERS, 'normal') });
    pen.fillText(figure(count), left + length + GAP, y);
  }
  return canvas.toBuffer('image/png');
}

export interface ComparedBar {
  readonly term: string;
  readonly side: Side;
  readonly score: number;
}

const TITLE_ROW = 56;
const SIDE_STYLES = {
  A: { direction: -1, colour: COLOURS.series[0], outwards: 'right', inwards: 'left' },
  B: { direction: 1, colour: COLOURS.gold, outwards: 'left', inwards: 'right' },
} as const;

/** A's bars go left from the middle and B's right, each with its term across the axis. The captions name both. */
export function paintComparison({ data, captions }: Drawing<readonly ComparedBar[], string>): Uint8Array {
  const { canvas, pen } = makeCard(WIDTH, TITLE_ROW + data.length * ROW + 2 * MARGIN);
  const middle = WIDTH / 2;
  const half = middle - MARGIN - GAP;
  const figure = (score: number): string => captions[score] ?? String(score);
  const most = Math.max(0.1, ...data.map(({ score }) => score));
  pen.textBaseline = 'middle';
  pen.font = font(LETTERS, 'normal');
  const longest = half - Math.max(...data.map(({ score }) => pen.measureText(figure(score)).width));

  for (const side of SIDES) {
    const { direction, colour, outwards } = SIDE_STYLES[side];
    const title = captions[side] ?? side;
    fitFont(pen, title, LETTERS, half);
    Object.assign(pen, { fillStyle: colour, textAlign: outwards });
    pen.fillText(title, middle + direction * GAP, MARGIN + LETTERS / 2);
  }
  for (const [row, { term, side, score }] of data.entries()) {
    const { direction, colour, outwards, inwards } = SIDE_STYLES[side];
    const y = MARGIN + TITLE_ROW + (row + 0.5) * ROW;
    const length = Math.max(4, (longest * score) / most);
    pen.fillStyle = colour;
    pen.fillRect(middle, y - BAR / 2, direction * length, BAR);
    fitFont(pen, term, LETTERS, half);
    pen.textAlign = inwards;
    pen.fillText(term, middle - direction * GAP, y);
    Object.assign(pen, { fillStyle: COLOURS.faint, textAlign: outwards, font: font(LETTERS, 'normal') });
    pen.fillText(figure(score), middle + direction * (length + GAP), y);
  }
  pen.fillRect(middle - 1, MARGIN, 2, canvas.height - 2 * MARGIN);
  return canvas.toBuffer('image/png');
}
