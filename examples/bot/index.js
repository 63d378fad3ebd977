// A bot with a command of its own, and Parlor's games. Run it with DISCORD_TOKEN set.
import { Client, Events, GatewayIntentBits } from 'discord.js';
import { mountParlor } from 'parlor-bot';

const api = process.env.DISCORD_API_URL ?? 'https://discord.com/api';
const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api } });

client.once(Events.ClientReady, ({ application }) =>
  application.commands.create({ name: 'ping', description: 'Check that I am awake' }),
);
client.on(Events.InteractionCreate, async (interaction) => {
  if (interaction.commandName === 'ping') await interaction.reply('Pong!');
});

const parlor = await mountParlor(client, { database: 'games.db' });
await client.login(process.env.DISCORD_TOKEN);

for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => parlor.close().then(() => client.destroy()));
