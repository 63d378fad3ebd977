import type { Migration } from 'kysely';
import { createSessions } from './001-sessions.js';
import { createTallies } from './002-tallies.js';
import { createServers } from './003-servers.js';
import { createRecords } from './004-records.js';
import { addServerOptions } from './005-server-options.js';
import { createJobsAndUploads } from './006-jobs-and-uploads.js';
import { createActivity } from './007-activity.js';
import { createEvents } from './008-events.js';
import { createDaily } from './009-daily.js';
import { createSavedRolls } from './010-saved-rolls.js';
import { createPackLessons } from './011-pack-lessons.js';
import { createDeletedRivalries } from './012-deleted-rivalries.js';
import { createGameValues } from './013-game-values.js';
import { createOwnCommands } from './014-own-commands.js';
import { createNights } from './015-nights.js';

/** In order. One that has been released never changes: add another. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  '001-sessions': { up: createSessions },
  '002-tallies': { up: createTallies },
  '003-servers': { up: createServers },
  '004-records': { up: createRecords },
  '005-server-options': { up: addServerOptions },
  '006-jobs-and-uploads': { up: createJobsAndUploads },
  '007-activity': { up: createActivity },
  '008-events': { up: createEvents },
  '009-daily': { up: createDaily },
  '010-saved-rolls': { up: createSavedRolls },
  '011-pack-lessons': { up: createPackLessons },
  '012-deleted-rivalries': { up: createDeletedRivalries },
  '013-game-values': { up: createGameValues },
  '014-own-commands': { up: createOwnCommands },
  '015-nights': { up: createNights },
};
