import { games } from '../../games/index.js';
import type { Feature } from '../../host/api/command.js';
import { channelCommand, channelFields } from './channel.js';
import { collectionCommands, removing, saving } from './collections.js';
import { filterCommand, filterFields } from './filter.js';
import { settingsCommand, settingsHandlers } from './settings.js';

export const parlor: Feature = {
  commands: [settingsCommand, channelCommand, filterCommand, ...games.flatMap(collectionCommands)],
  handlers: [...settingsHandlers, saving.handler, removing.handler],
  settingsFields: async (call) => [...(await channelFields(call)), ...(await filterFields(call))],
};
