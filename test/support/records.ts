import { draft } from '../../src/core/lifecycle/draft.js';
import { finish } from '../../src/core/session.js';
import { builtInGames as games } from '../../src/features.js';
import { recording } from '../../src/host/records/records.js';
import { randomId } from '../../src/host/runtime/random.js';
import { TABLE_NAMES } from '../../src/store/db/schema.js';
import { retryWhileLocked, serverLock } from '../../src/store/records/server-lock.js';

/** Records a game that was never played. Its players need only an `id` and a `member.name`. */
export function record({ db, clock, guild }, game, players, winners, { reason = 'finished', ...more } = {}) {
  const now = clock.now();
  const names = Object.fromEntries(players.map(({ id, member }) => [id, member.name]));
  const ids = players.map(({ id }) => id);
  const session = draft(
    { game: game.rules.id, seating: { kind: 'open' }, seed: null, counts: true, names },
    {
      id: randomId(),
      guildId: guild.id,
      starter: { id: ids[0], name: names[ids[0]] },
      turnSeconds: null,
      now,
    },
  );
  const ending = { reason, winners: winners.map(({ id }) => id), draw: winners.length === 0 };
  const ended = finish({ ...session, players: ids, state: {}, moves: 1, ...more }, now, ending);
  return retryWhileLocked(() =>
    db.transaction().execute(async (transaction) => {
      if (ended.guildId) await transaction.executeQuery(serverLock(transaction, ended.guildId, now));
      return recording(game, now, games)(transaction, ended);
    }),
  );
}

export const rows = (db, table) => db.selectFrom(table).selectAll().execute();

/** The tables in which `text` appears anywhere. */
export async function tablesWith(db, text) {
  const found = [];
  for (const table of TABLE_NAMES) {
    if (JSON.stringify(await rows(db, table)).includes(text)) found.push(table);
  }
  return found;
}
