import type { Migration } from 'kysely';
import { createSessions } from './001-sessions.js';
import { createTallies } from './002-tallies.js';
import { createServers } from './003-servers.js';
import { createRecords } from './004-records.js';

/** In order. One that has been released never changes: add another. */
export const MIGRATIONS: Readonly<Record<string, Migration>> = {
  '001-sessions': { up: createSessions },
  '002-tallies': { up: createTallies },
  '003-servers': { up: createServers },
  '004-records': { up: createRecords },
};
