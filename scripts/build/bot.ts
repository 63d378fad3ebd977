// Bundles the bot. Node takes longer to find and link its hundreds of modules than to run them.

import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
import { packagePath } from '../../src/core/paths.js';
import { writeLicences } from './licences.js';

const SOURCE = packagePath('src');
const OUT = packagePath('dist');
const { bin, exports, dependencies } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));

/** Every start needs these. Any other library is loaded from `node_modules`, and discord.js may be a host's. */
const BUNDLED = ['dotenv', 'kysely', 'lru-cache', 'minisearch', 'pino', 'stemmer', 'zod'];

/** These are CommonJS, which an `import` would parse a second time to list its exports. */
const REQUIRED = /^(discord-api-types\/v10|undici|better-sqlite3|mersenne-twister)$/;

/** Libraries in CommonJS call `require`, and `ownUrls` needs the folder that every output is in. */
const BANNER = `const require = process.getBuiltinModule('module').createRequire(import.meta.url);
const distUrl = import.meta.url.slice(0, import.meta.url.lastIndexOf('/dist/') + '/dist/'.length);`;

const sourceOf = (built: string): string => built.replace(/\.js$/, '.ts');

/** The modules that the source names by URL, which are those that workers load. */
function workerModules(): string[] {
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const named = files.flatMap((file) =>
    [
      ...readFileSync(join(SOURCE, file), 'utf8').matchAll(
        /^[^*\n]*new URL\('([^']+\.js)', import\.meta\.url/gm,
      ),
    ].map(([, named = '']) => join(SOURCE, dirname(file), sourceOf(named))),
  );
  return [...new Set(named)];
}

function publicModules(): string[] {
  const built: string[] = [
    bin.parlor,
    ...Object.values<{ default?: string }>(exports).flatMap((to) => to.default ?? []),
  ];
  return built.map((path) => join(SOURCE, sourceOf(relative('dist', path))));
}

/** Gives each module the `import.meta.url` that it would have as a file of its own, whichever chunk it is in. */
const ownUrls: Plugin = {
  name: 'own-urls',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const built = relative(SOURCE, path).replaceAll(sep, '/').replace(/\.ts$/, '.js');
      const url = `new URL('./${built}', distUrl).href`;
      return { loader: 'ts', contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', url) };
    });
  },
};

const required: Plugin = {
  name: 'required',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: REQUIRED }, ({ path, namespace }) =>
      namespace === 'required' ? { path, external: true } : { path, namespace: 'required' },
    );
    // Named one by one, each export is read once, and not through a getter at every use.
    onLoad({ filter: /./, namespace: 'required' }, ({ path }) => {
      const named = Object.keys(createRequire(import.meta.url)(path)).map(
        (name) => `export const ${name} = /* @__PURE__ */ Reflect.get(all, '${name}');`,
      );
      return { contents: [`const all = require('${path}');`, 'export default all;', ...named].join('\n') };
    });
  },
};

/** zod's own messages in other languages are half of its size, and no member sees one. */
const zodInEnglish: Plugin = {
  name: 'zod-in-english',
  setup({ onLoad }) {
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

async function bundle(entryPoints: string[]): Promise<Metafile> {
  const { metafile } = await build({
    absWorkingDir: packagePath(''),
    entryPoints,
    outbase: SOURCE,
    outdir: OUT,
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    plugins: [ownUrls, required, zodInEnglish],
    banner: { js: BANNER },
    minifySyntax: true,
    minifyWhitespace: true,
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
  });
  return metafile;
}

rmSync(OUT, { recursive: true, force: true });
// Workers get bundles of their own. Code that they shared with the bot would be cut into many more chunks.
await writeLicences(await Promise.all([bundle(publicModules()), bundle(workerModules())]), OUT);
