// Declares word lists as files: to play on, to save, to add to and to export.
import { z } from 'zod';
import {
  type Collection,
  defineFiles,
  defineHandler,
  LANGUAGES,
  MIB,
  makeAsset,
  workerJob,
} from '../../../kit/index.js';
import type { readWords } from '../list-file/read.js';
import { say } from '../phrases.js';
import { startOn, termsSchema } from '../start.js';
import type { appendWords, exportWords } from './stored.js';

const JOBS = new URL('./stored.js', import.meta.url);
const READ = workerJob<typeof readWords>(new URL('../list-file/read.js', import.meta.url), 'readWords');
const EXPORT = workerJob<typeof exportWords>(JOBS, 'exportWords');

export const wordFiles = defineFiles({
  reader: { job: READ, maxBytes: MIB },
  terms: termsSchema.extend({ language: z.enum(LANGUAGES) }),
  play: ({ content }, { language, ...terms }, call) =>
    startOn(
      call,
      { source: { kind: 'list', name: null, language }, asset: makeAsset(content), uploaded: true },
      terms,
    ),
});

export const wordLists: Collection = {
  kind: 'words',
  append: workerJob<typeof appendWords>(JOBS, 'appendWords'),
  export: async ({ asset }, call) => ({
    extension: 'csv',
    data: await call.run(EXPORT, (await call.readAsset(asset)) ?? ''),
  }),
};

/** Release 0.2.0 posted these menus under a list that it had read. */
export const earlierMenus = ['reread', 'resave'].map((name) =>
  defineHandler({
    name,
    args: z.unknown(),
    run: (_args, _inputs, call) => call.reply.tell(say('file.gone')),
  }),
);
