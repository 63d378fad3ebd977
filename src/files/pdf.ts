import { constants, inflateSync } from 'node:zlib';
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import type { MemberFile } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Result, refuse } from '../core/result.js';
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

async function textOfPage(document: Document, number: number): Promise<string> {
  const page = await document.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();
  const pieces: string[] = [];
  let lastY: number | undefined;
  for (const item of items) {
    if (!('str' in item)) continue;
    if (item.str.trim() !== '') {
      const y = Number(item.transform[5]);
      if (lastY !== undefined && lastY - y > PARAGRAPH_STEP * item.height) pieces.push('\n');
      lastY = y;
    }
    pieces.push(item.hasEOL ? `${item.str}\n` : item.str);
  }
  return pieces.join('').replace(PAGE_NUMBER, '').trim();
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
