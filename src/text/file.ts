import { ok, type Result, refuse } from '../core/result.js';
import { phrases } from '../core/text.js';
import { decodeText } from './decode.js';
import type { MemberFile } from './upload.js';

const say = phrases('upload');

/** A file's text, or a refusal that names the file and says what to do instead. */
export function readText({ name, bytes }: MemberFile): Result<string> {
  const text = decodeText(bytes);
  if (text === undefined) return refuse(say('notText', { name }));
  return /\S/.test(text) ? ok(text) : refuse(say('empty', { name }));
}
