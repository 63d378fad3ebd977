import { expect, test } from 'vitest';
import { makeRoom } from '../../src/playground/room.js';
import { play } from '../commands/daily/support.js';
import { startParlor } from '../support/parlor.js';

async function start() {
  const parlor = await startParlor();
  const room = makeRoom(parlor.discord);
  const updates = [];
  room.updates.on('update', (update) => updates.push(update));
  return { parlor, updates };
}

test('a shared result is not shown as a reply to the private board, which its readers cannot see', async () => {
  const { parlor, updates } = await start();
  const { board: shared } = await parlor.ann.click(await play(parlor, parlor.ann, 1), 'Share');
  const { message } = updates.findLast((update) => update.message?.id === shared.id);
  expect([message.visibleTo, message.replyTo]).toEqual([undefined, undefined]);
});

test('reaching for a deleted board is no error', async () => {
  const { parlor, updates } = await start();
  const codes = [];
  parlor.discord.on('refusal', ({ code }) => codes.push(code));
  parlor.discord.deleteMessage((await parlor.ann.command('ttt')).board.id);
  await parlor.advance(11 * 60_000);
  expect(codes).toContain(10008);
  expect(updates.filter(({ kind }) => kind === 'error')).toEqual([]);
});
