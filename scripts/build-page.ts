import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OUT = join(ROOT, 'dist/playground/page');

async function notice(folder: string): Promise<string> {
  const path = join(ROOT, folder);
  const { name, version } = JSON.parse(await readFile(join(path, 'package.json'), 'utf8'));
  const file = (await readdir(path)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} is bundled into the page, but has no licence file to ship with it.`);
  return `${name} ${version}\n\n${await readFile(join(path, file), 'utf8')}`;
}

const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['main.tsx', 'index.html', 'icon.svg'].map((file) => `src/playground/page/${file}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: OUT,
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome111', 'firefox114', 'safari16.4'],
  banner: { js: '/*! The licences of the bundled libraries are in licenses.txt. */' },
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const notices = await Promise.all([...new Set(packages)].sort().map(notice));
await writeFile(join(OUT, 'licenses.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
