// Installs Parlor outside the checkout, from its tarball and from a git URL, and plays a game on each.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { packagePath } from '../src/core/paths.js';
import type { Action, PageMessage, Update } from '../src/playground/protocol.js';
import { checkMounted } from './check-mounted.js';

const PATIENCE_MS = 60_000;

const USES_THE_ENGINES = `
import { createRequire } from 'node:module';
import { seededRng, type TttState, tttRules } from 'parlor-bot/games';

const context = { rng: seededRng(1), now: 0, asset: undefined, recent: [] };
const start: TttState = tttRules.setup({ level: 'normal', erase: false }, ['ann', 'bob'], context);
const played = tttRules.play(start, 'ann', 4, context);
if (!played.ok || played.value.position.cells !== '....X....') throw new Error('The move was not played');
const loaded = Object.keys(createRequire(import.meta.url).cache);
if (loaded.some((path) => path.includes('discord'))) throw new Error('discord.js was loaded');
`;

const TESTS_THE_PLUGIN = `
import { checkGame } from 'parlor-bot/contract';
import nim from './node_modules/parlor-bot/examples/nim/index.js';

await checkGame(nim);
`;

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function checkEngines(project: string): void {
  writeFileSync(join(project, 'use.mts'), USES_THE_ENGINES);
  const types = ['--typeRoots', packagePath('node_modules/@types'), '--types', 'node'];
  run(project, packagePath('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', ...types, 'use.mts');
  run(project, process.execPath, 'use.mjs');
}

/** Plays a game as the page would, by its first free move, until `isDone` holds of its board. */
async function play(
  url: string,
  command: Pick<Extract<Action, { kind: 'command' }>, 'name' | 'options'>,
  isDone: (board: PageMessage) => boolean,
): Promise<PageMessage> {
  const act = async (action: Action): Promise<void> => {
    const headers = { origin: new URL(url).origin, 'content-type': 'application/json' };
    const response = await fetch(new URL('/act', url), {
      method: 'POST',
      headers,
      body: JSON.stringify(action),
    });
    assert.deepEqual(await response.json(), {});
  };
  const socket = new WebSocket(new URL('/socket', url.replace('http', 'ws')), {
    origin: new URL(url).origin,
  });
  let member = '';
  let board: PageMessage | undefined;
  for await (const [frame] of on(socket, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) })) {
    const update: Update = JSON.parse(String(frame));
    if (update.kind === 'error') assert.fail(`${update.title}: ${update.detail}`);
    if (update.kind === 'hello') {
      member = update.scene.members[0]?.id ?? '';
      const channel = update.scene.channels[0]?.id ?? '';
      await act({ kind: 'command', member, channel, ...command });
    }
    if (update.kind !== 'message') continue;
    board = update.message;
    if (isDone(board)) break;
    const buttons = board.components.flatMap((row) => ('components' in row ? [...row.components] : []));
    const move = buttons.find(
      (button) => 'custom_id' in button && button.custom_id.includes('"move"') && !button.disabled,
    );
    if (move && 'custom_id' in move)
      await act({ kind: 'click', member, message: board.id, customId: move.custom_id });
  }
  socket.close();
  return board ?? assert.fail(`/${command.name} showed no board`);
}

/** A seeded race to its chart, and the plug-in against the computer. */
async function playGames(url: string): Promise<void> {
  const race = await play(
    url,
    { name: 'dice', options: { goal: 20, seed: 6414171 } },
    ({ files }) => files.length > 0,
  );
  const picture = Buffer.from(await (await fetch(new URL(race.files[0]?.url ?? '', url))).arrayBuffer());
  assert.equal(picture.toString('latin1', 1, 4), 'PNG');
  const nim = await play(
    url,
    { name: 'nim', options: {} },
    ({ embeds }) => !!embeds[0]?.description?.includes('wins!'),
  );
  assert.match(nim.embeds[0]?.title ?? '', /Nim/);
}

async function checkPlayground(parlor: string, cwd: string): Promise<void> {
  // With this, the drawing library sees none of the machine's fonts.
  const env = { PATH: process.env.PATH, DISABLE_SYSTEM_FONTS_LOAD: '1', PARLOR_PLUGINS: './nim' };
  const child = spawn(parlor, ['playground', '--port', '0'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(createInterface(child.stdout), 'line', {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const url = /http\S+/.exec(line)?.[0] ?? assert.fail(line);
    const page = await (await fetch(url)).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? assert.fail(page);
    assert.equal((await fetch(new URL(script, url))).status, 200);
    await playGames(url);
  } finally {
    child.kill();
    await once(child, 'close');
  }
}

async function check(scratch: string, name: string, source: string): Promise<void> {
  const [project, elsewhere] = [join(scratch, name), join(scratch, `${name} elsewhere`)];
  for (const folder of [project, elsewhere]) mkdirSync(folder);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': true } }));
  run(project, 'npm', 'install', source);
  checkEngines(project);
  writeFileSync(join(project, 'contract.mjs'), TESTS_THE_PLUGIN);
  run(project, process.execPath, 'contract.mjs');
  await checkMounted(project);
  // In a folder with no Parlor beside it.
  cpSync(join(project, 'node_modules/parlor-bot/examples/nim'), join(elsewhere, 'nim'), { recursive: true });
  await checkPlayground(join(project, 'node_modules/.bin/parlor'), elsewhere);
  console.log(
    `Installed from ${name}: the engines import with types, a bot mounts Parlor, and the playground plays a game with a picture and a plug-in.`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'parlor-package-'));
try {
  const tarball = run(packagePath('.'), 'npm', 'pack', '--silent', '--pack-destination', scratch)
    .trim()
    .split('\n')
    .at(-1);
  await check(scratch, 'tarball', join(scratch, tarball ?? ''));
  await check(scratch, 'git', `git+${pathToFileURL(packagePath('.')).href.replace(/\/$/, '')}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
