import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/core/paths.js';
import { defineCommands } from '../../src/discord/commands/definitions.js';
import { builtInGames, featuresOf } from '../../src/features.js';

writeFileSync(
  packagePath('commands.json'),
  `${JSON.stringify(defineCommands(featuresOf(builtInGames)), null, 2)}\n`,
);
