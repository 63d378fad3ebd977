import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Refusal, type Result, refuse } from '../core/result.js';
import { decodeText } from './decode.js';

const say = phrases('upload');

/** The formats other than text that some reader opens. */
export type Format = 'xlsx' | 'docx' | 'odt' | 'epub' | 'pdf' | 'zip';

export type Identified = { readonly kind: 'text'; readonly text: string } | { readonly kind: Format };

/** A zip is known by a part that it holds. file-type knows only those whose parts come in the usual order. */
const ZIPPED = [
  ['docx', /^word\/document\d*\.xml$/],
  ['xlsx', /^xl\/workbook\.xml$/],
  ['epub', /\.opf$/],
  ['odt', /^content\.xml$/],
] as const;

/** The advice for each kind of file that is not read, by its extension or media type. */
const ADVICE = [
  ['word', /\.(docx?|pages)$/i],
  ['sheet', /\.(xls[xmb]?|ods|numbers)$/i],
  ['slides', /\.(pp[ts][xm]?|odp|key)$/i],
  ['image', /^image\/|\.(png|jpe?g|gif|webp|ico)$/i],
  ['media', /^(audio|video)\//],
  ['archive', /\.(zip|rar|7z|gz|tar|xz|bz2|zst)$/i],
] as const;

const JUDGED_CHARACTERS = 4096;

/** By its share of control codes. A signature does not tell: some are ordinary letters, as "BM" is in "BMW". */
function isBinary(text: string): boolean {
  const start = text.slice(0, JUDGED_CHARACTERS);
  // A terminal's colours and the end mark of DOS stand in text.
  const codes = start.replace('\x1a', '').match(/[^\P{Cc}\s\x80-\x9f](?!\[)/gu) ?? [];
  return codes.length > start.length / 50;
}

/** Office saves a file with a password in its old container format, as a part with this name. */
const ENCRYPTED_PART = Buffer.from('EncryptedPackage', 'utf16le');

const STACK = 100;
const STACKED_MARKS = new RegExp(`[\\p{M}\\uff9e\\uff9f]{${STACK}}`, 'uy');

/**
 * Normalizing takes quadratic time over a run of combining marks, and no language stacks a hundred. Looking at
 * every hundredth place finds each run of twice that.
 */
function hasStackedMarks(text: string): boolean {
  for (let at = 0; at < text.length; at += STACK) {
    STACKED_MARKS.lastIndex = at;
    if (STACKED_MARKS.test(text)) return true;
  }
  return false;
}

/** Every reader's text passes through here before anything normalizes it. */
export function checkText(name: string, text: string): Result<string> {
  if (!/\S/.test(text)) return refuse(say('empty', { name }));
  return hasStackedMarks(text) ? refuse(say('stackedMarks', { name })) : ok(text);
}

function refuseUnread(name: string, clues: readonly string[]): Refusal {
  const [advice] = ADVICE.find(([, pattern]) => clues.some((clue) => pattern.test(clue))) ?? [];
  return refuse(say(advice ? `format.${advice}` : 'notText', { name }));
}

async function identifyZip({ name, bytes }: MemberFile, extension: string): Promise<Result<Identified>> {
  const paths = (await (await import('./zip.js')).entriesOf(bytes))?.map((entry) => entry.name);
  if (!paths) return refuse(say('damaged', { name }));
  if (/^(o[dt][spg]|p[po][tsx][xm])$/.test(extension)) return refuseUnread(name, [`.${extension}`]);
  if (paths.some((path) => path.endsWith('.iwa'))) return refuseUnread(name, [name]);
  const [kind = 'zip'] = ZIPPED.find(([, part]) => paths.some((path) => part.test(path))) ?? [];
  return ok({ kind });
}

/** What a file is, by its content. Its name only chooses the advice for a file that cannot be read. */
export async function identify(file: MemberFile): Promise<Result<Identified>> {
  const { name, bytes } = file;
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  const extension = type?.ext ?? '';
  if (extension === 'pdf') return ok({ kind: 'pdf' });
  if (/\bzip$|openxml|opendocument|macroenabled/i.test(type?.mime ?? '')) return identifyZip(file, extension);
  if (extension === 'rtf') return refuse(say('format.rtf', { name }));
  if (extension === 'cfb' && Buffer.from(bytes).includes(ENCRYPTED_PART))
    return refuse(say('encrypted', { name }));
  const text = decodeText(bytes);
  if (isBinary(text)) return refuseUnread(name, [`.${extension}`, type?.mime ?? '', name]);
  const checked = checkText(name, text);
  return checked.ok ? ok({ kind: 'text', text }) : checked;
}
