import { threadId } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { workerJob } from '../../src/core/worker-job.js';
import { Busy } from '../../src/host/runtime/busy.js';
import { JOB_LIMIT_MS, OverLimit, SMALL_FILE_BYTES } from '../../src/workers/limits.js';
import { makePool } from '../../src/workers/pool.js';
import { makeFakeClock } from '../support/clock.js';

const named = (name) => workerJob(new URL('./jobs.js', import.meta.url), name);

function openPool(clock = makeFakeClock()) {
  const pool = makePool(() => {}, clock);
  onTestFinished(() => pool.close());
  return pool;
}

test('a job runs on another thread, and a crash costs only that job', async () => {
  const pool = openPool();
  expect(await pool.run(named('whereAmI'))).not.toBe(threadId);
  await expect(pool.run(named('crash'))).rejects.toThrow('exited');
  expect(await pool.run(named('whereAmI'))).toEqual(expect.any(Number));
});

test('the queue is bounded', async () => {
  const pool = openPool();
  const results = await Promise.allSettled(Array.from({ length: 70 }, () => pool.run(named('whereAmI'))));
  expect(results.filter(({ reason }) => reason instanceof Busy)).toHaveLength(6);
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(64);
});

/** A large file's job that runs until it is released. */
function largeJob(pool) {
  const flag = new Int32Array(new SharedArrayBuffer(8));
  return {
    result: pool.run(named('spin'), { flag }, [new ArrayBuffer(SMALL_FILE_BYTES + 1)]),
    started: () => Atomics.waitAsync(flag, 0, 0).value,
    release: () => Atomics.store(flag, 1, 1),
  };
}

test('a stuck large file holds up no picture or small file, and is ended at no cost to the next', async () => {
  const clock = makeFakeClock();
  const pool = openPool(clock);
  const [stuck, next] = [largeJob(pool), largeJob(pool)];
  await stuck.started();
  await Promise.all([pool.run(named('whereAmI')), pool.run(named('whereAmI'), {}, [new ArrayBuffer(9)])]);
  clock.advance(JOB_LIMIT_MS);
  await expect(stuck.result).rejects.toBeInstanceOf(OverLimit);
  await next.started();
  clock.advance(JOB_LIMIT_MS - 1);
  next.release();
  expect(await next.result).toBe('done');

  const last = largeJob(pool);
  const ended = expect(last.result).rejects.toThrow();
  await last.started();
  await pool.close();
  await ended;
});

test('a file job that fills memory outside the heap is ended', async () => {
  await expect(openPool().run(named('hoard'), {}, [new ArrayBuffer(9)])).rejects.toBeInstanceOf(OverLimit);
});

test.each([
  ['a file', 1, () => [new ArrayBuffer(9)]],
  ['a picture', 8, () => []],
])('what %s leaves behind is collected by job %i', async (_, jobs, handedOver) => {
  const pool = openPool();
  const hasGarbage = () => pool.run(named('hasGarbage'), {}, handedOver());
  expect(await hasGarbage()).toBe(true);
  for (let job = 1; job < jobs; job++) await hasGarbage();
  expect(await hasGarbage()).toBe(false);
});
