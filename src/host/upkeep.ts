import { pruneAssets } from '../store/assets.js';
import { pruneTallies } from '../store/tallies.js';
import type { Host } from './host.js';

/** Deletes what is no longer needed. Every process runs it once a minute, so it must be cheap and safe to repeat. */
export async function upkeep({ db, clock }: Host): Promise<void> {
  await pruneTallies(db, clock.now());
  await pruneAssets(db, clock.now());
}
