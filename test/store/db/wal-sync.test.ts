import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeWalSync } from '../../../src/store/db/wal-sync.js';
import { startParlor } from '../../support/parlor.js';
import { duel, squares } from '../../support/ttt.js';

/** A log whose syncs end when the test says. */
function heldLog() {
  const syncs = [];
  const wal = makeWalSync(() => new Promise((end, fail) => syncs.push({ end, fail })));
  const done = [];
  function save(name) {
    wal.noteWrite();
    wal.synced().then(
      () => done.push(name),
      () => done.push(`${name} failed`),
    );
  }
  return { wal, syncs, done, save };
}

test('saves that wait together share a sync, and none counts on one that began before it', async () => {
  const { wal, syncs, done, save } = heldLog();
  for (const name of ['a', 'b']) save(name);
  await setImmediate();
  for (const name of ['c', 'd']) save(name);
  syncs[0].end();
  await setImmediate();
  expect(done).toEqual(['a', 'b']);
  syncs[1].end();
  await wal.synced();
  expect([done, syncs.length]).toEqual([['a', 'b', 'c', 'd'], 2]);
});

test('a sync that fails shows nothing, and is tried again', async () => {
  const { wal, syncs, done, save } = heldLog();
  save('a');
  await setImmediate();
  syncs[0].fail(new Error('EIO'));
  await setImmediate();
  void wal.synced();
  await setImmediate();
  expect([done, syncs.length]).toEqual([['a failed'], 2]);
});

test('a move is shown only once it is synced, and a slow disk does not keep it from being acknowledged', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  let endSync = () => {};
  const waiting = new Promise((reached) => {
    parlor.bot.host.synced = () =>
      new Promise((end) => {
        endSync = end;
        reached();
      });
  });
  const click = parlor.ann.click(board, 4);
  await waiting;
  parlor.clock.advance(1500);
  await click.pending.interaction.answered;
  expect(squares(board)).not.toContain('❌');
  endSync();
  await click;
  expect(squares(board)).toContain('❌');
});
