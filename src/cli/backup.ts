import { access, open } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { writeBackup } from '../backups/write.js';
import type { Config } from '../config.js';
import { codeOf, Fatal, messageOf } from '../fatal.js';
import { encodingOf } from '../files/decode.js';
import { load } from '../store/db/backup.js';
import { openStorage } from '../store/db/open.js';

function failure(doing: string, error: unknown): Fatal {
  if (error instanceof Fatal) return error;
  const cause = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
  return new Fatal(`Could not ${doing} (${cause}).`);
}

export async function backup({ databaseUrl }: Config, path: string): Promise<void> {
  const description = await writeBackup({ databaseUrl, path }).catch((error: unknown) => {
    throw failure(`write a backup to ${path}`, error);
  });
  console.log(`Backed up the ${description} to ${path}.`);
}

/** A backup's lines, even after PowerShell or Notepad has saved it again as UTF-16 or with a BOM. */
async function* linesOf(path: string): AsyncGenerator<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(16), position: 0 });
  const encoding = encodingOf(buffer.subarray(0, bytesRead));
  // A backup is always Unicode, and its first bytes are ASCII, which fits any code page.
  const decoder = iconv.getDecoder(encoding && /^utf/i.test(encoding) ? encoding : 'utf8');
  // Not readline, which on Node 24 also ends a line at U+2028, a character that a name may hold.
  let partial = '';
  for await (const chunk of file.createReadStream({ start: 0 })) {
    const [first = '', ...rest] = decoder.write(chunk).split('\n');
    const lines = [partial + first, ...rest];
    partial = lines.pop() ?? '';
    yield* lines;
  }
  yield partial + (decoder.end() ?? '');
}

export async function restore({ databaseUrl }: Config, path: string): Promise<void> {
  // Opening the database creates it, so a mistyped name is found first.
  await access(path).catch((error: unknown) => {
    throw failure(`restore ${path}`, error);
  });
  const storage = await openStorage(databaseUrl, () => {}, 'asItIs');
  const lines = linesOf(path);
  try {
    const rows = await load(storage, lines);
    console.log(`Restored ${rows.toLocaleString('en')} rows from ${path} into the ${storage.description}.`);
  } catch (error) {
    throw failure(`restore ${path}`, error);
  } finally {
    await lines.return(undefined);
    await storage.close();
  }
}
