import TicTacToe from 'discord-tictactoe';
import { PATIENCE_SECONDS, serve } from './client.js';

// It tosses a coin for the first move. This gives it to the starter, as the other bots do.
Math.random = () => 0.25;

const game = new TicTacToe({ simultaneousGames: true, gameExpireTime: PATIENCE_SECONDS });

await serve((interaction) => {
  if (!interaction.isChatInputCommand()) return undefined;
  // It fetches the member before a game starts, by a route that the emulator lacks.
  interaction.member.fetch = async () => interaction.member;
  return game.handleInteraction(interaction);
});
