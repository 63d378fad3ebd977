import { expect, test } from 'vitest';
import { PHONE } from './chat.js';
import { startParlor } from './parlor.js';
import { textOf, usePlayground } from './setup.js';

const open = usePlayground(startParlor);

test('a night is planned through its question, and starts its first part, on a phone', async () => {
  const { page, send, press, messages, posted } = await open(PHONE);
  const question = await send('/night games:hangman, ttt when:tomorrow at 8 time-zone:Berlin');
  await textOf(question).toContain('Which do you mean');
  await question.getByText('Pick the start').click();
  const planned = await posted(() => page.getByRole('option', { name: /8:00\sPM/ }).click());
  await textOf(planned).toContain('Hangman race');
  await press(planned, 'Remind me');
  await press(planned, 'Start now');
  const board = messages.filter({ hasText: "It's starting! @Alice" }).last();
  await press(board, 'Play now');
  await textOf(messages.last()).toContain('Word 1 of 3');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
});
