// Takes a member's file, tells them how it was read, and reads it another way if they ask.

import { z } from 'zod';
import { LANGUAGES, type Language } from '../../../core/language.js';
import type { Upload } from '../../../core/options.js';
import { MIB } from '../../../core/options.js';
import { ok, type Result } from '../../../core/result.js';
import { menu, type Screen } from '../../../core/screen.js';
import type { FilterSettings } from '../../../core/settings.js';
import { bold } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import type { GameCall, ReadFile } from '../../../kit/index.js';
import { type Asset, defineHandler, makeAsset } from '../../../kit/index.js';
import { say } from '../phrases.js';
import { startOn, type Terms, termsSchema } from '../start.js';
import type { Supply } from '../words/sources.js';
import type { ReadList, readAs, readWords } from './read.js';
import { type ListFile, READINGS } from './readings.js';

const JOBS = new URL('./read.js', import.meta.url);
const READER = { job: workerJob<typeof readWords>(JOBS, 'readWords'), maxBytes: MIB };
const READ_AS = workerJob<typeof readAs>(JOBS, 'readAs');

// Beside two hashes, a custom id has room for a name of six letters.
const PLAY_ANOTHER_WAY = 'reread';
const SAVE_ANOTHER_WAY = 'resave';

/** A menu's address holds the hash of the kept file, and the hash of the list that it was read as. */
const menuArgs = z.tuple([z.string(), z.string()]);

// Here and not beside `ListFile`, so that a reader's thread starts without loading zod.
const listFileSchema: z.ZodType<ListFile> = z.object({
  name: z.string(),
  content: z.union([z.string(), z.array(z.array(z.string()))]),
  sheet: z.string().optional(),
});

const toPlay = z.object({ file: listFileSchema, terms: termsSchema, language: z.enum(LANGUAGES) });
const toSave = z.object({ file: listFileSchema, name: z.string() });

/**
 * Keeps the file with what it was attached for, as an asset that nothing refers to and that is therefore pruned
 * after an hour. Undefined when it reads in one way only, or the member's quota has no room for it.
 */
async function keepFile(call: GameCall, { file }: ReadList, purpose: object): Promise<string | undefined> {
  if (!file) return undefined;
  const asset = makeAsset(JSON.stringify({ ...purpose, file }));
  const refusal = await call.keepUpload(asset);
  return refusal ? undefined : asset.hash;
}

const keptFile = async (call: GameCall, hash: string): Promise<unknown> =>
  JSON.parse((await call.readAsset(hash)) ?? 'null');

function menuRows(
  use: 'play' | 'save',
  { others }: ReadList,
  kept: string | undefined,
  list: Asset,
): Screen['rows'] {
  if (kept === undefined || others.length === 0) return [];
  const to = use === 'play' ? PLAY_ANOTHER_WAY : SAVE_ANOTHER_WAY;
  const choices = others.map(({ reading, preview }) => ({
    value: reading,
    label: say(`file.reading.${reading}`),
    description: preview,
  }));
  return [[menu({ to, args: [kept, list.hash] }, say(`file.menu.${use}`), choices)]];
}

const supplyOf = ({ content }: ReadList, language: Language): Supply => ({
  source: { kind: 'list', name: null, language },
  asset: makeAsset(content),
  uploaded: true,
});

export async function playUpload(
  call: GameCall,
  upload: Upload,
  terms: Terms,
  language: Language,
): Promise<void> {
  const filter = await call.filter(terms.mode === 'private');
  const read = await call.readUpload(upload, READER, { filter });
  if (!read.ok) return call.reply.tell(read.reason);
  const supply = supplyOf(read.value, language);
  await startOn(call, supply, terms);
  const kept = await keepFile(call, read.value, { terms, language });
  await call.reply.post(
    { lines: read.value.notes, rows: menuRows('play', read.value, kept, supply.asset) },
    'private',
  );
}

/** Reads the file of `/parlor words add`. */
export async function collectUpload(
  upload: Upload,
  call: GameCall,
  name?: string,
): Promise<Result<ReadFile>> {
  const { filter } = await call.settings();
  const read = await call.readUpload(upload, READER, { filter });
  if (!read.ok) return read;
  const { content, entries, notes } = read.value;
  const kept = await keepFile(call, read.value, { name });
  return ok({ content, entries, notes, rows: menuRows('save', read.value, kept, makeAsset(content)) });
}

const readAgain = (
  call: GameCall,
  file: ListFile,
  choice: unknown,
  filter: FilterSettings,
): Promise<Result<ReadList>> => call.run(READ_AS, { file, filter, reading: z.enum(READINGS).parse(choice) });

export const playAnotherWay = defineHandler({
  name: PLAY_ANOTHER_WAY,
  args: menuArgs,
  async run([hash], { choice }, call): Promise<void> {
    const { reply } = call;
    const refusal = await call.refuseContent();
    if (refusal) return reply.tell(refusal);
    const kept = toPlay.safeParse(await keptFile(call, hash));
    if (!kept.success) return reply.tell(say('file.gone'));
    const { file, terms, language } = kept.data;
    const read = await readAgain(call, file, choice, await call.filter(terms.mode === 'private'));
    if (!read.ok) return reply.tell(read.reason);
    const supply = supplyOf(read.value, language);
    await reply.update({ lines: read.value.notes, rows: menuRows('play', read.value, hash, supply.asset) });
    return startOn(call, supply, terms);
  },
});

export const saveAnotherWay = defineHandler({
  name: SAVE_ANOTHER_WAY,
  args: menuArgs,
  needs: 'manageServer',
  async run([hash, earlier], { choice }, call): Promise<void> {
    const { reply } = call;
    const kept = toSave.safeParse(await keptFile(call, hash));
    if (!kept.success) return reply.tell(say('file.gone'));
    const { file, name } = kept.data;
    const read = await readAgain(call, file, choice, (await call.settings()).filter);
    if (!read.ok) return reply.tell(read.reason);
    const saved = await call.savedFiles('words');
    if (!saved.some((list) => list.name === name && list.asset === earlier))
      return reply.tell(say('file.changed', { name: bold(name) }));
    const { content, entries, notes } = read.value;
    const rows = menuRows('save', read.value, hash, makeAsset(content));
    return call.saveFile(name, { content, entries, notes, rows });
  },
});
