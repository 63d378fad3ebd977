import { PermissionFlagsBits as Can, ChannelType } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { placeOf } from '../../../src/discord/interactions/interaction.js';
import { BOT_PERMISSIONS } from '../../../src/playground/emulator/index.js';
import { file, startParlor } from '../../support/parlor.js';

const USUAL = Can.ViewChannel | Can.EmbedLinks | Can.SendMessagesInThreads;

test.each([
  ['a public thread', ChannelType.PublicThread, USUAL, undefined, true],
  ['a private thread', ChannelType.PrivateThread, USUAL, undefined, false],
  ['a private thread that only the member is in', ChannelType.PrivateThread, USUAL, 'ann', false],
  ['a private thread that it is in', ChannelType.PrivateThread, USUAL, 'bot', true],
  ['a private thread that it manages', ChannelType.PrivateThread, USUAL | Can.ManageThreads, undefined, true],
])('whether the bot can post in %s', (_, type, permissions, joined, expected) => {
  const interaction = {
    application_id: 'bot',
    guild_id: '1',
    authorizing_integration_owners: { 0: '1' },
    app_permissions: String(permissions),
    channel: { id: '3', parent_id: '2', type, thread_metadata: {}, member: joined && { user_id: joined } },
  };
  expect(placeOf(interaction, { language: 'en' }).botCan.post).toBe(expected);
});

test('a tournament in a private thread is refused before anyone joins, unless the bot can post there', async () => {
  const { discord, guild, channel, ann } = await startParlor();
  const thread = discord.addChannel({ guild, parent: channel, type: ChannelType.PrivateThread });
  expect((await ann.in(thread).command('tournament')).board.private).toBe(true);
  thread.botPermissions = BOT_PERMISSIONS | Can.ManageThreads;
  expect((await ann.in(thread).command('tournament')).board.labels).toContain('Join');
});

test('an attachment is fetched through a redirect, and shown by the name that its member gave it', async () => {
  const { ann } = await startParlor();
  const upload = file('Größe der Bäume.txt', 'Eiche Eiche Buche', { redirected: true });
  const { board } = await ann.command('wordfreq', { file: upload });
  expect(board.text).toContain('Größe der Bäume.txt');
  expect(board.text).toMatch(/eiche/i);
});
