import type { Upload } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import type { Result } from '../../../core/result.js';
import type { FilterSettings } from '../../../core/settings.js';
import type { Text } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import { takeUpload } from '../../../files/upload.js';
import type { Call } from '../../../host/api/context.js';
import type { Collected, Collection } from '../../../host/api/game.js';
import { filterFor } from '../../../moderation/guards.js';
import { filterStored } from '../../../moderation/stored.js';
import { MIB } from '../../../workers/limits.js';
import { forgetLessons, lessonsLearned } from '../learning/server-copy.js';
import type { filterPack, readPackFile } from '../upload/read-file.js';

const say = phrases('guess');

const JOBS = new URL('../upload/read-file.js', import.meta.url);
const READER = { job: workerJob<typeof readPackFile>(JOBS, 'readPackFile'), maxBytes: MIB };
const FILTER_PACK = workerJob<typeof filterPack>(JOBS, 'filterPack');

export const readUpload = (upload: Upload, call: Call, filter: FilterSettings): Promise<Result<Collected>> =>
  takeUpload(call, upload, READER, { filter });

/** Refuses to show a saved or attached pack that holds something which the filter has since come to block. */
export async function refuseBlockedPack(
  call: Call,
  name: string,
  hash: string,
  isPrivate: boolean,
): Promise<Text | undefined> {
  const filter = await filterFor(call, isPrivate);
  const passed = await filterStored(call, FILTER_PACK, hash, filter, say('refuse.blocked', { name }));
  return passed.ok ? undefined : passed.reason;
}

export const packCollection: Collection = {
  kind: 'pack',
  // A saved pack is for the whole server, whichever channel it was saved from.
  read: async (upload, call) => readUpload(upload, call, (await call.settings()).filter),
  learned: (db, guildId, name) => lessonsLearned(db, guildId, { name, builtIn: false }),
  forget: (db, guildId, name) => forgetLessons(db, guildId, { name, builtIn: false }),
};
