import { PermissionFlagsBits as Can, ChannelType } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { placeOf } from '../../../src/discord/interactions/interaction.js';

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
