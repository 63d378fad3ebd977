import { ApplicationCommandOptionType, Client, Events, GatewayIntentBits } from 'discord.js';

/** Long enough that no game runs out while another bot has its turn. */
export const PATIENCE_SECONDS = 600;

const COMMAND = {
  name: 'ttt',
  description: 'Play tic-tac-toe',
  options: [{ name: 'opponent', description: 'Who to play', type: ApplicationCommandOptionType.User }],
};

/** Connects to the emulator with the one intent that buttons need, and no limit on requests a second. */
export async function serve(onInteraction) {
  const { DISCORD_API_URL: api, DISCORD_TOKEN: token } = process.env;
  if (!api) throw new Error('DISCORD_API_URL must name the emulator: start this with "npm run bench".');
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api, globalRequestsPerSecond: Number.POSITIVE_INFINITY },
  });
  client.on(Events.InteractionCreate, onInteraction);
  client.once(Events.ClientReady, async () => {
    await client.application.commands.set([COMMAND]);
    console.log('The bot is ready');
  });
  await client.login(token);
}
