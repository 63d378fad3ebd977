import { setImmediate as settle } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { keepRunning } from '../../src/cli/run.js';
import { SECOND } from '../../src/core/time.js';
import { EXIT_TRY_LATER, Fatal } from '../../src/fatal.js';
import { makeFakeClock } from '../support/clock.js';

const never = new Promise(() => {});
const away = new Fatal('Away.', EXIT_TRY_LATER);
const log = { info() {}, warn() {} };
const botThat = (lost) => ({ lost, stop: vi.fn(async () => {}) });

test('a bot that loses Discord is replaced, with longer and longer waits, until told to stop', async () => {
  const clock = makeFakeClock();
  const [first, second] = [botThat(Promise.resolve(away)), botThat(never)];
  const tries = [];
  const start = async () => (tries.push(clock.now()) < 7 ? Promise.reject(away) : second);
  let stop = () => {};
  const stopping = new Promise((resolve) => {
    stop = resolve;
  });
  const running = keepRunning(first, { start, stopping, clock, log });
  for (let step = 0; step < 100; step++) await settle().then(() => clock.advance(5 * SECOND));
  expect(tries.slice(1).map((at, index) => (at - tries[index]) / SECOND)).toEqual([10, 20, 40, 80, 120, 120]);
  expect([first, second].map((bot) => bot.stop.mock.calls.length)).toEqual([1, 0]);
  stop();
  await running;
  expect(second.stop).toHaveBeenCalledOnce();
});

test('a fault that only the owner can mend ends the run', async () => {
  const refused = new Fatal('Wrong token.');
  const parts = { start: () => expect.unreachable(), stopping: never, clock: makeFakeClock(), log };
  await expect(keepRunning(botThat(Promise.resolve(refused)), parts)).rejects.toBe(refused);
});
