import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { saveToken } from '../../src/cli/env-file.js';
import { runCli } from '../../src/cli/index.js';
import { parseConfig, readEnvFile } from '../../src/config.js';
import { makeRest } from '../../src/discord/gateway/own-client.js';
import { tempFolder } from '../support/database.js';
import { captureRun, startDiscord } from '../support/process.js';

/** What the person at the terminal answers, in order. */
const answers = vi.hoisted(() => []);
vi.mock('@clack/prompts', async (original) => {
  const ask = async ({ message }) => {
    console.log(message);
    if (answers.length === 0) throw new Error(`Nobody expected: ${message}`);
    return answers.shift();
  };
  return { ...(await original()), confirm: ask, password: ask };
});
beforeEach(() => void answers.splice(0));

async function setUp(portal = {}) {
  const { discord, env } = await startDiscord(portal);
  const folder = tempFolder();
  /** Text comes on standard input, and a list is typed at a terminal. */
  async function run(input, args = ['setup']) {
    const isTTY = Array.isArray(input);
    if (isTTY) answers.push(...input);
    const stdin = Object.assign(Readable.from(isTTY ? [] : [Buffer.from(input)]), { isTTY });
    const spy = vi.spyOn(process, 'stdin', 'get').mockReturnValue(stdin);
    const inFolder = () => {
      process.chdir(folder);
      return runCli(args, import.meta.url);
    };
    const { code, stdout, stderr } = await captureRun(inFolder, { DISCORD_API_URL: discord.apiUrl });
    spy.mockRestore();
    expect(stdout + stderr).not.toContain(discord.token);
    expect(answers).toEqual([]);
    return { code, said: stdout + stderr };
  }
  const edits = () => discord.requests.filter(({ method }) => method === 'PATCH');
  return { discord, folder, run, edits, rest: makeRest(parseConfig(env)), file: join(folder, '.env') };
}

test('with no terminal it saves the token and registers the commands, and leaves the portal alone', async () => {
  const { discord, run, edits, file } = await setUp({ installScopes: ['applications.commands'] });
  expect(await run('')).toMatchObject({ code: 78, said: expect.stringContaining('No token came') });
  for (const input of [`DISCORD_TOKEN="Bot ${discord.token}"\r\n`, '']) {
    const { code, said } = await run(input);
    expect(said).toMatch(/the bot scope[\s\S]*portal is unchanged[\s\S]*Registered[\s\S]*oauth2\/authorize/);
    expect([code, readFileSync(file, 'utf8')]).toEqual([0, `DISCORD_TOKEN=${discord.token}\n`]);
  }
  expect(discord.commands().map(({ name }) => name)).toContain('help');
  expect(edits()).toEqual([]);
});

test('what is not the token is named, and neither shown nor saved', async () => {
  const { discord, run, folder } = await setUp();
  for (const [pasted, name] of [
    ['123456789012345678', 'an application id'],
    ['0f'.repeat(32), 'a public key'],
    ['aB3_-xY9'.repeat(4), 'a client secret'],
    ['an.expired.one', 'Discord refused the token'],
  ]) {
    const { code, said } = await run(pasted);
    expect([code, said.includes(name), said.includes(pasted)]).toEqual([78, true, false]);
  }
  expect((await run('', ['setup', discord.token])).said).toContain('does not take "[token]"');
  expect(readdirSync(folder)).toEqual([]);
});

test('at a terminal it asks again after a slip, and adds to the portal only after a yes', async () => {
  const { discord, run, edits, rest } = await setUp();
  const manageRoles = 1n << 28n;
  const own = { oauth2_install_params: { scopes: ['applications.commands'], permissions: `${manageRoles}` } };
  await rest.patch('/applications/@me', {
    body: { description: 'Ours', integration_types_config: { 0: own } },
  });

  const { said } = await run(['123456789012345678', discord.token, false]);
  expect(said).toMatch(/application id[\s\S]*bot scope[\s\S]*User Install[\s\S]*Make these changes now/);
  expect(edits()).toHaveLength(1);

  await run([true, true]);
  const { description, integration_types_config: types } = await rest.get('/applications/@me');
  const { scopes, permissions } = types[0].oauth2_install_params;
  expect([description, scopes, BigInt(permissions) & manageRoles, Object.keys(types)]).toEqual([
    'Ours',
    ['applications.commands', 'bot'],
    manageRoles,
    ['0', '1'],
  ]);
  expect((await run([true])).said).toContain("The portal's settings are right");
  expect([edits().length, discord.refusals]).toEqual([2, []]);
});

test("another program's commands are removed only after a yes", async () => {
  const { discord, run, rest, folder } = await setUp();
  const names = () => discord.commands().map(({ name }) => name);
  const { id } = await rest.get('/applications/@me');
  await rest.put(`/applications/${id}/commands`, { body: [{ name: 'ban', description: 'Ban' }] });
  for (const input of [discord.token, [discord.token, false]])
    expect(await run(input)).toMatchObject({ code: 78, said: expect.stringContaining("not Parlor's: ban") });
  expect([names(), readdirSync(folder)]).toEqual([['ban'], []]);
  expect((await run([discord.token, true, false])).code).toBe(0);
  expect(names()).not.toContain('ban');
});

describe('.env', () => {
  const notepad = '# Café für Zoë\r\nDISCORD_TOKEN=old\r\nLOG_LEVEL=warn';
  test.each([
    ['A=1', 'A=1\nDISCORD_TOKEN=new\n'],
    ['#DISCORD_TOKEN=old\r\n\r\n', '#DISCORD_TOKEN=old\r\n\r\nDISCORD_TOKEN=new\r\n'],
    ['DISCORD_TOKEN=\n\nA=1\n', 'DISCORD_TOKEN=new\n\nA=1\n'],
    [
      'export discord_token ="old" # mine\nDISCORD_TOKEN=x\n',
      'export discord_token =new # mine\nDISCORD_TOKEN=new\n',
    ],
    ['OLD_DISCORD_TOKEN=old\n', 'OLD_DISCORD_TOKEN=old\nDISCORD_TOKEN=new\n'],
    [`\uFEFF${notepad}`, notepad.replace('old', 'new')],
    [Buffer.from(`\uFEFF${notepad}`, 'utf16le'), notepad.replace('old', 'new')],
    [Buffer.from(notepad, 'latin1'), notepad.replace('old', 'new')],
  ])('keeps all else: case %#', async (before, after) => {
    const file = join(tempFolder(), '.env');
    writeFileSync(file, before, { mode: 0o644 });
    await saveToken(file, 'new');
    expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual([after, 0o600]);
    expect(readEnvFile(file).DISCORD_TOKEN).toBe('new');
  });

  test('stays a link if it is one', async () => {
    const [real, link] = [join(tempFolder(), 'settings'), join(tempFolder(), '.env')];
    writeFileSync(real, '');
    symlinkSync(real, link);
    await saveToken(link, 'new');
    expect([lstatSync(link).isSymbolicLink(), readFileSync(real, 'utf8')]).toEqual([
      true,
      'DISCORD_TOKEN=new\n',
    ]);
  });
});
