import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { packagePath } from '../../src/core/paths.js';

async function notice(folder: string): Promise<string> {
  const { name, version } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return `${name} ${version}\n\n${await readFile(join(folder, file), 'utf8')}`;
}

/** Writes `licenses.txt` beside a bundle, with the licence of every package that went into it. */
export async function writeLicences(bundles: readonly Metafile[], folder: string): Promise<void> {
  const packages = bundles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = await Promise.all([...new Set(packages)].sort().map((path) => notice(packagePath(path))));
  await writeFile(join(folder, 'licenses.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}
