import { expect } from 'vitest';

export async function deleteData(player) {
  const { board } = await player.command('privacy');
  await player.click(board, 'Delete my data');
  await player.click(board, 'Delete everything');
  expect(board.text).toContain('I have deleted your data');
}
