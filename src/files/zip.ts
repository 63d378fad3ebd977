import { Unzip, UnzipInflate, zipSync } from 'fflate';
import type { MemberFile } from '../core/options.js';
import { MIB } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Refusal, type Result, refuse } from '../core/result.js';

const say = phrases('upload');

/** The most that the text parts of a document may unpack to. Pictures are not unpacked. */
export const MOST_UNPACKED_BYTES = 16 * MIB;

export const refuseOverCap = (name: string, mostBytes = MOST_UNPACKED_BYTES): Refusal =>
  refuse(say('unpacksTooBig', { name, limit: mostBytes / MIB }));

/** Deflate packs about 1,000 to 1 at best, so one step overshoots the cap by 4 MiB at most. */
const STEP_BYTES = 4096;
const FLAGS_AT = 6;
const ENCRYPTED = 1;

/** The files in a zip, by path. */
export type Parts = ReadonlyMap<string, Buffer>;

/** Unpacks the parts whose path is `wanted`. It counts the bytes that come out, and trusts no declared size. */
export function unzip(
  { name, bytes }: MemberFile,
  wanted: RegExp,
  mostBytes = MOST_UNPACKED_BYTES,
): Result<Parts> {
  if ((bytes[FLAGS_AT] ?? 0) & ENCRYPTED) return refuse(say('encrypted', { name }));
  const parts = new Map<string, Buffer>();
  let unpacked = 0;
  let unfinished = 0;
  const reader = new Unzip((part) => {
    if (!wanted.test(part.name)) return;
    const chunks: Uint8Array[] = [];
    unfinished++;
    part.ondata = (error, chunk, last) => {
      if (error) throw error;
      unpacked += chunk.length;
      chunks.push(chunk);
      if (!last) return;
      parts.set(part.name, Buffer.concat(chunks.splice(0)));
      unfinished--;
    };
    part.start();
  });
  reader.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      reader.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
      if (unpacked > mostBytes) return refuseOverCap(name, mostBytes);
    }
  } catch {
    return refuse(say('damaged', { name }));
  }
  return unfinished === 0 ? ok(parts) : refuse(say('damaged', { name }));
}

/** A zip of parts that `unzip` has measured, for a library that would unpack the original with no limit. */
export const rezip = (parts: Parts): ArrayBuffer =>
  zipSync(Object.fromEntries(parts), { level: 0 }).buffer as ArrayBuffer;
