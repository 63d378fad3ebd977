import { createRequire } from 'node:module';
import { MIB } from '../core/options.js';

const load = createRequire(import.meta.url);
const jschardet = (): typeof import('jschardet') => load('jschardet');
const iconv = (): typeof import('iconv-lite') => load('iconv-lite');

const DETECTION = {
  /** All of a list or pack. Judging all of a 10 MiB text would take as long as counting it. */
  maxBytes: MIB,
  /** What people save text in and pages declare. With fewer to choose from, a short file is guessed right more often. */
  includeEncodings: [
    ...['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'utf-32-le', 'utf-32-be'],
    ...['cp1252', 'cp1250', 'cp1251', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257', 'cp874'],
    ...[1, 2, 5, 6, 7, 8, 9, 15].map((part) => `iso8859-${part}`),
    ...['cp932', 'shift_jis', 'euc-jp', 'gb18030', 'big5', 'cp949', 'euc-kr'],
    ...['ascii', 'koi8-r', 'koi8-u', 'cp866', 'mac-roman'],
  ],
};

/** The encoding that a BOM or a page declares, or else the likeliest, as iconv-lite names it. */
export const encodingOf = (bytes: Uint8Array): string =>
  jschardet()
    .chardet.detect(bytes, DETECTION)
    .encoding?.replace('ascii', 'utf-8')
    .replace(/^ISO-8859-1$/, 'cp1252') ?? 'utf-8';

/** A file's text, without its BOM. */
export const decodeText = (bytes: Uint8Array): string =>
  iconv().decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encodingOf(bytes));

const CHUNK_BYTES = 32_768;

/** `decodeText` in short pieces, for a parser that need not hold the whole text. */
export function* decodeChunks(bytes: Buffer): Generator<string> {
  const decoder = iconv().getDecoder(encodingOf(bytes));
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    yield decoder.write(bytes.subarray(at, at + CHUNK_BYTES));
  yield decoder.end() ?? '';
}
