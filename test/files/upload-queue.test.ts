import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MIB } from '../../src/core/options.js';
import { ok } from '../../src/core/result.js';
import { MINUTE } from '../../src/core/time.js';
import { makeUploadQueue } from '../../src/files/upload-queue.js';
import { makeFakeClock } from '../support/clock.js';
import { markdown } from '../support/render.js';

function openQueue() {
  const clock = makeFakeClock();
  const queue = makeUploadQueue(clock);
  const events = [];
  const running = [];
  const attach = (memberId, bytes = 10 * MIB) =>
    queue({ memberId, bytes, tell: async () => void events.push(`${memberId} waits`) }, () => {
      events.push(`${memberId} downloads`);
      return new Promise((resolve) => running.push(() => resolve(ok())));
    });
  const finishOne = async () => {
    await settle();
    running.shift()();
    await settle();
  };
  return { clock, queue, events, attach, finishOne };
}

test('members take turns, and whoever waits is told before their download', async () => {
  const { events, attach, finishOne } = openQueue();
  for (const member of ['ann', 'ann', 'ann', 'bob', 'cy']) void attach(member);
  await settle();
  expect(events.splice(0)).toEqual(['ann waits', 'ann waits', 'cy waits', 'ann downloads', 'bob downloads']);
  for (let turn = 0; turn < 3; turn++) await finishOne();
  expect(events).toEqual(['ann downloads', 'cy downloads', 'ann downloads']);
});

test('a small file starts at once behind a full line of large ones, which refuses more', async () => {
  const { events, attach } = openQueue();
  for (let sent = 0; sent < 120; sent++) void attach(`member ${sent % 24}`);
  expect(markdown((await attach('member 0')).reason)).toContain('already have 5 files');
  expect(markdown((await attach('bob')).reason)).toContain('again in a few minutes');
  await settle();
  events.length = 0;
  void attach('bob', 20);
  await settle();
  expect(events).toEqual(['bob downloads']);
});

test('a file that waited too long to be answered is not downloaded', async () => {
  const { clock, attach, finishOne } = openQueue();
  void attach('ann');
  const late = attach('ann');
  await settle();
  clock.advance(11 * MINUTE);
  await finishOne();
  expect(markdown((await late).reason)).toContain('again in a few minutes');
});

test('a task that throws gives its turn back', async () => {
  const { queue, events, attach } = openQueue();
  await expect(
    queue({ memberId: 'ann', bytes: MIB }, () => Promise.reject(new Error('bug'))),
  ).rejects.toThrow();
  void attach('ann');
  await settle();
  expect(events).toEqual(['ann downloads']);
});
