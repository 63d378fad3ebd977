import { defineCommands } from '../../src/discord/commands/definitions.js';
import { builtInGames, featuresOf } from '../../src/features.js';

/** The body that registers every command. */
export const REGISTERED = JSON.parse(JSON.stringify(defineCommands(featuresOf(builtInGames))));
