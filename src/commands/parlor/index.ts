import { previewHandler } from '../../host/actions/preview.js';
import { removing, saving } from '../../host/actions/saved-files.js';
import type { Feature } from '../../host/api/command.js';
import type { AnyGame } from '../../kit/game.js';
import { channelCommand, channelFields } from './channel.js';
import { appendHandler, collectionCommands } from './collections.js';
import { filterCommand, filterFields } from './filter.js';
import { settingsCommand, settingsHandlers } from './settings.js';

export const parlor = (games: readonly AnyGame[]): Feature => ({
  commands: [settingsCommand(games), channelCommand, filterCommand, ...games.flatMap(collectionCommands)],
  handlers: [...settingsHandlers, saving.handler, removing.handler, previewHandler, appendHandler],
  settingsFields: async (call) => [...(await channelFields(call)), ...(await filterFields(call))],
});
