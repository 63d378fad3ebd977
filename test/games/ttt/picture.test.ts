import { expect, test, vi } from 'vitest';
import { paintWin } from '../../../src/games/ttt/picture.js';

test.each([
  ['XXXOO....', [0, 1, 2]],
  ['XOXXO..O.', [1, 4, 7]],
  ['XOOOXXXOX', [0, 4, 8]],
  ['XOXOXOX..', [2, 4, 6]],
])('the win on %s is an animation under 100 KB that plays once', (cells, line) => {
  const gif = Buffer.from(paintWin({ data: { cells, line }, captions: {} }));
  const text = gif.toString('latin1');
  expect(text.startsWith('GIF89a')).toBe(true);
  expect(text.split('\x21\xf9\x04').length).toBeGreaterThan(20);
  // Without this extension a GIF does not loop.
  expect(text).not.toContain('NETSCAPE2.0');
  expect(gif.length).toBeLessThan(100_000);
});

test('a win looks the same whichever were drawn before it', async () => {
  const win = (cells) => ({ data: { cells, line: [0, 4, 8] }, captions: {} });
  for (const cells of ['XO.OX...X', 'X.O.XO..X', 'OXX.OX..O', 'X...X.OOX']) paintWin(win(cells));
  vi.resetModules();
  const fresh = await import('../../../src/games/ttt/picture.js');
  expect(paintWin(win('XO..X..OX'))).toEqual(fresh.paintWin(win('XO..X..OX')));
});
