import { nightRules } from '../../src/commands/night/running.js';
import { tournamentRules } from '../../src/commands/tournament/rules/tournament.js';
import type { Event } from '../../src/core/events/event.js';
import type { EventRules } from '../../src/core/events/rules.js';
import { raceRules } from '../../src/games/hangman/race/rules.js';
import { appliedMigrations, openStorage } from '../../src/store/db/open.js';
import type { Database } from '../../src/store/db/schema.js';
import { readEvent } from '../../src/store/events/events.js';
import { readSession } from '../../src/store/sessions/sessions.js';
import { mapAtMost } from '../support/tasks.js';
import type { Stored } from './checks/records.js';

async function reading<Read>(url: string, read: (db: Database) => Promise<Read>): Promise<Read> {
  const storage = await openStorage(url, console.error, 'asItIs');
  return read(storage.db).finally(() => storage.close());
}

export const isEmpty = (url: string): Promise<boolean> =>
  reading(url, async (db) => (await appliedMigrations(db)).length === 0);

async function eventsIn<State>(db: Database, rules: EventRules<State>): Promise<Event<State>[]> {
  const ids = await db.selectFrom('events').select('id').where('kind', '=', rules.kind).execute();
  return (await mapAtMost(4, ids, ({ id }) => readEvent(db, rules, id))).flatMap((event) => event ?? []);
}

export async function storedIn(db: Database): Promise<Stored> {
  const ids = await db.selectFrom('sessions').select('id').execute();
  return {
    sessions: (await mapAtMost(4, ids, ({ id }) => readSession(db, id))).flatMap((session) => session ?? []),
    seats: await db.selectFrom('seats').selectAll().execute(),
    results: await db.selectFrom('results').selectAll().execute(),
    totals: await db.selectFrom('totals').selectAll().execute(),
    tournaments: await eventsIn(db, tournamentRules),
    tournamentWins: await db.selectFrom('tournament_wins').selectAll().execute(),
    nights: await eventsIn(db, nightRules([])),
    races: await eventsIn(db, raceRules),
  };
}

export const readStored = (url: string): Promise<Stored> => reading(url, storedIn);
