import { expect, test, vi } from 'vitest';
import { makeAssets } from '../../../src/host/runtime/assets.js';
import { makeAsset } from '../../../src/kit/call.js';
import { makeFakeClock } from '../../support/clock.js';
import { openDatabase } from '../../support/database.js';

test('forty of the largest packs in play are each parsed once, whatever lists are read meanwhile', async () => {
  const assets = makeAssets((await openDatabase()).db, makeFakeClock());
  const packRules = { id: 'packs', parseAsset: vi.fn((content) => content.length) };
  const listRules = { id: 'lists', assetForSetupOnly: true, parseAsset: (content) => content.length };
  const packs = Array.from({ length: 40 }, (_, index) => makeAsset(String(index).padEnd(900_000)));
  for (const pack of packs) await assets.keep(pack);
  for (const { hash } of [...packs, ...packs]) {
    await Promise.all([assets.parsed(packRules, hash), assets.parsed(packRules, hash)]);
    await assets.parsed(listRules, hash);
  }
  expect(packRules.parseAsset).toHaveBeenCalledTimes(40);
});
