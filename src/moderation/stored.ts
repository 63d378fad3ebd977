import { LRUCache } from 'lru-cache';
import { MIB } from '../core/options.js';
import { ok, type Result, refuse } from '../core/result.js';
import type { FilterSettings } from '../core/settings.js';
import type { Text } from '../core/text.js';
import type { Call } from '../host/api/host.js';
import type { FilterJob } from '../kit/call.js';
import { type Asset, makeAsset, namingBlocked } from '../kit/call.js';
import { readAsset } from '../store/sessions/assets.js';

/** What each filter leaves of each asset, which is nearly always all of it. */
const filtered = new LRUCache<string, Asset>({
  maxSize: 2 * MIB,
  sizeCalculation: ({ content = '' }, key) => key.length + content.length,
});

/**
 * A list or pack may have been stored before the filter was turned on, or before a word was added to it. One that
 * cannot be played is refused with `refusal` and the blocked words.
 */
export async function filterStored(
  { host }: Call,
  job: FilterJob,
  hash: string,
  filter: FilterSettings,
  refusal: Text,
): Promise<Result<Asset>> {
  const key = JSON.stringify([hash, filter]);
  const known = filter.on ? filtered.get(key) : { hash };
  if (known) return ok(known);
  const content = await readAsset(host.db, hash);
  const left = await host.workers.run(job, { content, filter });
  if (typeof left !== 'string') return refuse(namingBlocked(refusal, left.blocked));
  const asset = left === content ? { hash } : makeAsset(left);
  filtered.set(key, asset);
  return ok(asset);
}
