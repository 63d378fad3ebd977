import { expect, test } from 'vitest';
import { makeFairLimiter } from '../../../src/host/runtime/queues.js';

async function orderOf(keys, shares) {
  const limit = makeFairLimiter(shares);
  const order = [];
  await Promise.all([...keys].map((key) => limit(key, async () => order.push(key))));
  return order.join('');
}

test('keys take turns, however much one asks for', async () => {
  expect(await orderOf('aaaabbc', { atOnce: 1, atOncePerKey: 1 })).toBe('aabcaba');
});

test('a newcomer can be let past a backlog of many keys', async () => {
  expect(await orderOf('abcz', { atOnce: 1, atOncePerKey: 1, newcomersFirst: true })).toBe('azcb');
});

test('a key that is stuck holds only its own share, and a failure frees its place', async () => {
  const limit = makeFairLimiter({ atOnce: 3, atOncePerKey: 2 });
  let started = 0;
  for (let count = 0; count < 5; count++) void limit('stuck', () => new Promise(() => started++));
  await expect(limit('other', () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect([await limit('other', async () => 'ran'), started]).toEqual(['ran', 2]);
});
