import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { systemClock } from '../../../src/clock.js';
import { MINUTE, SECOND } from '../../../src/core/time.js';
import { Busy } from '../../../src/host/runtime/limits.js';
import { scheduleJobs } from '../../../src/store/due-jobs.js';
import { startParlor } from '../../support/parlor.js';
import { rows } from '../../support/records.js';
import { duel } from '../../support/ttt.js';

test('the real clock notices time that it did not see pass', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  systemClock.now();
  const before = systemClock.lastJumpAt();
  for (let seconds = 0; seconds < 60; seconds++) vi.setSystemTime(systemClock.now() + SECOND);
  expect(systemClock.lastJumpAt()).toBe(before);
  vi.setSystemTime(Date.now() + 11 * MINUTE);
  expect(systemClock.now()).toBe(systemClock.lastJumpAt());
});

test('nobody loses because the machine slept', async () => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  parlor.clock.jump(11 * MINUTE);
  await parlor.advance(4 * MINUTE);
  expect(board.text).toContain('**Ann** to move');
  await parlor.advance(MINUTE + SECOND);
  expect(board.text).toContain('ran out of time');
});

test.each([
  ['before the reminder', 0],
  ['after the reminder', 3 * MINUTE],
])('a game whose board is deleted %s leaves no ping and no result', async (_, wait) => {
  const parlor = await startParlor();
  const board = await duel(parlor);
  await parlor.ann.click(board, 4);
  await parlor.advance(wait);
  parlor.discord.deleteMessage(board.id);
  await parlor.advance(3 * MINUTE);
  expect([parlor.chat(), await rows(parlor.db, 'results'), await rows(parlor.db, 'seats')]).toEqual([
    [],
    [],
    [],
  ]);
});

test("one server's pile of deadlines does not hold up another's", async () => {
  const parlor = await startParlor();
  for (let count = 0; count < 12; count++) await parlor.addPlayer(`P${count}`).command('ttt');
  const elsewhere = parlor.discord.addChannel({ guild: parlor.discord.addGuild() });
  const { board } = await parlor.ann.in(elsewhere).command('ttt');
  const isHere = ({ route, path }) => route === 'channel-edit' && path.includes(parlor.channel.id);
  const holds = Array.from({ length: 12 }, () => parlor.discord.hold(isHere));
  parlor.clock.advance(20 * MINUTE);
  await new Promise((resolve) =>
    parlor.discord.on('request', () => board.text.includes('ran out') && resolve(undefined)),
  );
  expect(parlor.chat().filter(({ text }) => text.includes('ran out'))).toEqual([]);
  for (const held of holds) held.release();
  await parlor.idle();
  expect(parlor.chat().filter(({ text }) => text.includes('ran out'))).toHaveLength(12);
});

async function startWithJobs(run, more = {}) {
  const parlor = await startParlor({
    features: [{ commands: [], jobs: [{ name: 'probe', data: z.int(), run, ...more }] }],
  });
  const schedule = (...numbers) =>
    scheduleJobs(
      parlor.db,
      numbers.map((data) => ({
        name: 'probe',
        id: `${data}`,
        guildId: null,
        dueAt: parlor.clock.now(),
        data,
      })),
    );
  return { parlor, schedule };
}

test('a due job that fails is run again, also by a new process, until it succeeds', async () => {
  let runs = 0;
  const { parlor, schedule } = await startWithJobs(async () => {
    if (++runs < 3) throw new Busy();
  });
  await schedule(1);
  await parlor.advance(SECOND);
  await parlor.advance(SECOND);
  expect(runs).toBe(1);
  await parlor.restart();
  for (let minutes = 0; minutes < 4; minutes++) await parlor.advance(MINUTE);
  expect([runs, await rows(parlor.db, 'due_jobs')]).toEqual([3, []]);
});

test('jobs with a pace start no faster', async () => {
  const done = [];
  const { parlor, schedule } = await startWithJobs(async (number) => void done.push(number), {
    perSecond: 2,
  });
  await schedule(1, 2, 3);
  await parlor.advance(SECOND);
  expect(done).toHaveLength(2);
  await parlor.advance(SECOND);
  expect(done.sort()).toEqual([1, 2, 3]);
});
