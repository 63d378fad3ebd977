import { extname } from 'node:path';
import type { FileTypeResult } from 'file-type';
import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Refusal, type Result, refuse } from '../core/result.js';
import { decodeText } from './decode.js';

const say = phrases('upload');

/** The formats other than text that some reader opens. */
export type Format = 'xlsx' | 'docx' | 'odt' | 'epub' | 'pdf' | 'zip';

export type Identified = { readonly kind: 'text'; readonly text: string } | { readonly kind: Format };

const FORMATS = new Map<string, Format>(
  Object.entries({
    xlsx: 'xlsx',
    xlsm: 'xlsx',
    xltx: 'xlsx',
    docx: 'docx',
    docm: 'docx',
    dotx: 'docx',
    odt: 'odt',
    ott: 'odt',
    epub: 'epub',
    pdf: 'pdf',
  } as const),
);

/** The advice for each kind of file that is not read, by its extension or media type. */
const ADVICE = [
  ['word', /\.(docx?|pages)$/i],
  ['sheet', /\.(xls[xmb]?|ods|numbers)$/i],
  ['slides', /\.(pp[ts][xm]?|odp|key)$/i],
  ['image', /^image\/|\.(png|jpe?g|gif|webp|ico)$/i],
  ['media', /^(audio|video)\//],
  ['archive', /\.(zip|rar|7z|gz|tar|xz|bz2|zst)$/i],
] as const;

const TAB = 9;

/** file-type takes the BOM of UTF-16 for the start of an MP1 sound. */
const isTextual = ({ ext, mime }: FileTypeResult): boolean => ext === 'mp1' || /^text\/|xml$/.test(mime);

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

/** What a file is, by its content. Its name counts only where the content does not tell. */
export async function identify({ name, bytes }: MemberFile): Promise<Result<Identified>> {
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  const extension = type?.ext ?? '';
  const format = FORMATS.get(extension);
  if (format) return ok({ kind: format });
  if (extension === 'zip' && !/\.(pages|numbers|key)$/i.test(name))
    return ok({ kind: FORMATS.get(extname(name).slice(1).toLowerCase()) ?? 'zip' });
  if (extension === 'rtf') return refuse(say('format.rtf', { name }));
  if (extension === 'cfb' && Buffer.from(bytes).includes(ENCRYPTED_PART))
    return refuse(say('encrypted', { name }));
  // Some signatures are ordinary letters, as in a list that starts with "BMW". Such a file has no control codes.
  const isBinary = type && !isTextual(type) && bytes.subarray(0, 32).some((byte) => byte < TAB);
  const text = isBinary ? undefined : decodeText(bytes);
  if (text === undefined) return refuseUnread(name, [`.${extension}`, type?.mime ?? '', name]);
  const checked = checkText(name, text);
  return checked.ok ? ok({ kind: 'text', text }) : checked;
}
