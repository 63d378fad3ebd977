import { access, open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import iconv from 'iconv-lite';
import type { Config } from '../config.js';
import { codeOf, Fatal, messageOf } from '../fatal.js';
import { encodingOf } from '../files/decode.js';
import { dump, load } from '../store/db/backup.js';
import { isMissing, openStorage } from '../store/db/open.js';

function failure(doing: string, error: unknown): Fatal {
  if (error instanceof Fatal) return error;
  const cause = codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : messageOf(error);
  return new Fatal(`Could not ${doing} (${cause}).`);
}

/** A backup that is already there is replaced only by a whole one. */
export async function backup({ databaseUrl }: Config, path: string): Promise<void> {
  if (isMissing(databaseUrl))
    throw new Fatal(
      `There is no database at ${databaseUrl}, so nothing to back up: run this in the bot's folder, or set DATABASE_URL.`,
    );
  const storage = await openStorage(databaseUrl, () => {}, 'asItIs');
  const partial = `${path}.${process.pid}.partial`;
  try {
    if (storage.isAt(path)) throw new Fatal(`${path} is the database itself: give the backup another name.`);
    const file = await open(partial, 'w', 0o600);
    await storage.snapshot((db) => pipeline(dump(db), file.createWriteStream({ flush: true })));
    await rename(partial, path);
    console.log(`Backed up the ${storage.description} to ${path}.`);
  } catch (error) {
    throw failure(`write a backup to ${path}`, error);
  } finally {
    await rm(partial).catch(() => {});
    await storage.close();
  }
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
