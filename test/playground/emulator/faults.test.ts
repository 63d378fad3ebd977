import { ChannelType } from 'discord.js';
import { expect, test } from 'vitest';
import { stage } from './stage.js';

test.each([
  [{ retryAfter: 0.01 }, 429],
  [{ status: 503 }, 503],
] as const)('discord.js retries after %j', async (failure, status) => {
  const { discord, play } = await stage();
  discord.fail('callback', failure);
  const { sent, got } = await play();
  await got.reply('board');
  expect(sent.requests.map((it) => it.status)).toEqual([status, 204]);
  expect(discord.refusals).toMatchObject([{ status, injected: true }]);
});

test('a 5xx after the work is done makes the retry a double acknowledgement', async () => {
  const { discord, play } = await stage();
  discord.fail(/POST .*callback/, { status: 502, applied: true });
  const { sent, got } = await play();
  await expect(got.reply('board')).rejects.toMatchObject({ code: 40060 });
  expect(sent.messages).toHaveLength(1);
});

test.each([true, false])('a connection drops, with the request applied: %s', async (applied) => {
  const { discord, channel, send } = await stage();
  discord.fail('channel-send', { drop: true, applied });
  await expect(send({ content: 'x' })).rejects.toThrow('other side closed');
  expect(discord.messages(channel)).toHaveLength(applied ? 1 : 0);
});

test('a lasting failure can be called off', async () => {
  const { discord, send } = await stage();
  const mend = discord.fail('channel-send', { code: 200000 }, Infinity);
  for (const content of ['a', 'b']) await expect(send({ content })).rejects.toMatchObject({ code: 200000 });
  mend();
  expect(await send({ content: 'c' })).toMatchObject({ content: 'c' });
});

test('a held request is overtaken', async () => {
  const { discord, channel, play } = await stage();
  const [first, second] = [await play(), await play()];
  const hold = discord.hold('callback');
  const slow = first.got.reply('first');
  await hold.arrived;
  await second.got.reply('second');
  hold.release();
  await slow;
  expect(discord.messages(channel).map((it) => it.content)).toEqual(['second', 'first']);
});

test('an interaction is redelivered', async () => {
  const { discord, play, receive } = await stage();
  const { sent } = await play();
  discord.redeliver(sent);
  expect((await receive(sent)).got.id).toBe(sent.id);
});

test.each([
  ['expireToken', 50027],
  ['deleteMessage', 10008],
  ['deleteChannel', 10003],
  ['archiveThread', 50083],
])('after %s an edit gives %i', async (mishap, code) => {
  const { discord, guild, channel, play } = await stage();
  discord.chaos({ [mishap]: 1 });
  const { sent, got } = await play(
    discord.addChannel({ guild, parent: channel, type: ChannelType.PublicThread }),
  );
  await got.reply('board');
  await expect(got.editReply('next')).rejects.toMatchObject({ code });
  expect(sent.faults).toEqual([mishap]);
});

test('lost permissions close the channel routes and leave the token routes', async () => {
  const { discord, play, send } = await stage();
  discord.chaos({ losePermissions: 1 });
  const { got } = await play();
  await got.reply('board');
  await expect(send({ content: 'x' })).rejects.toMatchObject({ code: 50001 });
  expect((await got.editReply('next')).content).toBe('next');
});

test('a seed repeats its faults', async () => {
  const { discord, ann: member, channel } = await stage();
  const run = (seed: number) => {
    discord.chaos({ seed, duplicate: 0.5 });
    return Array.from(
      { length: 30 },
      () => discord.command({ member, channel, name: 'play' }).faults.length,
    ).join('');
  };
  expect(run(1)).toBe(run(1));
  expect(run(1)).not.toBe(run(2));
});

test('event latency reorders interactions and loses none', async () => {
  const { discord, client, ann: member, channel } = await stage();
  const seen: string[] = [];
  const all = new Promise((resolve) =>
    client.on('interactionCreate', ({ id }) => seen.push(id) === 20 && resolve(seen)),
  );
  discord.chaos({ eventLatency: [0, 50] });
  const sent = Array.from({ length: 20 }, () => discord.command({ member, channel, name: 'play' }).id);
  expect(await all).not.toEqual(sent);
  expect(seen.toSorted()).toEqual(sent);
});
