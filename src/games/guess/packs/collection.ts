import type { Upload } from '../../../core/options.js';
import { MIB } from '../../../core/options.js';
import type { Result } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import type { Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { Collection, GameCall, ReadFile } from '../../../kit/index.js';
import { topicOf } from '../learning/server-copy.js';
import { say } from '../phrases.js';
import type { filterPack, readPackFile } from '../upload/read-file.js';

const JOBS = new URL('../upload/read-file.js', import.meta.url);
const READER = { job: workerJob<typeof readPackFile>(JOBS, 'readPackFile'), maxBytes: MIB };
const FILTER_PACK = workerJob<typeof filterPack>(JOBS, 'filterPack');

export const readUpload = (
  upload: Upload,
  call: GameCall,
  filter: FilterSettings,
): Promise<Result<ReadFile>> => call.readUpload(upload, READER, { filter });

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
  // A saved pack is for the whole server, whichever channel it was saved from.
  read: async (upload, call) => readUpload(upload, call, (await call.settings()).filter),
  lessonsTopic: (name) => topicOf({ name, builtIn: false }),
};
