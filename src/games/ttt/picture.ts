// The picture of a win, in which a runner crosses the winning line. Each line has one GIF, with both an X and an O in
// every square. Its palette says which of them show, so a board needs no drawing. `scripts/runs.ts` makes the files.
import { packagePath } from '../../core/paths.js';
import { COLOURS } from '../../core/picture.js';
import type { Line } from './position.js';

/** How much of a pixel a mark covers is told in this many steps, from none of it to all. */
export const STEPS = 5;

/** The place in the palette for a pixel of a square, by the steps that the X and the O cover of it. */
export const placeOf = (square: number, x: number, o: number): number => (square * STEPS + x) * STEPS + o;

export const runPath = (line: Line): string => packagePath(`data/runs/${line.join('')}.gif`);

/** The strength of a mark that is not on the winning line. */
const FAINT = 0.45;

const channelsOf = (colour: string): number[] => [...Buffer.from(colour.slice(1), 'hex')];

const PANEL = channelsOf(COLOURS.panel);

function squareColours(mark: string, strength: number): number[] {
  const ink = channelsOf(COLOURS.series[mark === 'X' ? 1 : 0]);
  return Array.from({ length: STEPS * STEPS }).flatMap((_, place) => {
    const steps = { X: Math.floor(place / STEPS), O: place % STEPS }[mark] ?? 0;
    const share = (strength * steps) / (STEPS - 1);
    return PANEL.map((panel, channel) => Math.round(panel + share * ((ink[channel] ?? 0) - panel)));
  });
}

const byMark = (strength: number): ReadonlyMap<string, readonly number[]> =>
  new Map([...'XO.'].map((mark) => [mark, squareColours(mark, strength)]));

const WINNING = byMark(1);
const OTHERS = byMark(FAINT);

/** The start of the palette, which shows a board's marks. */
export const coloursOf = (cells: string, line: Line): number[] =>
  [...cells].flatMap((mark, square) => (line.includes(square) ? WINNING : OTHERS).get(mark) ?? []);
