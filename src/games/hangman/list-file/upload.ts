// Takes a member's file, tells them how it was read, and reads it another way if they ask.

import { z } from 'zod';
import { saving } from '../../../commands/parlor/collections.js';
import { LANGUAGES, type Language } from '../../../core/language.js';
import type { Upload } from '../../../core/options.js';
import { phrases } from '../../../core/phrases.js';
import { ok, type Result } from '../../../core/result.js';
import { menu, type Screen } from '../../../core/screen.js';
import type { FilterSettings } from '../../../core/settings.js';
import { bold } from '../../../core/text.js';
import { workerJob } from '../../../core/worker-job.js';
import { takeUpload } from '../../../files/upload.js';
import { giveUp } from '../../../host/actions/seat-conflict.js';
import { keepUpload } from '../../../host/actions/start.js';
import { defineHandler } from '../../../host/api/command.js';
import { type Call, serverOf } from '../../../host/api/context.js';
import type { Collected } from '../../../host/api/game.js';
import { type Asset, makeAsset } from '../../../host/runtime/assets.js';
import { changeAndRepaint } from '../../../host/session/show.js';
import { filterFor, refuseContent } from '../../../moderation/guards.js';
import { Unreadable } from '../../../store/db/unreadable.js';
import { listCollections } from '../../../store/servers/collections.js';
import { readAsset } from '../../../store/sessions/assets.js';
import { seatsIn } from '../../../store/sessions/seats.js';
import { readSession } from '../../../store/sessions/sessions.js';
import { MIB } from '../../../workers/limits.js';
import { hangmanRules } from '../rules.js';
import { startOn, type Terms, termsSchema } from '../start.js';
import type { Supply } from '../words/sources.js';
import type { ReadList, readAs, readWords } from './read.js';
import { type ListFile, READINGS } from './readings.js';

const say = phrases('hangman');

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
async function keepFile(call: Call, { file }: ReadList, purpose: object): Promise<string | undefined> {
  if (!file) return undefined;
  const asset = makeAsset(JSON.stringify({ ...purpose, file }));
  const refusal = await keepUpload(call, asset);
  return refusal ? undefined : asset.hash;
}

async function keptFile({ host }: Call, hash: string): Promise<unknown> {
  try {
    return JSON.parse(await readAsset(host.db, hash));
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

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
  call: Call,
  upload: Upload,
  terms: Terms,
  language: Language,
): Promise<void> {
  const filter = await filterFor(call, terms.mode === 'private');
  const read = await takeUpload(call, upload, READER, { filter });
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
export async function collectUpload(upload: Upload, call: Call, name?: string): Promise<Result<Collected>> {
  const { filter } = await call.settings();
  const read = await takeUpload(call, upload, READER, { filter });
  if (!read.ok) return read;
  const { content, entries, notes } = read.value;
  const kept = await keepFile(call, read.value, { name });
  return ok({ content, entries, notes, rows: menuRows('save', read.value, kept, makeAsset(content)) });
}

const readAgain = (
  call: Call,
  file: ListFile,
  choice: unknown,
  filter: FilterSettings,
): Promise<Result<ReadList>> =>
  call.host.workers.run(READ_AS, { file, filter, reading: z.enum(READINGS).parse(choice) });

/** Ends the game that the member started here on the earlier reading, so that it is not in the way. */
async function endGameOn(call: Call, hash: string): Promise<void> {
  const { host, member, place } = call;
  const seats = (await seatsIn(host.db, place.channelId)).filter(({ game }) => game === hangmanRules.id);
  for (const { sessionId } of seats) {
    const session = await readSession(host.db, sessionId);
    if (session?.starter === member.id && session.asset === hash) {
      await changeAndRepaint(host, sessionId, giveUp(member), async () => {});
    }
  }
}

export const playAnotherWay = defineHandler({
  name: PLAY_ANOTHER_WAY,
  args: menuArgs,
  async run([hash, earlier], { choice }, call): Promise<void> {
    const { reply } = call;
    const refusal = await refuseContent(call);
    if (refusal) return reply.tell(refusal);
    const kept = toPlay.safeParse(await keptFile(call, hash));
    if (!kept.success) return reply.tell(say('file.gone'));
    const { file, terms, language } = kept.data;
    const read = await readAgain(call, file, choice, await filterFor(call, terms.mode === 'private'));
    if (!read.ok) return reply.tell(read.reason);
    const supply = supplyOf(read.value, language);
    await reply.update({ lines: read.value.notes, rows: menuRows('play', read.value, hash, supply.asset) });
    if (terms.mode !== 'race') await endGameOn(call, earlier);
    return startOn(call, supply, terms, earlier);
  },
});

export const saveAnotherWay = defineHandler({
  name: SAVE_ANOTHER_WAY,
  args: menuArgs,
  needs: 'manageServer',
  async run([hash, earlier], { choice }, call): Promise<void> {
    const { host, reply } = call;
    const kept = toSave.safeParse(await keptFile(call, hash));
    if (!kept.success) return reply.tell(say('file.gone'));
    const { file, name } = kept.data;
    const read = await readAgain(call, file, choice, (await call.settings()).filter);
    if (!read.ok) return reply.tell(read.reason);
    const saved = await listCollections(host.db, serverOf(call), 'words');
    if (!saved.some((list) => list.name === name && list.asset === earlier))
      return reply.tell(say('file.changed', { name: bold(name) }));
    const { content, entries, notes } = read.value;
    const rows = menuRows('save', read.value, hash, makeAsset(content));
    return saving.ask({ game: hangmanRules.id, name, file: { content, entries, notes, rows } }, call);
  },
});
