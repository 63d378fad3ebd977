import { PermissionFlagsBits as Can, ChannelType, type TextChannel } from 'discord.js';
import { expect, test } from 'vitest';
import { BOT_PERMISSIONS } from '../../../src/playground/emulator/index.js';
import { button, COMMANDS, row, stage } from './stage.js';

const x = (length: number) => 'x'.repeat(length);
const many = <T>(length: number, make: (id: string) => T) =>
  Array.from({ length }, (_, at) => make(`n${at}`));
const rows = (count: number) => ({ components: many(count, (id) => row(button(id))) });
const one = (control: object) => ({ components: [row(control)] });
const select = (values: string[], more = {}) => ({
  type: 3,
  custom_id: 's',
  options: values.map((value) => ({ label: 'Label', value })),
  ...more,
});
const texts = (count: number, length: number) => ({
  flags: 32768,
  components: many(count, () => ({ type: 10, content: x(length) })),
});

test.each([
  ['content', 2000, (n) => ({ content: x(n) })],
  ['content in UTF-16 units', 1000, (n) => ({ content: '🎲'.repeat(n) })],
  ['embeds', 10, (n) => ({ embeds: many(n, (title) => ({ title })) })],
  ['a title', 256, (n) => ({ embeds: [{ title: x(n) }] })],
  ['a description', 4096, (n) => ({ embeds: [{ description: x(n) }] })],
  ['a footer', 2048, (n) => ({ embeds: [{ footer: { text: x(n) } }] })],
  ['fields', 25, (n) => ({ embeds: [{ fields: many(n, (name) => ({ name, value: 'v' })) }] })],
  ['a field value', 1024, (n) => ({ embeds: [{ fields: [{ name: 'n', value: x(n) }] }] })],
  ['all embeds', 6000, (n) => ({ embeds: [{ description: x(4000) }, { description: ` ${x(n - 4000)} ` }] })],
  ['rows', 5, rows],
  ['a row', 5, (n) => ({ components: [row(...many(n, (id) => button(id)))] })],
  ['a label', 80, (n) => one(button('a', { label: x(n) }))],
  ['a custom id', 100, (n) => one(button(x(n)))],
  ['a select', 25, (n) => one(select(many(n, String)))],
  ['max_values', 2, (n) => one(select(['a', 'b'], { max_values: n }))],
  ['V2 components', 40, (n) => texts(n, 1)],
  ['V2 text', 2000, (n) => texts(2, n)],
] satisfies [string, number, (n: number) => object][])(
  '%s: %i fits, one more does not',
  async (_, most, make) => {
    const { send } = await stage();
    await send(make(most));
    await expect(send(make(most + 1))).rejects.toMatchObject({ code: 50035 });
  },
);

test.each([
  ['empty message', { content: ' ' }],
  ['embed cannot be empty', { embeds: [{ color: 1 }] }],
  ['between 1 and 1024', { embeds: [{ fields: [{ name: 'n', value: ' ' }] }] }],
  ['cannot be duplicated', { components: [row(button('a')), row(button('a', { disabled: true }))] }],
  ['label or an emoji', one(button('a', { label: '' }))],
  ['Invalid emoji', one(button('a', { emoji: { name: '✕' } }))],
  ['link button', one(button('a', { style: 5, url: 'https://example.com' }))],
  ['link button', one({ type: 2, style: 1, label: 'Go' })],
  ['fills its row', { components: [row(select(['a']), button('b'))] }],
  ['used twice', one(select(['a', 'a']))],
  ['both parsed and listed', { content: 'x', allowed_mentions: { parse: ['users'], users: ['1'] } }],
  ['is not attached', { embeds: [{ image: { url: 'attachment://a.png' } }] }],
  ['picture URL', { embeds: [{ image: { url: 'attachment://a.svg' } }] }],
  ['data not found', { content: 'x', attachments: [{ id: '0' }] }],
  ['Flags 64', { content: 'x', flags: 64 }],
  ['Unrecognized key', { content: 'x', allowedMentions: {} }],
  ['with the IS_COMPONENTS_V2', { ...texts(1, 1), content: 'x' }],
  ['needs the IS_COMPONENTS_V2', { ...texts(1, 1), flags: 0 }],
])('a message is refused: %s', async (reason, body) => {
  const { discord, send } = await stage();
  await expect(send(body)).rejects.toThrow(reason);
  expect(discord.refusals).toMatchObject([{ injected: false, message: expect.stringContaining(reason) }]);
});

const slash = (more: object) => ({ name: 'a', description: 'd', ...more });
const option = (name: string, more = {}) => ({ type: 3, name, description: 'd', ...more });
const choices = (length: number) => many(25, (name) => ({ name, value: x(length) }));

test.each([
  ['name is invalid', [slash({ name: 'Loud' })]],
  ['description', [{ name: 'a' }]],
  ['must be unique', [slash({}), slash({})]],
  ['Maximum number', many(101, (name) => slash({ name }))],
  ['Required options', [slash({ options: [option('a'), option('b', { required: true })] })]],
  ['used twice', [slash({ options: [option('a'), option('b', { name_localizations: { de: 'a' } })] })]],
  ['excludes choices', [slash({ options: [option('a', { autocomplete: true, choices: choices(1) })] })]],
  ['100 or fewer', [slash({ options: [option('a', { choices: choices(101) })] })]],
  ['description_localizations', [slash({ description_localizations: { es: 'd' } })]],
  ['8000', [slash({ options: many(4, (name) => option(name, { choices: choices(100) })) })]],
])('commands are refused: %s', async (reason, body) => {
  const { discord, client } = await stage();
  await expect(client.rest.put(`/applications/${discord.bot.id}/commands`, { body })).rejects.toThrow(reason);
  expect(discord.commands()).toHaveLength(COMMANDS.length);
});

test('commands come back as Discord stores them, and keep their ids', async () => {
  const { discord, client, guild } = await stage();
  const path = `/applications/${discord.bot.id}/guilds/${guild.id}/commands` as const;
  const body = [
    slash({ description_localizations: { de: 'D' }, options: [option('b', { required: false })] }),
  ];
  await client.rest.put(path, { body });
  const [{ id }] = discord.commands(guild.id);
  await client.rest.put(path, { body });
  const [plain] = await client.rest.get(path);
  expect(plain).toMatchObject({
    id,
    type: 1,
    nsfw: false,
    guild_id: guild.id,
    default_member_permissions: null,
  });
  expect([plain.options, plain.description_localizations]).toEqual([[option('b')], undefined]);
  const query = new URLSearchParams({ with_localizations: 'true' });
  expect(await client.rest.get(path, { query })).toMatchObject([{ description_localizations: { de: 'D' } }]);
});

test('checkBody can refuse what the emulator would take', async () => {
  const { send } = await stage({ checkBody: (root) => (root === 'CreateMessage' ? 'Not today' : undefined) });
  await expect(send({ content: 'x' })).rejects.toThrow('Not today');
});

test.each([
  [50001, { botPermissions: BOT_PERMISSIONS & ~Can.ViewChannel }],
  [50013, { botPermissions: BOT_PERMISSIONS & ~Can.SendMessages }],
  [50013, { botPermissions: BOT_PERMISSIONS & ~Can.EmbedLinks }],
  [50013, { botPermissions: BOT_PERMISSIONS & ~Can.SendMessagesInThreads, type: ChannelType.PublicThread }],
  [40058, { type: ChannelType.GuildForum }],
  [160005, { type: ChannelType.PublicThread, locked: true }],
])('sending gives %i in %o', async (code, settings) => {
  const { discord, guild, send } = await stage();
  const channel = discord.addChannel({ guild, ...settings });
  await expect(send({ embeds: [{ title: 'x' }] }, channel)).rejects.toMatchObject({ code });
});

test.each([true, false])('history pages backwards, with Message Content %s', async (messageContent) => {
  const { discord, client, channel, ann: member } = await stage({ messageContent });
  const said = ['a', 'b', 'c', 'd'].map((content) => discord.say({ member, channel, content }));
  const { messages } = client.channels.cache.get(channel.id) as TextChannel;
  const page = await messages.fetch({ before: said[3].id, limit: 2 });
  expect(page.map((it) => it.content)).toEqual(messageContent ? ['c', 'b'] : ['', '']);
  await expect(messages.edit(said[0].id, 'mine')).rejects.toMatchObject({ code: 50005 });
  channel.botPermissions &= ~Can.ReadMessageHistory;
  expect((await messages.fetch({ limit: 2 })).size).toBe(0);
});

test('a long run keeps only the freshest messages and no request log', async () => {
  const { discord, channel, send } = await stage({ capacity: 2, keepRequests: false });
  for (const content of ['a', 'b', 'c']) await send({ content });
  expect(discord.messages(channel).map((it) => it.content)).toEqual(['b', 'c']);
  expect(discord.requests).toEqual([]);
});
