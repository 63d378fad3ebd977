// Installs Parlor outside the checkout, from its tarball and from a git URL, and plays a game on each.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { WebSocket } from 'ws';
import { packagePath } from '../src/core/paths.js';
import type { Action, PageMessage, Update } from '../src/playground/protocol.js';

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

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function checkEngines(project: string): void {
  writeFileSync(join(project, 'use.mts'), USES_THE_ENGINES);
  const types = ['--typeRoots', packagePath('node_modules/@types'), '--types', 'node'];
  run(project, packagePath('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', ...types, 'use.mts');
  run(project, process.execPath, 'use.mjs');
}

/** Plays a seeded race to its end as the page would, and fetches the chart. */
async function playRace(url: string): Promise<void> {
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
      await act({ kind: 'command', member, channel, name: 'dice', options: { goal: 20, seed: 6414171 } });
    }
    if (update.kind !== 'message') continue;
    board = update.message;
    if (board.files.length > 0) break;
    const buttons = board.components.flatMap((row) => ('components' in row ? [...row.components] : []));
    const roll = buttons.find((button) => 'label' in button && button.label === 'Roll');
    if (roll && 'custom_id' in roll)
      await act({ kind: 'click', member, message: board.id, customId: roll.custom_id });
  }
  socket.close();
  const picture = Buffer.from(await (await fetch(new URL(board?.files[0]?.url ?? '', url))).arrayBuffer());
  assert.equal(picture.toString('latin1', 1, 4), 'PNG');
}

async function checkPlayground(parlor: string, cwd: string): Promise<void> {
  // With this, the drawing library sees none of the machine's fonts.
  const env = { PATH: process.env.PATH, DISABLE_SYSTEM_FONTS_LOAD: '1' };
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
    await playRace(url);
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
  await checkPlayground(join(project, 'node_modules/.bin/parlor'), elsewhere);
  console.log(
    `Installed from ${name}: the engines import with types, and the playground plays a game with a picture.`,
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
