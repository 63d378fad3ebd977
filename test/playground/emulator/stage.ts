import { once } from 'node:events';
import {
  type ChatInputCommandInteraction,
  Client,
  type ClientOptions,
  type Interaction as Received,
} from 'discord.js';
import { onTestFinished } from 'vitest';
import {
  type EmulatorOptions,
  type Interaction,
  startEmulator,
} from '../../../src/playground/emulator/index.js';

const described = { description: 'Described' };

export const COMMANDS = [
  {
    name: 'play',
    ...described,
    integration_types: [0, 1],
    contexts: [0, 1, 2],
    options: [
      { type: 4, name: 'goal', ...described, min_value: 10, max_value: 500 },
      { type: 3, name: 'mask', ...described, choices: [{ name: 'Hyphens', value: 'hyphens' }] },
      { type: 3, name: 'pack', ...described, autocomplete: true },
      { type: 6, name: 'opponent', ...described },
      { type: 11, name: 'words', ...described },
    ],
  },
  {
    name: 'admin',
    ...described,
    contexts: [0],
    options: [
      {
        type: 2,
        name: 'words',
        ...described,
        options: [
          {
            type: 1,
            name: 'add',
            ...described,
            options: [{ type: 3, name: 'name', ...described, required: true }],
          },
        ],
      },
    ],
  },
  { name: 'Count words', type: 3 },
];

export const button = (id: string, more = {}) => ({ type: 2, style: 1, label: 'Go', custom_id: id, ...more });
export const row = (...components: object[]) => ({ type: 1, components });

export async function connect(apiUrl: string, token: string, options: Partial<ClientOptions> = {}) {
  const client = new Client({ intents: ['Guilds'], rest: { api: apiUrl, offset: 0 }, ...options });
  onTestFinished(() => client.destroy());
  await Promise.all([once(client, 'clientReady'), client.login(token)]);
  return client;
}

/** An emulator on a fake clock, with a bare discord.js client that the test drives by hand. */
export async function stage(options: EmulatorOptions = {}) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const discord = await startEmulator({ now: () => clock.now, ...options });
  onTestFinished(() => discord.close());
  const guild = discord.addGuild();
  const channel = discord.addChannel({ guild });
  const ann = discord.addMember({ name: 'Ann' });
  const bob = discord.addMember({ name: 'Bob' });
  const client = await connect(discord.apiUrl, discord.token);
  await client.rest.put(`/applications/${discord.bot.id}/commands`, { body: COMMANDS });

  async function receive<T extends Received>(sent: Interaction) {
    const [got] = await once(client, 'interactionCreate');
    return { sent, got: got as T };
  }
  const play = (where = channel, member = ann) =>
    receive<ChatInputCommandInteraction>(discord.command({ member, channel: where, name: 'play' }));
  const callback = ({ id, token }: Interaction, body: object) =>
    client.rest.post(`/interactions/${id}/${token}/callback`, { body, auth: false });
  const send = (body: object, where = channel) =>
    client.rest.post(`/channels/${where.id}/messages`, { body });

  return { clock, discord, guild, channel, ann, bob, client, receive, play, callback, send };
}
