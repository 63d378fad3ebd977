import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Drawing } from '../../core/picture.js';
import { COLOURS, fitFont, font, makeCard } from '../../kit/drawing.js';

export interface Week {
  /** Its Monday, as the reader writes it. */
  readonly date: string;
  readonly played: number;
  readonly cameBack: number;
  readonly started: number;
  readonly finished: number;
}

type Caption = 'members' | 'cameBack' | 'newcomers' | 'games' | 'finished' | 'unfinished';

/** Bars of a `total` for each week, whose lower `part` is in full colour and the rest pale. */
interface Panel {
  readonly title: string;
  readonly partName: string;
  readonly restName: string;
  readonly colour: string;
  readonly bars: readonly { readonly total: number; readonly part: number; readonly date: string }[];
}

const WIDTH = 720;
const MARGIN = 24;
const PANEL = { height: 330, title: 36, key: 76, top: 130, bottom: 280, dates: 304 } as const;
const PALE = 0.38;
const WEEKS_BETWEEN_DATES = 3;

function paintBlock(
  pen: SKRSContext2D,
  colour: string,
  alpha: number,
  ...box: [number, number, number, number]
): void {
  Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
  pen.fillRect(...box);
  pen.globalAlpha = 1;
}

function paintHeading(pen: SKRSContext2D, { title, partName, restName, colour }: Panel): void {
  Object.assign(pen, { fillStyle: COLOURS.ink, textAlign: 'left', textBaseline: 'middle' });
  fitFont(pen, title, 30, WIDTH - 2 * MARGIN);
  pen.fillText(title, MARGIN, PANEL.title);
  let x = MARGIN;
  for (const [name, alpha] of [
    [partName, 1],
    [restName, PALE],
  ] as const) {
    paintBlock(pen, colour, alpha, x, PANEL.key - 12, 24, 24);
    Object.assign(pen, { font: font(24, 'normal'), fillStyle: COLOURS.ink });
    pen.fillText(name, x + 34, PANEL.key);
    x += 34 + pen.measureText(name).width + 32;
  }
}

function paintBars(pen: SKRSContext2D, { bars, colour }: Panel): void {
  const step = (WIDTH - 2 * MARGIN) / bars.length;
  const highest = Math.max(1, ...bars.map(({ total }) => total));
  const scale = (PANEL.bottom - PANEL.top) / highest;
  paintBlock(pen, COLOURS.faint, 1, MARGIN, PANEL.bottom, WIDTH - 2 * MARGIN, 2);
  for (const [index, { total, part, date }] of bars.entries()) {
    const left = MARGIN + index * step;
    const top = PANEL.bottom - total * scale;
    paintBlock(pen, colour, PALE, left + 6, top, step - 12, total * scale);
    paintBlock(pen, colour, 1, left + 6, PANEL.bottom - part * scale, step - 12, part * scale);
    Object.assign(pen, { textAlign: 'center', fillStyle: total > 0 ? COLOURS.ink : COLOURS.faint });
    fitFont(pen, String(highest), 24, step - 8);
    pen.fillText(String(total), left + step / 2, top - 16);
    if ((bars.length - 1 - index) % WEEKS_BETWEEN_DATES !== 0) continue;
    Object.assign(pen, { font: font(24, 'normal'), fillStyle: COLOURS.faint });
    pen.fillText(date, left + step / 2, PANEL.dates);
  }
}

/** Members above and games below, week by week. */
export function paintActivity({ data: weeks, captions }: Drawing<readonly Week[], Caption>): Uint8Array {
  const panels: Panel[] = [
    {
      title: captions.members,
      partName: captions.cameBack,
      restName: captions.newcomers,
      colour: COLOURS.series[0],
      bars: weeks.map(({ date, played, cameBack }) => ({ date, total: played, part: cameBack })),
    },
    {
      title: captions.games,
      partName: captions.finished,
      restName: captions.unfinished,
      colour: COLOURS.green,
      bars: weeks.map(({ date, started, finished }) => ({ date, total: started, part: finished })),
    },
  ];
  const { canvas, pen } = makeCard(WIDTH, panels.length * PANEL.height + 8);
  for (const panel of panels) {
    paintHeading(pen, panel);
    paintBars(pen, panel);
    pen.translate(0, PANEL.height);
  }
  return canvas.toBuffer('image/png');
}
