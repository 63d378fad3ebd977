import { createRequire } from 'node:module';
import { MIB } from '../core/options.js';

const load = createRequire(import.meta.url);
const jschardet = (): typeof import('jschardet') => load('jschardet');
const iconv = (): typeof import('iconv-lite') => load('iconv-lite');

/** The encodings that people save text in. With fewer to choose from, a short file is guessed right more often. */
const ENCODINGS = [
  ...['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'utf-32-le', 'utf-32-be'],
  ...['cp1252', 'cp1250', 'cp1251', 'cp1253', 'cp1254', 'cp1255', 'cp1256', 'cp1257', 'cp874'],
  ...['koi8-r', 'mac-roman', 'cp932', 'euc-jp', 'gb18030', 'big5', 'cp949'],
];

/** All of a list or pack. Judging all of a 10 MiB text would take as long as counting it. */
const JUDGED_BYTES = MIB;

/** The name of the encoding, as iconv-lite knows it. Undefined if the bytes are not text. */
export function encodingOf(bytes: Uint8Array): string | undefined {
  // jschardet takes a list that starts with "BMW" or "OTTO" for a bitmap or a font, so it is not shown the capitals.
  const shown = /^[A-Z]{2}/.test(String.fromCharCode(...bytes.subarray(0, 2))) ? bytes.subarray(2) : bytes;
  const options = { maxBytes: JUDGED_BYTES, includeEncodings: ENCODINGS };
  return jschardet().chardet.detect(shown, options).encoding?.replace('ascii', 'utf-8');
}

/** A file's text, without its BOM. Undefined if the bytes are not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const encoding = encodingOf(bytes);
  return encoding && iconv().decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding);
}
