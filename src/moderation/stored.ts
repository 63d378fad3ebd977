import { LRUCache } from 'lru-cache';
import type { FilterSettings } from '../core/settings.js';
import type { WorkerJob } from '../core/worker-job.js';
import type { Call } from '../host/api/context.js';
import { type Asset, makeAsset } from '../host/runtime/assets.js';
import { readAsset } from '../store/sessions/assets.js';
import { MIB } from '../workers/limits.js';

/** Gives what a filter leaves of an asset's content: the same text if it blocks nothing, and null if it cannot be played. */
export type FilterJob = WorkerJob<
  { readonly content: string; readonly filter: FilterSettings },
  string | null
>;

/** What each filter leaves of each asset, which is nearly always all of it. */
const filtered = new LRUCache<string, Asset>({
  maxSize: 2 * MIB,
  sizeCalculation: ({ content = '' }, key) => key.length + content.length,
});

/**
 * A list or pack may have been stored before the filter was turned on, or before a word was added to it. Undefined
 * means that it cannot be played.
 */
export async function filterStored(
  { host }: Call,
  job: FilterJob,
  hash: string,
  filter: FilterSettings,
): Promise<Asset | undefined> {
  const key = JSON.stringify([hash, filter]);
  const known = filter.on ? filtered.get(key) : { hash };
  if (known) return known;
  const content = await readAsset(host.db, hash);
  const left = await host.workers.run(job, { content, filter });
  if (left === null) return undefined;
  const asset = left === content ? { hash } : makeAsset(left);
  filtered.set(key, asset);
  return asset;
}
