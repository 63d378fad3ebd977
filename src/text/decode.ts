import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

const BOMS: readonly (readonly [string, readonly number[]])[] = [
  ['utf8', [0xef, 0xbb, 0xbf]],
  ['utf32le', [0xff, 0xfe, 0, 0]],
  ['utf32be', [0, 0, 0xfe, 0xff]],
  ['utf16le', [0xff, 0xfe]],
  ['utf16be', [0xfe, 0xff]],
];

const SAMPLE_BYTES = 16_384;

/** UTF-16 with no BOM shows as zero bytes, for spaces and line ends at least, on one side of each pair. */
function bareUtf16(sample: Uint8Array): string | undefined {
  const zerosAt = (side: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < sample.length / 40 || Math.min(even, odd) * 4 >= Math.max(even, odd))
    return undefined;
  return odd > even ? 'utf16le' : 'utf16be';
}

function legacyEncoding(bytes: Uint8Array): string {
  // The guess needs the odd characters, however far into the file the first one is.
  const from = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 200);
  const guess = analyse(bytes.subarray(from, from + SAMPLE_BYTES)).find(
    ({ name }) => !name.startsWith('UTF') && iconv.encodingExists(name),
  );
  return !guess || guess.name === 'ISO-8859-1' ? 'windows-1252' : guess.name;
}

export function encodingOf(bytes: Uint8Array): string {
  const marked = BOMS.find(([, bom]) => bom.every((byte, index) => bytes[index] === byte));
  if (marked) return marked[0];
  return bareUtf16(bytes.subarray(0, SAMPLE_BYTES)) ?? (isUtf8(bytes) ? 'utf8' : legacyEncoding(bytes));
}

function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  const controls = sample.match(/[^\P{Cc}\t\n\v\f\r]/gu)?.length ?? 0;
  return controls > 1 && controls > sample.length / 100;
}

/** Decodes a file as people save them: by its BOM, as UTF-8, or in a legacy code page. Undefined if not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = iconv.decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encodingOf(bytes));
  return looksBinary(text) ? undefined : text;
}
