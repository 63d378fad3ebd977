import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../../core/picture.js';
import { COLOURS, drawableName, fitFont, font, makeCard, shortened } from '../../../kit/drawing.js';

/** A place in a round: who has it, and how their match there stands. `empty` is the far side of a bye. */
export interface Place {
  readonly seed: number | null;
  readonly status: 'waiting' | 'playing' | 'won' | 'lost' | 'empty';
}

export interface Bracket {
  /** The rounds to draw, each with half the places of the one before. */
  readonly rounds: readonly (readonly Place[])[];
  readonly champion: number | null;
}

/** The most places in one column. A larger round is cut into panels that stand side by side. */
export const MOST_ROWS = 16;

// A phone shows the picture about 300 points wide, so that a name here is about 10 points high.
const WIDTH = 720;
const MARGIN = 12;
const HEADER = 52;
const BANNER = 76;
const GAP = 16;

const TEXT_COLOURS = {
  waiting: COLOURS.ink,
  playing: COLOURS.card,
  won: COLOURS.green,
  lost: COLOURS.faint,
  empty: COLOURS.faint,
};

interface Box {
  readonly x: number;
  /** Its middle. */
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function paintName(pen: SKRSContext2D, name: string, { x, y, width, height }: Box): void {
  const largest = Math.min(34, Math.floor(height * 0.66));
  // A long name may be set a little smaller before it is cut.
  pen.font = font(largest);
  if (pen.measureText(name).width > width - 14) pen.font = font(Math.floor(largest * 0.86), 'normal');
  pen.textAlign = 'left';
  pen.fillText(shortened(pen, name, width - 14), x + 8, y + 1);
}

function paintPlace(pen: SKRSContext2D, { status }: Place, name: string, box: Box): void {
  if (status === 'empty') return;
  pen.fillStyle = status === 'playing' ? COLOURS.gold : COLOURS.panel;
  pen.globalAlpha = status === 'lost' ? 0.55 : 1;
  pen.beginPath();
  pen.roundRect(box.x, box.y - box.height / 2, box.width, box.height, 7);
  pen.fill();
  pen.fillStyle = TEXT_COLOURS[status];
  pen.globalAlpha = status === 'lost' ? 0.8 : 1;
  paintName(pen, name, box);
  pen.globalAlpha = 1;
}

/** The line from a place to the middle of its pairing, and on to the next round if that is drawn. */
function paintJoin(pen: SKRSContext2D, { x, y, width }: Box, middle: number, goesOn: boolean): void {
  Object.assign(pen, { strokeStyle: COLOURS.faint, lineWidth: 2 });
  pen.beginPath();
  pen.moveTo(x + width, y);
  pen.lineTo(x + width + GAP / 2, y);
  pen.lineTo(x + width + GAP / 2, middle);
  if (goesOn) pen.lineTo(x + width + GAP, middle);
  pen.stroke();
}

function paintCentred(
  pen: SKRSContext2D,
  text: string,
  pixels: number,
  { x, y, width }: Omit<Box, 'height'>,
): void {
  fitFont(pen, text, pixels, width);
  pen.textAlign = 'center';
  pen.fillText(text, x + width / 2, y);
}

function paintChampion(pen: SKRSContext2D, name: string, top: number): void {
  pen.fillStyle = COLOURS.gold;
  pen.beginPath();
  pen.roundRect(MARGIN, top, WIDTH - 2 * MARGIN, BANNER - MARGIN, 10);
  pen.fill();
  pen.fillStyle = COLOURS.card;
  paintCentred(pen, `★ ${name} ★`, 40, {
    x: 2 * MARGIN,
    y: top + (BANNER - MARGIN) / 2,
    width: WIDTH - 4 * MARGIN,
  });
}

/** Captions: `round<n>` for each round, `name<seed>` for each player, and `seed` before the number of one whose name cannot be drawn. */
export function paintBracket({ data: { rounds, champion }, captions }: Drawing<Bracket, string>): Uint8Array {
  const places = rounds[0]?.length ?? 0;
  const rows = Math.min(places, MOST_ROWS);
  const panels = places / rows;
  const rowHeight = rows > 8 ? 42 : rows > 4 ? 56 : 72;
  const column = (WIDTH - 2 * MARGIN + GAP / 2) / (panels * rounds.length);
  const bottom = HEADER + rows * rowHeight + MARGIN;
  const { canvas, pen } = makeCard(WIDTH, bottom + (champion === null ? 0 : BANNER));
  const nameOf = (seed: number | null): string =>
    seed === null ? '' : (drawableName(captions[`name${seed}`] ?? '') ?? `${captions.seed} ${seed + 1}`);
  pen.textBaseline = 'middle';

  for (const [round, ofRound] of rounds.entries()) {
    const perPanel = ofRound.length / panels;
    const span = rowHeight * 2 ** round;
    for (const [index, place] of ofRound.entries()) {
      const row = index % perPanel;
      const x = MARGIN + (Math.floor(index / perPanel) * rounds.length + round) * column;
      const middle = HEADER + (row - (row % 2) + 1) * span;
      // The two places of a first-round pairing stand closer to each other than to their neighbours.
      const y = middle + (row % 2 === 0 ? -1 : 1) * (span / 2 - (round === 0 ? 3 : 0));
      const box = { x, y, width: column - GAP, height: rowHeight - 8 };
      pen.fillStyle = COLOURS.faint;
      if (row === 0) paintCentred(pen, captions[`round${round}`] ?? '', 24, { ...box, y: HEADER / 2 + 2 });
      if (place.status !== 'empty') paintJoin(pen, box, middle, round < rounds.length - 1);
      paintPlace(pen, place, nameOf(place.seed), box);
    }
  }
  if (champion !== null) paintChampion(pen, nameOf(champion), bottom);
  return canvas.toBuffer('image/png');
}
