// The package test's part for `mountParlor`: bots in a project that has Parlor installed, against the emulator.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Emulator, flatten, type Message, startEmulator } from '../src/playground/emulator/index.js';

const PATIENCE_MS = 60_000;

const MANAGER = `
const { ShardingManager } = require('discord.js');
const manager = new ShardingManager('shard.cjs', { totalShards: 2, token: process.env.DISCORD_TOKEN, respawn: false });
manager.spawn({ delay: 0, timeout: -1 });
process.once('SIGTERM', () => manager.shards.forEach((shard) => shard.process?.kill()));
`;

const SHARD = `
const { Client } = require('discord.js');
const { mountParlor } = require('parlor-bot');
const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.login().then(() => mountParlor(client, { database: 'shards.db' })).then(() => console.log('Mounted'));
`;

async function until<T>(what: string, find: () => T | undefined | false): Promise<T> {
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(10)) {
    const found = find();
    if (found) return found;
  }
  return assert.fail(`Gave up waiting for ${what}`);
}

/** Plays tic-tac-toe against the computer in a new server, to its picture. */
async function playOut(discord: Emulator): Promise<void> {
  const member = discord.addMember({ name: 'Ann' });
  const channel = discord.addChannel({ guild: discord.addGuild() });
  const started = discord.command({ member, channel, name: 'ttt', options: { level: 'perfect' } });
  let board: Message = await until('a board', () => started.messages[0]);
  while (true) {
    const move = flatten(board.components).find(
      (it) => 'emoji' in it && it.emoji?.name === '⬜' && !it.disabled,
    );
    if (!move || !('custom_id' in move) || !move.custom_id) break;
    const seen = board;
    discord.click({ member, message: seen, customId: move.custom_id });
    board = await until('a move', () => discord.message(seen.id) !== seen && discord.message(seen.id));
  }
  const picture = await until('a picture', () => discord.message(board.id)?.files[0]);
  assert.equal(Buffer.from(picture.data).toString('latin1', 0, 3), 'GIF');
}

/** The bot must log no warning, and end by itself on SIGTERM. */
async function withBot(
  project: string,
  file: string,
  use: (discord: Emulator, output: () => string) => Promise<void>,
): Promise<void> {
  const discord = await startEmulator();
  const env = { PATH: process.env.PATH, DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl };
  const bot = spawn(process.execPath, [file], { cwd: project, env });
  const closed = once(bot, 'close');
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    bot[stream].on('data', (text) => (printed[stream] += text));
  try {
    await use(discord, () => printed.stdout);
    bot.kill();
    await until('the bot to end', () => bot.exitCode !== null);
    assert.deepEqual([bot.exitCode, discord.refusals.filter(({ status }) => status !== 429)], [0, []]);
    assert.doesNotMatch(printed.stderr, /Parlor:/);
  } finally {
    process.stderr.write(printed.stderr);
    bot.kill();
    await closed;
    await discord.close();
  }
}

export async function checkMounted(project: string): Promise<void> {
  copyFileSync(join(project, 'node_modules/parlor-bot/examples/bot/index.js'), join(project, 'bot.mjs'));
  await withBot(project, 'bot.mjs', async (discord) => {
    await until('the commands', () =>
      ['ping', 'ttt'].every((name) => discord.commands().some((it) => it.name === name)),
    );
    const channel = discord.addChannel({ guild: discord.addGuild() });
    const ping = discord.command({ member: discord.addMember({ name: 'Bob' }), channel, name: 'ping' });
    await playOut(discord);
    assert.deepEqual([ping.requests.length, ping.messages[0]?.content], [1, 'Pong!']);
  });
  writeFileSync(join(project, 'manager.cjs'), MANAGER);
  writeFileSync(join(project, 'shard.cjs'), SHARD);
  await withBot(project, 'manager.cjs', async (discord, output) => {
    await until('both shards', () => output().match(/Mounted/g)?.length === 2);
    // Successive servers are on successive shards, which share one SQLite file.
    await Promise.all(Array.from({ length: 20 }, () => playOut(discord)));
  });
}
