import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/core/paths.js';

const IMPORT = /(?:^(?:import|export) (type )?[^;]*?from |^import |(?<!typeof )\bimport\()'([^']+)'/gm;

const files = readdirSync(packagePath('src'), { recursive: true, encoding: 'utf8' })
  .map((file) => file.replaceAll(sep, '/'))
  .filter((file) => /\.tsx?$/.test(file));

const imports = files.flatMap((file) =>
  [...readFileSync(packagePath(`src/${file}`), 'utf8').matchAll(IMPORT)].map(([, typeOnly, name]) => {
    const local = name.startsWith('.');
    return {
      file,
      local,
      typeOnly,
      target: local ? posix.join(posix.dirname(file), name).replace(/\.js$/, '.ts') : name,
    };
  }),
);

const folderOf = (file) => file.split('/')[0];
const gameOf = (file) => /^games\/(\w+)\//.exec(file)?.[1];

/** Everything that importing `file` brings in. */
function closureOf(file, follows = () => true) {
  const reached = new Set([file]);
  for (const from of reached) {
    for (const edge of imports) if (edge.file === from && follows(edge)) reached.add(edge.target);
  }
  return [...reached];
}

const RULES = [
  [
    'core imports only zod',
    ({ file }) => folderOf(file) === 'core',
    ({ file, target }) =>
      target === 'zod' || folderOf(target) === 'core' || (file === 'core/paths.ts' && target === 'node:url'),
  ],
  [
    'a game imports only the kit, the core, libraries and its own folder',
    ({ file, local }) => local && gameOf(file),
    ({ file, target }) =>
      /^(kit\/(index|drawing|files)\.ts|core\/)/.test(target) || gameOf(target) === gameOf(file),
  ],
  [
    'only the types of discord.js are imported, since a host brings its own copy',
    ({ target }) => /^(discord\.js|@discordjs\/)/.test(target),
    ({ file, typeOnly }) => typeOnly && (folderOf(file) === 'discord' || file === 'index.ts'),
  ],
  [
    'only the queue for uploads loads the downloader, which would slow the start of a worker',
    ({ target, typeOnly }) => target === 'files/download.ts' && !typeOnly,
    ({ file }) => file === 'files/upload.ts',
  ],
  [
    'only store/ imports SQL',
    ({ target }) => /^(kysely|better-sqlite3|pg)$/.test(target),
    ({ file }) => folderOf(file) === 'store',
  ],
  [
    "only the registry and the package's exports import a particular game",
    ({ target }) => gameOf(target),
    ({ file, target }) =>
      gameOf(file) === gameOf(target) || file === 'games/index.ts' || file === 'engines.ts',
  ],
  [
    'only the wiring imports the registry',
    ({ target }) => target === 'games/index.ts',
    ({ file }) => file === 'features.ts' || file === 'workers/search.ts',
  ],
  [
    'only the wiring and the contract test import discord/',
    ({ target }) => folderOf(target) === 'discord',
    ({ file }) => /^(discord\/|cli\/|contract\/|(bot|features|index|mount)\.ts)/.test(file),
  ],
  [
    'the bot does not import the playground',
    ({ target }) => folderOf(target) === 'playground',
    ({ file }) => /^(playground\/|contract\/|stage\.ts|cli\/(playground|sample-games)\.ts)/.test(file),
  ],
  [
    'the playground imports nothing of the bot',
    ({ file, local }) => local && folderOf(file) === 'playground',
    ({ target }) => folderOf(target) === 'playground',
  ],
  [
    'the store knows nothing above the core',
    ({ file, local }) => local && folderOf(file) === 'store',
    ({ target, typeOnly }) =>
      /^(store\/|core\/|fatal\.ts)/.test(target) || (typeOnly && folderOf(target) === 'kit'),
  ],
];

/** The folders of `host/`, lowest first. Each may use those before it. */
const HOST_LEVELS = ['runtime', 'api', 'board', 'records', 'session', 'actions', 'events', 'games', 'timers'];

const levelOf = (file) => {
  const level = HOST_LEVELS.indexOf(file.split('/')[1]);
  return level < 0 ? HOST_LEVELS.length : level;
};

RULES.push(
  [
    "the host's folders import downwards",
    ({ file, target }) => folderOf(file) === 'host' && folderOf(target) === 'host',
    ({ file, target }) => levelOf(target) <= levelOf(file),
  ],
  [
    'the host knows no game, command or Discord',
    ({ file }) => folderOf(file) === 'host',
    ({ target }) => !/^(games|commands|discord)\//.test(target),
  ],
);

test.each(RULES)('%s', (_, applies, allowed) => {
  const governed = imports.filter(applies);
  expect(governed).not.toEqual([]);
  expect(governed.filter((edge) => !allowed(edge))).toEqual([]);
});

test.each(files.filter((file) => /^games\/\w+\/rules\.ts$/.test(file)))(
  '%s needs only the core, zod and its own folder',
  (file) => {
    // Pig's solved chances are a constant that is too large for source, so one module reads them from data/.
    const readsTable = (edge) =>
      edge.file === 'games/dice/pig/strategy.ts' && ['node:fs', 'core/paths.ts'].includes(edge.target);
    const foreign = closureOf(file, (edge) => !readsTable(edge)).filter(
      (target) => target !== 'zod' && folderOf(target) !== 'core' && gameOf(target) !== gameOf(file),
    );
    expect(foreign).toEqual([]);
  },
);

test.each(['index', 'drawing', 'files'])(
  'kit/%s.ts offers nothing of the host, the store or Discord',
  (entry) => {
    expect(
      closureOf(`kit/${entry}.ts`).filter((target) => /^(host|store|discord|commands|games)\//.test(target)),
    ).toEqual([]);
  },
);

test('the example plug-in is short, and imports the kit alone', () => {
  const source = readFileSync(packagePath('examples/nim/index.js'), 'utf8');
  expect([...source.matchAll(IMPORT)].map(([, , name]) => name)).toEqual(['parlor-bot/kit']);
  expect(source.split('\n').length).toBeLessThan(150);
});

test('queries are written in store/ alone', () => {
  const querying = files.filter((file) =>
    /\.(selectFrom|insertInto|updateTable|deleteFrom)\(/.test(
      readFileSync(packagePath(`src/${file}`), 'utf8'),
    ),
  );
  expect(new Set(querying.map(folderOf))).toEqual(new Set(['store']));
});

test('the bot itself never loads the drawing library or the readers of files in the kit', () => {
  const loaded = closureOf('bot.ts', ({ typeOnly }) => !typeOnly);
  expect(loaded).toContain('discord/gateway/own-client.ts');
  expect(loaded).not.toContain('@napi-rs/canvas');
  expect(loaded).not.toContain('kit/files.ts');
});
