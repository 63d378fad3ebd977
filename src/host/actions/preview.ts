// Takes a member's file to play on or to save. One with several readings is kept and shown privately, and nothing
// is started or saved before its button. The kept file is an upload that nothing refers to, so it outlives a restart,
// goes with its member's data, and is pruned after an hour.
import { z } from 'zod';
import type { MemberFile } from '../../core/options.js';
import { derivedPhrase, phrases } from '../../core/phrases.js';
import type { Result } from '../../core/result.js';
import { button, menu, type Screen } from '../../core/screen.js';
import { bold, code, joined, type Text } from '../../core/text.js';
import { type Incoming, takeUploads } from '../../files/upload.js';
import { makeAsset } from '../../kit/call.js';
import type { GameFiles, LeftOut, ReadFile, Readings } from '../../kit/member-files.js';
import { filterFor, refuseContent } from '../../moderation/guards.js';
import { deleteIfUnused, findAsset } from '../../store/sessions/assets.js';
import { toPlain } from '../../text/render.js';
import { defineHandler, whyNotAllowed } from '../api/command.js';
import { type Call, gameOf } from '../api/host.js';
import { appended, saving } from './saved-files.js';
import { keepUpload } from './start.js';

const say = phrases('upload');

const purposeSchema = z.discriminatedUnion('to', [
  z.object({ to: z.literal('play'), game: z.string(), terms: z.unknown(), private: z.boolean() }),
  z.object({ to: z.enum(['save', 'append']), game: z.string(), name: z.string() }),
]);

type Purpose = z.infer<typeof purposeSchema>;

const keptSchema = z.object({ purpose: purposeSchema, name: z.string(), base64: z.string() });

const PREVIEW = 'preview';
/** These keep a preview within a phone's screen. The lines past them are in an attached file. */
const SHOWN = { reasons: 6, lines: 8, characters: 32 } as const;

function filesOf({ host }: Call, { game }: Purpose): GameFiles {
  const { files } = gameOf(host, game);
  if (!files) throw new Error(`${game} takes no files`);
  return files;
}

/** `onDownload` sees the file before its bytes are handed to the worker. */
async function read(
  call: Call,
  purpose: Purpose,
  incoming: Incoming,
  reading?: string,
  onDownload?: (file: MemberFile) => void,
): Promise<Result<Readings>> {
  // A saved file is for the whole server, whichever channel it was saved from.
  const filter =
    purpose.to === 'play' ? await filterFor(call, purpose.private) : (await call.settings()).filter;
  return takeUploads(call, [incoming], filesOf(call, purpose).reader, (file) => {
    onDownload?.(file);
    return { ...file, filter, reading };
  });
}

function shortened(line: string): string {
  const characters = [...line.slice(0, 2 * SHOWN.characters + 1).replace(/\s+/g, ' ')];
  return characters.slice(0, SHOWN.characters).join('') + (characters.length > SHOWN.characters ? '…' : '');
}

function leftOutFile({ member, host }: Call, groups: readonly LeftOut[]): Screen['download'] {
  const reader = {
    language: member.language,
    commandIds: new Map(),
    report: (flaw: string) => host.log.error(flaw),
  };
  const blocks = groups.map(({ reason, lines }) => `# ${toPlain(reason, reader)}\n${lines.join('\n')}\n`);
  return { name: 'left-out.txt', data: new TextEncoder().encode(blocks.join('\n')) };
}

/** The first entries, and what was left out. */
function detailsOf(
  call: Call,
  { sample, leftOut, notes }: ReadFile,
): { lines: Text[] } & Pick<Screen, 'download'> {
  const groups = leftOut.filter(({ lines }) => lines.length > 0);
  const total = groups.reduce((sum, { lines }) => sum + lines.length, 0);
  const each = total <= SHOWN.lines ? total : Math.ceil(SHOWN.lines / groups.length);
  const shown = groups.slice(0, SHOWN.reasons).map(({ reason, lines }) => {
    const more = lines.length > each ? [say('preview.more', { count: lines.length - each })] : [];
    const named = [...lines.slice(0, each).map((line) => code(shortened(line))), ...more];
    return say('preview.reason', { reason, lines: joined(named, ' · ') });
  });
  const isCut = groups.length > SHOWN.reasons || groups.some(({ lines }) => lines.length > each);
  return {
    lines: [
      ...sample,
      ...(total > 0 ? ['', say('preview.leftOut', { count: total }), ...shown] : []),
      ...notes,
    ],
    download: isCut && call.place.botCan.attach ? leftOutFile(call, groups) : undefined,
  };
}

function reportOn(call: Call, { to, game }: Purpose, name: string, file: ReadFile): Screen {
  const { lines, download } = detailsOf(call, file);
  const size = bold(derivedPhrase(`${game}:collection.size`, { count: file.entries }));
  return {
    lines: [say(to === 'append' ? 'preview.toAppend' : 'preview.read', { name, size }), ...lines],
    download,
  };
}

function previewOf(
  report: Screen,
  { to }: Purpose,
  hash: string,
  { choices }: Readings,
  asked?: string,
): Screen {
  const chosen = choices.find(({ value }) => value === asked) ?? choices[0];
  const marked = choices.map((choice) => ({ ...choice, chosen: choice === chosen }));
  const label = say(to === 'play' ? 'preview.play' : 'preview.save');
  return {
    ...report,
    tone: 'waiting',
    title: say('preview.title'),
    footer: say(to === 'play' ? 'preview.beforePlay' : 'preview.beforeSave'),
    rows: [
      ...(chosen ? [[menu({ to: PREVIEW, args: [hash] }, chosen.label, marked)]] : []),
      [button({ to: PREVIEW, args: [hash, chosen?.value ?? ''] }, { label, style: 'success' })],
    ],
  };
}

/** Plays or saves. */
async function act(call: Call, purpose: Purpose, file: ReadFile, isPreviewed: boolean): Promise<void> {
  const { host, reply } = call;
  if (purpose.to === 'play') {
    const files = filesOf(call, purpose);
    // The board is a message of its own, and is not private because the preview was.
    const asCommand = host.callFor(gameOf(host, purpose.game), { ...call, message: undefined });
    return files.play(file, files.terms.parse(purpose.terms), asCommand);
  }
  const { game, name } = purpose;
  const told = isPreviewed ? { ...file, sample: [], leftOut: [], notes: [] } : file;
  const whole = purpose.to === 'append' ? await appended({ game, name }, told, call) : undefined;
  if (whole && !whole.ok) return reply.tell(whole.reason);
  const saved = whole?.value.file ?? told;
  const { lines, download } = detailsOf(call, saved);
  const { content, entries } = saved;
  await saving.ask({ game, name, file: { content, entries, notes: lines }, over: whole?.value.over }, call);
  if (download) await reply.post({ download }, 'private');
}

/** Answers a command that brings a file: by acting on it, with its preview, or with the reason why not. */
export async function takeFile(call: Call, purpose: Purpose, incoming: Incoming): Promise<void> {
  const { reply } = call;
  const { name } = incoming;
  let base64 = '';
  const readings = await read(call, purpose, incoming, undefined, ({ bytes }) => {
    base64 = Buffer.from(bytes.buffer).toString('base64');
  });
  if (!readings.ok) return reply.tell(readings.reason);
  const { choices, file } = readings.value;
  if (choices.length > 1) {
    // The call's id keeps two previews of one file apart.
    const kept = makeAsset(JSON.stringify({ call: call.id, purpose, name, base64 }));
    const noRoom = await keepUpload(call, kept);
    if (noRoom) return reply.tell(noRoom);
    await reply.post(
      previewOf(reportOn(call, purpose, name, file), purpose, kept.hash, readings.value),
      'private',
    );
    return;
  }
  await act(call, purpose, file, false);
  const isClean = file.notes.length === 0 && file.leftOut.every(({ lines }) => lines.length === 0);
  if (purpose.to === 'play' && !(isClean && filesOf(call, purpose).quiet))
    await reply.post(reportOn(call, purpose, name, file), 'private');
}

/** The menu's address holds the hash of the kept file, and the button's its reading too. */
export const previewHandler = defineHandler({
  name: PREVIEW,
  args: z.tuple([z.string(), z.string().optional()]),
  async run([hash, agreed], { choice }, call): Promise<void> {
    const { host, reply } = call;
    const kept = await findAsset(host.db, hash);
    if (kept === undefined) return reply.tell(say('preview.gone'));
    const { purpose, name, base64 } = keptSchema.parse(JSON.parse(kept));
    const refusal =
      whyNotAllowed(purpose.to === 'play' ? undefined : 'manageServer', call) ?? (await refuseContent(call));
    if (refusal) return reply.tell(refusal);
    const bytes = new Uint8Array(Buffer.from(base64, 'base64'));
    const readings = await read(call, purpose, { name, bytes }, agreed ?? choice);
    if (!readings.ok) return reply.tell(readings.reason);
    const report = reportOn(call, purpose, name, readings.value.file);
    if (agreed === undefined) return reply.update(previewOf(report, purpose, hash, readings.value, choice));
    // Of two clicks, only one finds it there to delete.
    if (!(await deleteIfUnused(host.db, hash))) return reply.tell(say('preview.gone'));
    await reply.update(report);
    return act(call, purpose, readings.value.file, true);
  },
});
