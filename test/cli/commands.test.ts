import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli } from '../../src/cli/index.js';
import { packagePath } from '../../src/core/paths.js';
import { builtInGames as games } from '../../src/features.js';
import { tempFolder } from '../support/database.js';
import { captureRun, spawnParlor, startDiscord } from '../support/process.js';

const parlor = (args, env) => captureRun(() => runCli(args, import.meta.url), env);

function expectOneSentence({ code, stderr }, words, exitCode = 78) {
  expect(stderr).toContain(words);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect(code).toBe(exitCode);
}

async function listen() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { server, port: String(server.address().port) };
}

test('--help and --version', async () => {
  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  expect(await parlor(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await parlor(['--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('deploy [--guild ID] [--clear]'),
  });
});

test('--help names every game', async () => {
  const { stdout } = await parlor(['--help']);
  for (const { rules } of games) expect(stdout).toContain(`/${rules.id} `);
});

test('deploy registers and clears commands', async () => {
  const { discord, env } = await startDiscord();
  const guild = discord.addGuild();
  expect((await parlor(['deploy'], env)).code).toBe(0);
  expect(discord.commands()).not.toEqual([]);
  await parlor(['deploy', '--guild', guild.id], env);
  await parlor(['deploy', '--clear'], env);
  expect(discord.commands()).toEqual([]);
  expect(discord.commands(guild.id).map(({ name }) => name)).toContain('ttt');
});

describe('one plain sentence is all that comes of', () => {
  test.each([
    [['dance'], 'no command "dance"'],
    [['run', '--fast'], "'--fast'"],
    [['run', '--port', '1'], 'does not take --port'],
    [['playground', '--port', 'abc'], '--port must be'],
    [['doctor', '--live', '#games'], 'must be a channel id'],
    [['backup'], 'the name of one file'],
    [['run'], 'DISCORD_TOKEN is not set'],
  ])('%j', async (args, words) => {
    expectOneSentence(await parlor(args), words);
  });

  test('a mistake, in a process of its own', async () => {
    expectOneSentence(await spawnParlor(['run']).exited, 'DISCORD_TOKEN is not set');
  });

  test('a wrong token', async () => {
    const { env } = await startDiscord();
    const result = await parlor(['run'], { ...env, DISCORD_TOKEN: 'not.the.token' });
    expectOneSentence(result, 'Discord refused the token');
    expect(result.stdout + result.stderr).not.toContain('not.the.token');
  });

  test('a database that cannot be written', async () => {
    const { env } = await startDiscord();
    const blocker = join(tempFolder(), 'a-file');
    writeFileSync(blocker, '');
    expectOneSentence(
      await parlor(['run'], { ...env, DATABASE_URL: join(blocker, 'parlor.db') }),
      'DATABASE_URL',
    );
  });

  test('a server that the bot is not in', async () => {
    const { env } = await startDiscord();
    expectOneSentence(
      await parlor(['run'], { ...env, DISCORD_GUILD_ID: '123456789012345678' }),
      'invite the bot first',
    );
  });

  test('a port in use', async () => {
    const { env } = await startDiscord();
    const { port } = await listen();
    expectOneSentence(await parlor(['playground', '--port', port]), `Port ${port} is in use`);
    expectOneSentence(await parlor(['run'], { ...env, METRICS_PORT: port }), 'it is in use');
  });

  test('a Discord that is away, which is worth a restart', async () => {
    const { server, port } = await listen();
    server.close();
    const env = { DISCORD_TOKEN: 'any.old.token', DISCORD_API_URL: `http://127.0.0.1:${port}/api` };
    expectOneSentence(await parlor(['run'], env), 'could not be reached', 75);
  });
});
