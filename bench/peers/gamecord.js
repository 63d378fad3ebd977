import TicTacToe from 'discord-gamecord/src/TicTacToe.js';
import { PATIENCE_SECONDS, serve } from './client.js';

await serve((interaction) => {
  if (!interaction.isChatInputCommand()) return undefined;
  return new TicTacToe({
    message: interaction,
    isSlashGame: true,
    opponent: interaction.options.getUser('opponent'),
    timeoutTime: PATIENCE_SECONDS * 1000,
  }).startGame();
});
