import { readFileSync } from 'node:fs';
import { loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { makePictures } from '../../../src/discord/messages/pictures.js';
import { runPath } from '../../../src/games/ttt/picture.js';
import { LINES } from '../../../src/games/ttt/position.js';
import { tttScreen } from '../../../src/games/ttt/screen.js';
import { makeCard } from '../../../src/kit/drawing.js';

test.each(LINES.map((line) => [line]))(
  'the win on %j is an animation under 100 KB that plays once',
  (line) => {
    const gif = readFileSync(runPath(line));
    const text = gif.toString('latin1');
    expect(text.startsWith('GIF89a')).toBe(true);
    expect(text.split('\x21\xf9\x04').length).toBeGreaterThan(20);
    // Without this extension a GIF does not loop.
    expect(text).not.toContain('NETSCAPE2.0');
    expect(gif.length).toBeLessThan(100_000);
  },
);

/** A bright mark is a capital, and a faint one is in lower case. */
const SEEN = {
  '255,122,144 46,52,92': 'X',
  '140,84,115 46,52,92': 'x',
  '46,52,92 92,200,255': 'O',
  '46,52,92 67,119,165': 'o',
  '46,52,92 46,52,92': '.',
};

/** Reads the first frame at two points of each square: its middle, on an X, and its right, on an O. */
async function marksIn({ data }) {
  const { pen } = makeCard(372, 372);
  pen.drawImage(await loadImage(data), 0, 0);
  const colourAt = (x, y) => pen.getImageData(x, y, 1, 1).data.slice(0, 3).join();
  return Array.from({ length: 9 }, (_, square) => {
    const [x, y] = [94 + 92 * (square % 3), 94 + 92 * Math.floor(square / 3)];
    expect(colourAt(x + 37, y)).toBe('46,52,92');
    return SEEN[`${colourAt(x, y)} ${colourAt(x + 27, y)}`] ?? '?';
  }).join('');
}

test('each win shows its own marks, also when others share its line', async () => {
  const pictures = makePictures({});
  const wins = ['Xo.oX...X', 'Ox.xOx..O', 'XoooXxxoX', 'xOxxO..O.', 'oo....XXX'];
  const files = [];
  for (const win of wins) {
    const position = { cells: win.toUpperCase(), next: 'O', erasers: '' };
    const view = { position, players: { X: '1', O: '2' }, turn: 5, last: null };
    files.push(await pictures(tttScreen(view, null).picture, { language: 'en' }));
  }
  expect(await Promise.all(files.map(marksIn))).toEqual(wins);
});
