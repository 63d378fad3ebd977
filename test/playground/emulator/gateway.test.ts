import { once } from 'node:events';
import { Client } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { connect, stage } from './stage.js';

test('a wrong token is refused by REST', async () => {
  const { discord } = await stage();
  const client = new Client({ intents: [], rest: { api: discord.apiUrl } });
  onTestFinished(() => client.destroy());
  await expect(client.login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });
});

test.each([
  [4004, { token: 'wrong' }],
  [4010, { shard: [2, 2] }],
  [4014, { intents: 1 << 15 }],
  [4002, { intents: 'all' }],
])('the gateway closes with %i on %j', async (code, identity) => {
  const { discord } = await stage();
  const socket = new WebSocket(new URL(discord.apiUrl).origin.replace('http', 'ws'));
  await once(socket, 'message');
  socket.send(JSON.stringify({ op: 2, d: { token: discord.token, intents: 0, ...identity } }));
  expect((await once(socket, 'close'))[0]).toBe(code);
});

test('each shard gets its own guilds, and shard 0 the DMs', async () => {
  const { discord, guild, channel, ann: member } = await stage();
  const second = discord.addGuild();
  const channels = [channel, discord.addChannel({ guild: second }), discord.addChannel()];
  const shards = await Promise.all(
    [0, 1].map((id) => connect(discord.apiUrl, discord.token, { shards: [id], shardCount: 2 })),
  );
  expect(shards.map((it) => [...it.guilds.cache.keys()])).toEqual([[guild.id], [second.id]]);
  for (const [at, shard] of [0, 1, 0].entries()) {
    const { id } = discord.command({ member, channel: channels[at], name: 'play' });
    expect((await once(shards[shard], 'interactionCreate'))[0].id).toBe(id);
  }
});

test('an outage and a removal are different events', async () => {
  const { discord, client, guild } = await stage();
  discord.removeGuild(guild.id, { unavailable: true });
  await once(client, 'guildUnavailable');
  discord.restoreGuild(guild.id);
  await once(client, 'guildAvailable');
  discord.removeGuild(guild.id);
  expect((await once(client, 'guildDelete'))[0].id).toBe(guild.id);
});

test('a bot with the message intents hears chat', async () => {
  const { discord, channel, ann: member } = await stage({ messageContent: true });
  const client = await connect(discord.apiUrl, discord.token, {
    intents: ['Guilds', 'GuildMessages', 'MessageContent'],
  });
  discord.say({ member, channel, content: 'hello' });
  expect((await once(client, 'messageCreate'))[0].content).toBe('hello');
});

test.each(['cut', 'reconnect'] as const)('after a %s, the bot resumes and misses nothing', async (how) => {
  const { discord, play } = await stage();
  const resumed = new Promise((resolve) => discord.on('resume', resolve));
  const lost = new Promise((resolve) => discord.on('disconnect', resolve));
  discord.dropGateway({ how });
  await lost;
  const { sent, got } = await play();
  expect([got.id, await resumed]).toEqual([sent.id, 0]);
});

test('an invalidated session cannot be resumed', async () => {
  const { discord } = await stage();
  const socket = new WebSocket(new URL(discord.apiUrl).origin.replace('http', 'ws'));
  const next = async () => JSON.parse(String((await once(socket, 'message'))[0]));
  const { token } = discord;
  await next();
  socket.send(JSON.stringify({ op: 2, d: { token, intents: 0, shard: [1, 2] } }));
  const { session_id } = (await next()).d;
  discord.dropGateway({ shard: 1, how: 'invalidate' });
  expect([await next(), discord.connectedShards()]).toEqual([{ op: 9, d: false }, [0]]);
  socket.send(JSON.stringify({ op: 6, d: { token, session_id, seq: 1 } }));
  expect(await next()).toEqual({ op: 9, d: false });
});
