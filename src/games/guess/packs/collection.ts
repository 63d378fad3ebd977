import { MIB } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import type { Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Collection, GameCall } from '../../../kit/index.js';
import { topicOf } from '../learning/server-copy.js';
import { say } from '../phrases.js';
import type { filterPack, readPackFile } from '../upload/read-file.js';

const JOBS = new URL('../upload/read-file.js', import.meta.url);
export const PACK_READER = { job: workerJob<typeof readPackFile>(JOBS, 'readPackFile'), maxBytes: 2 * MIB };
const FILTER_PACK = workerJob<typeof filterPack>(JOBS, 'filterPack');

/** Refuses to show a saved or attached pack that holds something which the filter has since come to block. */
export async function refuseBlockedPack(
  call: GameCall,
  name: string,
  hash: string,
  isPrivate: boolean,
): Promise<Text | undefined> {
  const filter = await call.filter(isPrivate);
  const passed = await call.filterAsset(FILTER_PACK, hash, filter, say('refuse.blocked', { name }));
  return passed.ok ? undefined : passed.reason;
}

export const packCollection: Collection = {
  kind: 'pack',
  topics(name) {
    const pack = { name, builtIn: false };
    return [
      { name: topicOf(pack), loss: (count) => phrases('parlor')('confirm.lessons', { count }) },
      { name: topicOf(pack, 'additions'), loss: (count) => say('edit.additionsLost', { count }) },
      { name: topicOf(pack, 'proposals'), loss: (count) => say('review.lost', { count }) },
    ];
  },
};
