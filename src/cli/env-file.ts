import { readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { codeOf, Fatal, messageOf } from '../fatal.js';
import { decodeText } from '../files/decode.js';

/** A line that sets the token, in any form that is read, up to its comment. */
const TOKEN_LINE = /^([ \t]*(?:export[ \t]+)?DISCORD_TOKEN[ \t]*(?:=|: ))[^#\r\n]*?(?=[ \t]*(?:#|$))/gim;

function withToken(text: string, token: string): string {
  if (text.search(TOKEN_LINE) >= 0) return text.replace(TOKEN_LINE, (_, name) => name + token);
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  return `${text}${/[^\r\n]$/.test(text) ? newline : ''}DISCORD_TOKEN=${token}${newline}`;
}

/** Sets the token and keeps every other line. The file is replaced whole or not at all, as UTF-8 with mode 600. */
export async function saveToken(path: string, token: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const partial = `${target}.${process.pid}.partial`;
  try {
    const text = await readFile(target).then(decodeText, (error: unknown) =>
      codeOf(error) === 'ENOENT' ? '' : Promise.reject(error),
    );
    await writeFile(partial, withToken(text, token), { mode: 0o600, flag: 'wx', flush: true });
    await rename(partial, target);
  } catch (error) {
    await rm(partial).catch(() => {});
    throw new Fatal(
      `Could not write ${path} (${messageOf(error)}): run this in a folder that you may write to.`,
    );
  }
}
