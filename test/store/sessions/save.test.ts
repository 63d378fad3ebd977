import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import { draft } from '../../../src/core/lifecycle/draft.js';
import { DAY, HOUR } from '../../../src/core/time.js';
import { keepAsset, pruneAssets, readAsset } from '../../../src/store/sessions/assets.js';
import { saveSession } from '../../../src/store/sessions/save.js';
import {
  countLive,
  dueSessions,
  readSession,
  seatsIn,
  setAside,
} from '../../../src/store/sessions/sessions.js';
import { openDatabase, POSTGRES_URL } from '../../support/database.js';

const plan = {
  game: 'ttt',
  gameVersion: 1,
  seating: { kind: 'open' },
  first: 'starter',
  options: {},
  asset: null,
  seed: null,
  counts: true,
  private: false,
  series: { wins: {}, draws: 0 },
  names: {},
};

function gathering(id, starter, more = {}) {
  const occasion = { id, guildId: null, channelId: '1', language: 'en', turnSeconds: null, now: 0 };
  return {
    ...draft(plan, { ...occasion, starter: { id: starter, name: `a\0'b${starter}` } }),
    phase: 'gathering',
    ...more,
  };
}

const insert = async (db, session) => (await saveSession(db, undefined, session)).session;
const holders = async (db) => (await seatsIn(db, '1')).map(({ holder }) => holder).sort();

describe('saving a session', () => {
  test('lets one of two writers from the same version through', async () => {
    const { db } = await openDatabase();
    const first = await insert(db, gathering('a', '1'));
    const savings = await Promise.all([1, 2].map((moves) => saveSession(db, first, { ...first, moves })));
    expect(savings.map(({ kind }) => kind).sort()).toEqual(['outdated', 'saved']);
    expect(await readSession(db, 'a')).toEqual(savings.find(({ session }) => session).session);
  });

  test.skipIf(POSTGRES_URL)('shares one commit with the saves that wait with it', async () => {
    const { db } = await openDatabase();
    const transactions = vi.spyOn(db, 'transaction');
    const saved = await Promise.all(['1', '2', '3'].map((id) => insert(db, gathering(id, id))));
    await Promise.all(saved.map((first) => saveSession(db, first, { ...first, moves: 1 })));
    expect(transactions).toHaveBeenCalledTimes(2);
    for (const id of ['1', '2', '3'])
      expect(await readSession(db, id)).toMatchObject({ version: 2, moves: 1 });
  });

  test.each([
    ['throws', () => Promise.reject(new Error('A bug'))],
    ['breaks a constraint', (transaction) => sql`update sessions set game = null`.execute(transaction)],
  ])('that %s fails alone, and the others are written once', async (_, fault) => {
    const { db } = await openDatabase();
    const saves = ['1', '2', '3'].map((id) =>
      saveSession(db, undefined, gathering(id, id), id === '2' ? fault : undefined),
    );
    const outcomes = await Promise.allSettled(saves);
    expect(outcomes.map(({ value }) => value?.kind)).toEqual(['saved', undefined, 'saved']);
    expect([await holders(db), await readSession(db, '2')]).toEqual([['1', '3'], undefined]);
  });

  test('gives a seat to one of two sessions that want it at once', async () => {
    const { db } = await openDatabase();
    const savings = await Promise.all(['a', 'b'].map((id) => saveSession(db, undefined, gathering(id, '1'))));
    const { session } = savings.find(({ kind }) => kind === 'saved');
    expect(savings).toContainEqual({ kind: 'seatTaken', by: session.id });
    expect(await countLive(db)).toEqual([{ game: 'ttt', sessions: 1 }]);
    expect(await readSession(db, session.id === 'a' ? 'b' : 'a')).toBeUndefined();
  });

  test('moves seats with the players, and writes nothing if any part fails', async () => {
    const { db } = await openDatabase();
    const first = await insert(db, gathering('a', '1'));
    const { session } = await saveSession(db, first, { ...first, players: ['2', '3'] });
    expect(await holders(db)).toEqual(['2', '3']);
    const failing = saveSession(db, session, { ...session, phase: 'over' }, () =>
      Promise.reject(new Error('no')),
    );
    await expect(failing).rejects.toThrow('no');
    expect(await readSession(db, 'a')).toEqual(session);
    expect(await holders(db)).toEqual(['2', '3']);
  });
});

test('only the due sessions of the given shards are found, soonest first', async () => {
  const { db } = await openDatabase();
  const onShard = (shard) => String(((1n << 38n) * 3n + BigInt(shard)) << 22n);
  await insert(db, gathering('dm', '1', { deadline: 30 }));
  await insert(db, gathering('zero', '2', { deadline: 99, remindAt: 20, guildId: onShard(0) }));
  await insert(db, gathering('two', '3', { deadline: 10, guildId: onShard(2) }));
  await insert(db, gathering('later', '4', { deadline: 31 }));
  expect(await dueSessions(db, 30, { count: 3, ids: [0, 1] }, 10)).toMatchObject([
    { id: 'zero' },
    { id: 'dm' },
  ]);
  expect(await dueSessions(db, 30, { count: 3, ids: [2] }, 10)).toMatchObject([{ id: 'two' }]);
});

test('a session that is set aside frees its seats and is kept for a week', async () => {
  const { db } = await openDatabase();
  await insert(db, gathering('a', '1'));
  await setAside(db, 'a', 0);
  expect(await holders(db)).toEqual([]);
  expect(await readSession(db, 'a')).toBeUndefined();
  const dueAt = (now) => dueSessions(db, now, { count: 1, ids: [0] }, 10);
  expect([await dueAt(7 * DAY - 1), await dueAt(7 * DAY)]).toMatchObject([[], [{ id: 'a' }]]);
});

test('an asset is pruned only when nothing refers to it and it has not been used for an hour', async () => {
  const { db } = await openDatabase();
  for (const hash of ['played', 'saved', 'reused', 'spare']) await keepAsset(db, { hash, content: hash }, 0);
  await insert(db, gathering('a', '1', { asset: 'played' }));
  await db
    .insertInto('collections')
    .values({ guild_id: '1', kind: 'words', name: 'n', asset: 'saved', entries: 1 })
    .execute();
  await keepAsset(db, { hash: 'reused' }, HOUR);
  await pruneAssets(db, HOUR + 1);
  for (const hash of ['played', 'saved', 'reused']) expect(await readAsset(db, hash)).toBe(hash);
  await expect(readAsset(db, 'spare')).rejects.toThrow('missing');
});
