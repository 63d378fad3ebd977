import { zipSync } from 'fflate';
import { unzipRaw, type ZipEntry } from 'unzipit';
import { type MemberFile, MIB } from '../core/options.js';
import { phrases } from '../core/phrases.js';
import { ok, type Refusal, type Result, refuse } from '../core/result.js';

const say = phrases('upload');

/** The most that the text parts of a document may unpack to. Pictures are not unpacked. */
export const MOST_UNPACKED_BYTES = 16 * MIB;

export const refuseOverCap = (name: string, mostBytes = MOST_UNPACKED_BYTES): Refusal =>
  refuse(say('unpacksTooBig', { name, limit: mostBytes / MIB }));

/** The files in a zip, by path. */
export type Parts = ReadonlyMap<string, Buffer>;

/** What a zip's directory lists. Undefined if it has none, as when the file is cut short. */
export const entriesOf = async (bytes: Uint8Array): Promise<ZipEntry[] | undefined> =>
  (await unzipRaw(bytes).catch(() => undefined))?.entries;

/** Unpacks the parts whose path is `wanted`. unzipit stops at a part that outgrows its declared size. */
export async function unzip(
  { name, bytes }: MemberFile,
  wanted: RegExp,
  mostBytes = MOST_UNPACKED_BYTES,
): Promise<Result<Parts>> {
  const entries = (await entriesOf(bytes))?.filter((entry) => wanted.test(entry.name));
  if (!entries) return refuse(say('damaged', { name }));
  if (entries.some(({ encrypted }) => encrypted)) return refuse(say('encrypted', { name }));
  if (entries.reduce((sum, { size }) => sum + size, 0) > mostBytes) return refuseOverCap(name, mostBytes);
  const parts = new Map<string, Buffer>();
  for (const entry of entries) {
    const part = await entry.arrayBuffer().catch(() => undefined);
    if (part?.byteLength !== entry.size) return refuse(say('damaged', { name }));
    parts.set(entry.name, Buffer.from(part));
  }
  return ok(parts);
}

/** A zip of parts that `unzip` has measured, for a library that would unpack the original with no limit. */
export const rezip = (parts: Parts): ArrayBuffer =>
  zipSync(Object.fromEntries(parts), { level: 0 }).buffer as ArrayBuffer;
