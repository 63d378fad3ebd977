import { constants, inflateSync } from 'node:zlib';
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
import { isMark, PARAGRAPH_BREAK } from './markup.js';
import { MOST_UNPACKED_BYTES, refuseOverCap } from './zip.js';

const say = phrases('upload');

/** How far before a stream its dictionary is looked for. */
const DICTIONARY_BYTES = 1024;
const PICTURE_OR_FONT = /\/Image\b|\/Length1\b|\/EmbeddedFile\b/;
/** A step down of more than this many times the letters' height starts a paragraph. */
const PARAGRAPH_STEP = 1.9;
/** PDF.js keeps what it has parsed until it is told to let go. */
const PAGES_CACHED = 100;
const PAGE_NUMBER = /^\s*\d{1,4}\s*\n|\n\s*\d{1,4}\s*$/g;

/** PDF.js unpacks with no limit, so the streams are measured first. It never unpacks a picture for its text. */
function unpacksPastCap(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const source = file.toString('latin1');
  let room = MOST_UNPACKED_BYTES;
  for (const { 0: keyword, index } of source.matchAll(/>>\s{0,8}stream\r?\n/g)) {
    const before = source.slice(Math.max(0, index - DICTIONARY_BYTES), index);
    const isText = !PICTURE_OR_FONT.test(before.slice(before.lastIndexOf(' obj') + 1));
    if (!isText) continue;
    try {
      const options = { maxOutputLength: room + 1, finishFlush: constants.Z_SYNC_FLUSH };
      room -= inflateSync(file.subarray(index + keyword.length), options).length;
    } catch (error) {
      // Any other error means that the stream is not deflated.
      if (error instanceof RangeError) return true;
    }
    if (room < 0) return true;
  }
  return false;
}

type Document = Awaited<ReturnType<typeof getDocumentProxy>>;

/** The accents that a font has as signs of their own, and the combining marks that they stand for. */
const ACCENTS = '`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛';
const MARKS =
  '\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328';

const markFor = (sign: string): string | undefined =>
  /^\p{M}$/u.test(sign) ? sign : sign ? MARKS[ACCENTS.indexOf(sign)] : undefined;

/** An accented i or j is drawn without its dot. */
const accented = (letter: string, mark: string): string => letter.replace('ı', 'i').replace('ȷ', 'j') + mark;

/** Joins two runs of which the second is drawn back over the first, if one has an accent and the other its letter. */
function withAccent(before: string, after: string): string | undefined {
  const [end, start] = [before.slice(-1), after.charAt(0)];
  const [early, late] = [markFor(end), markFor(start)];
  if (early && /\p{L}/u.test(start)) return before.slice(0, -1) + accented(start, early) + after.slice(1);
  if (late && /\p{L}/u.test(end)) return before.slice(0, -1) + accented(end, late) + after.slice(1);
  return undefined;
}

/** Where a run of text ends, and the height of its letters. */
interface Place {
  readonly end: number;
  readonly y: number;
  readonly height: number;
}

async function textOfPage(document: Document, number: number): Promise<string> {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  const runs: string[] = [];
  let last: Place | undefined;
  let gap = '';
  for (const item of items) {
    if (!('str' in item)) continue;
    const { str: text, width, height, hasEOL } = item;
    if (text.trim() === '') {
      gap += hasEOL ? '\n' : text;
      continue;
    }
    const [x, y] = [Number(item.transform[4]), Number(item.transform[5])];
    const before = runs.at(-1) ?? '';
    // Both are in heights of the letters before.
    const [step, rise] = last ? [(x - last.end) / last.height, (y - last.y) / last.height] : [0, 0];
    const onLine = last !== undefined && Math.abs(rise) < 0.7 && step > -1.5;
    const joined = onLine && step < -0.1 && withAccent(before, text);
    if (joined) runs[runs.length - 1] = joined;
    else if (last && onLine && rise > 0.2 && height < 0.85 * last.height && isMark(before, text))
      runs.push(' ');
    else if (last && last.y - y > PARAGRAPH_STEP * height) runs.push(PARAGRAPH_BREAK, text);
    // A note's own mark, at its start, is smaller than the words that follow.
    else if (last && onLine && rise < -0.2 && last.height < 0.85 * height && isMark('', before))
      runs.splice(-1, 1, ' ', text);
    // After an accent that was drawn last, PDF.js takes the way back to the letter's end for a space.
    else runs.push(onLine && step < 0.1 && /\p{M}$/u.test(before.slice(-1)) ? '' : gap, text);
    last = { end: Math.max(x + width, joined && last ? last.end : 0), y, height };
    gap = hasEOL ? '\n' : '';
  }
  return runs.join('').replace(PAGE_NUMBER, '').trim();
}

export async function textOfPdf({ name, bytes }: MemberFile): Promise<Result<string>> {
  if (unpacksPastCap(bytes)) return refuseOverCap(name);
  // Loaded apart, so that a failure to load is not blamed on the file.
  await getResolvedPDFJS();
  let document: Document | undefined;
  try {
    document = await getDocumentProxy(bytes, { verbosity: 0, useWasm: false });
    const pages: string[] = [];
    for (let number = 1; number <= document.numPages; number++) {
      pages.push(await textOfPage(document, number));
      if (number % PAGES_CACHED === 0) await document.cleanup(true);
    }
    const text = pages.join('\n');
    return /\p{L}/u.test(text) ? ok(text) : refuse(say('scan', { name }));
  } catch (error) {
    const locked = error instanceof Error && error.name === 'PasswordException';
    return refuse(say(locked ? 'encrypted' : 'damaged', { name }));
  } finally {
    await document?.destroy();
  }
}
