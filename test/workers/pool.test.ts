import { threadId } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { drawn } from '../../src/core/picture.js';
import { workerJob } from '../../src/core/worker-job.js';
import { makePictures } from '../../src/discord/messages/pictures.js';
import { Busy } from '../../src/host/runtime/limits.js';
import { JOB_LIMIT_MS, OverLimit, thinkingBudget } from '../../src/workers/limits.js';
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

test('the queue of short jobs is bounded', async () => {
  const pool = openPool();
  const results = await Promise.allSettled(Array.from({ length: 70 }, () => pool.run(named('whereAmI'))));
  expect(results.filter(({ reason }) => reason instanceof Busy)).toHaveLength(6);
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(64);
});

/** A job that runs until it is released. */
function stuckJob(pool, lane = 'largeFiles') {
  const flag = new Int32Array(new SharedArrayBuffer(8));
  return {
    result: pool.run(named('spin'), { flag }, { lane }),
    started: () => Atomics.waitAsync(flag, 0, 0).value,
    release: () => Atomics.store(flag, 1, 1),
  };
}

test('a stuck large file holds up no picture or small file, and is ended at no cost to the next', async () => {
  const clock = makeFakeClock();
  const pool = openPool(clock);
  const [stuck, next] = [stuckJob(pool), stuckJob(pool)];
  await stuck.started();
  await Promise.all([pool.run(named('whereAmI')), pool.run(named('whereAmI'), {}, { lane: 'pictures' })]);
  clock.advance(JOB_LIMIT_MS);
  await expect(stuck.result).rejects.toBeInstanceOf(OverLimit);
  await next.started();
  clock.advance(JOB_LIMIT_MS - 1);
  next.release();
  expect(await next.result).toBe('done');

  const last = stuckJob(pool);
  const ended = expect(last.result).rejects.toThrow();
  await last.started();
  await pool.close();
  await ended;
});

test('a file job that fills memory outside the heap is ended', async () => {
  await expect(openPool().run(named('hoard'))).rejects.toBeInstanceOf(OverLimit);
});

test('300 boards that end at once all get their pictures, and equal ones are drawn once', async () => {
  const pictures = makePictures(openPool());
  const ask = (data) => pictures(drawn(named('paint'), { data, alt: 'A picture' }), { language: 'en' });
  const wanted = Array.from({ length: 300 }, (_, board) => board % 100);
  const files = await Promise.all(wanted.map(ask));
  expect(files.map(({ data }) => data[0])).toEqual(wanted);
  expect(new Set(files.map(({ data }) => data)).size).toBe(100);
  expect((await ask(7)).data).toBe(files[7].data);
});

test('a picture that could not be drawn is tried again for the next board', async () => {
  const outcomes = [() => Promise.reject(new Error('crashed')), async () => Uint8Array.of(1)];
  const pictures = makePictures({ run: () => outcomes.shift()() });
  const ask = () => pictures(drawn(named('paint'), { data: 1, alt: 'A picture' }), { language: 'en' });
  await expect(ask()).rejects.toThrow('crashed');
  expect((await ask()).data).toEqual(Uint8Array.of(1));
});

test('thinking waits behind no other lane, and a crowd thinks less and is never refused', async () => {
  const pool = openPool();
  const stuck = ['short', 'pictures', 'largeFiles'].flatMap((lane) => [
    stuckJob(pool, lane),
    stuckJob(pool, lane),
  ]);
  const think = (game) => pool.think(named('echo'), { game });
  expect(await think(0)).toEqual({ game: 0, ms: 1000 });
  const crowd = await Promise.all(Array.from({ length: 100 }, (_, game) => think(game)));
  expect([crowd[0], crowd[50]]).toEqual([
    { game: 0, ms: 20 },
    { game: 50, ms: 40 },
  ]);
  expect(await think(0)).toEqual({ game: 0, ms: 1000 });
  for (const { release } of stuck) release();
  await Promise.all(stuck.map(({ result }) => result));
});

test.each([
  ['100 at once', () => 0],
  ['99 just behind one that has a whole second', (game) => Math.min(game, 1)],
  ['one every 10 ms', (game) => game * 10],
  ['one every 300 ms', (game) => game * 300],
])('searches that use all their time are answered in about two seconds: %s', (_, askedAt) => {
  const asked = Array.from({ length: 100 }, (_, game) => askedAt(game));
  let now = 0;
  for (const [game, at] of asked.entries()) {
    now = Math.max(now, at);
    const waited = asked.slice(game).flatMap((other) => (other <= now ? [now - other] : []));
    const ms = thinkingBudget(waited);
    now += ms;
    expect(ms).toBeGreaterThanOrEqual(5);
    expect(now - at).toBeLessThanOrEqual(2500);
  }
});
