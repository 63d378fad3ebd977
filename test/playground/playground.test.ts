import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { type Playground, startPlayground } from '../../src/playground/index.js';
import type { Update } from '../../src/playground/protocol.js';
import { DEMO_BOT } from './demo.js';

const source = mkdtempSync(join(tmpdir(), 'parlor-watch-'));
let playground: Playground;

beforeAll(async () => {
  mkdirSync(join(source, 'deep'));
  playground = await startPlayground({ port: 0, database: 'demo.db', command: DEMO_BOT, watch: [source] });
});
afterAll(async () => {
  await playground.close();
  rmSync(source, { recursive: true });
});

const socketUrl = () => `${playground.url.replace('http', 'ws')}/socket`;
const post = async (body: object) =>
  (await fetch(`${playground.url}/act`, { method: 'POST', body: JSON.stringify(body) })).json();

async function openTab() {
  const socket = new WebSocket(socketUrl());
  onTestFinished(() => socket.terminate());
  const frames = on(socket, 'message');
  async function next<Kind extends Update['kind']>(kind: Kind): Promise<Extract<Update, { kind: Kind }>> {
    const update = JSON.parse(String((await frames.next()).value[0]));
    return update.kind === kind ? update : next(kind);
  }
  const { scene } = await next('hello');
  const run = (name: string, options = {}) =>
    post({ kind: 'command', member: scene.members[0].id, channel: scene.channels[0].id, name, options });
  async function whoami() {
    await run('whoami');
    return JSON.parse((await next('message')).message.content);
  }
  return { scene, next, run, whoami };
}

test('the scene has the same ids on every run, and the bot its own database', async () => {
  const { scene, whoami } = await openTab();
  expect([scene.guild.id, scene.channels[0].id, scene.members[0].id]).toEqual([
    '1209167511552000000',
    '1213361815552000000',
    '1217556119556194304',
  ]);
  expect(await whoami()).toMatchObject({ database: 'demo.db', guild: '' });
});

test.each([
  [{ host: 'example.com' }, 403],
  [{ host: 'localhost.example.com' }, 403],
  [{ origin: 'https://example.com' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ origin: 'null' }, 403],
  [{ host: 'localhost:8000', origin: 'http://localhost:8000' }, 404],
])('%j gets %i, over HTTP and for a socket', async (headers, status) => {
  const [response] = await once(request(`${playground.url}/nothing`, { headers }).end(), 'response');
  expect(response.resume().statusCode).toBe(status);
  expect(response.headers['content-security-policy']).toContain("default-src 'none'");
  const socket = new WebSocket(socketUrl(), { headers });
  const opened = await once(socket, 'open').then(
    () => true,
    () => false,
  );
  socket.terminate();
  expect(opened).toBe(status !== 403);
});

test('an upload reaches the bot, and its file comes back as a download, never as a page', async () => {
  const { run, next } = await openTab();
  await run('echo', { file: { name: 'a.txt', contentType: 'text/plain', base64: btoa('<script>') } });
  const response = await fetch(playground.url + (await next('message')).message.files[0].url);
  expect([response.headers.get('content-disposition'), await response.text()]).toEqual([
    'attachment',
    '<script>',
  ]);
});

test('bad input gets its reason', async () => {
  const { run } = await openTab();
  const huge = {
    name: 'big.txt',
    contentType: '',
    base64: Buffer.alloc(10 * 1024 * 1024 + 1).toString('base64'),
  };
  expect(await run('echo', { count: 10 })).toEqual({ error: 'count must be from 1 to 9.' });
  expect(await run('echo', { file: huge })).toEqual({ error: "big.txt is over Discord's limit of 10 MiB." });
  expect(await post({ kind: 'delete', member: '1' })).toEqual({ error: expect.stringMatching(/^message:/) });
});

test("only a message's author or a moderator can delete it", async () => {
  const { scene, next } = await openTab();
  const [alice, bob, carol] = scene.members.map(({ id }) => id);
  for (const allowed of [bob, alice]) {
    await post({ kind: 'say', member: bob, channel: scene.channels[0].id, content: 'mine', files: [] });
    const { id: message } = (await next('message')).message;
    expect(await post({ kind: 'delete', member: carol, message })).toEqual({
      error: 'Carol cannot delete that message.',
    });
    await post({ kind: 'delete', member: allowed, message });
    expect(await next('delete')).toMatchObject({ id: message });
  }
});

test('a click on a control that has gone fails as on Discord, with no id shown', async () => {
  const { scene, run, next } = await openTab();
  await run('board');
  const { id: message } = (await next('message')).message;
  expect(await post({ kind: 'click', member: scene.members[0].id, message, customId: 'gone' })).toEqual({
    error: 'This interaction failed',
  });
});

test('every tab hears of a refused request, without its token', async () => {
  const [first, second] = [await openTab(), await openTab()];
  await first.run('broken');
  expect((await second.next('error')).detail).toMatch(
    /content: Must be 2000.*interactions\/\d+\/…\/callback/,
  );
});

test('a port in use is an error', async () => {
  const port = Number(new URL(playground.url).port);
  await expect(startPlayground({ port, database: '', command: DEMO_BOT })).rejects.toMatchObject({
    code: 'EADDRINUSE',
  });
});

test('a bot that cannot start fails the playground, with its exit code', async () => {
  const command = [process.execPath, '-e', 'process.exit(78)'];
  await expect(startPlayground({ port: 0, database: '', command })).rejects.toMatchObject({ exitCode: 78 });
});

test('a saved source file replaces the bot', async () => {
  const { next, whoami } = await openTab();
  const { pid } = await whoami();
  writeFileSync(join(source, 'deep', '.draft'), '');
  renameSync(join(source, 'deep', '.draft'), join(source, 'deep', 'rules.ts'));
  expect([(await next('scene')).scene.online, (await next('scene')).scene.online]).toEqual([false, true]);
  expect((await whoami()).pid).not.toBe(pid);
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test('the bot ends with a playground that is killed outright', async () => {
  const bot = `process.on('SIGTERM', () => { console.log('stopped'); process.exit(); }); console.log('up'); setInterval(() => {}, 1e3);`;
  const script = `import { supervise } from '${new URL('../../src/playground/supervisor.ts', import.meta.url)}';
    supervise({ command: ${JSON.stringify([process.execPath, '-e', bot])}, env: process.env, watch: [], onExit() {} });`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
  await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  expect(String((await once(parent.stdout, 'data'))[0])).toBe('stopped\n');
});
