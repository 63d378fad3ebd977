import { build } from 'esbuild';
import { packagePath } from '../../src/core/paths.js';
import { writeLicences } from './licences.js';

const OUT = packagePath('dist/playground/page');

const { metafile } = await build({
  absWorkingDir: packagePath(''),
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

await writeLicences([metafile], OUT);
