// Times /stats and /leaderboard with a million results stored, from the dispatcher to the rendered message.
// Usage: npm run bench:records [-- URL of an empty PostgreSQL database]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { sql } from 'kysely';
import { CURRENT_SPANS, periodOf } from '../src/core/period.js';
import type { Screen } from '../src/core/screen.js';
import { renderMessage } from '../src/discord/render/message.js';
import { builtInGames, featuresOf, builtInGames as games } from '../src/features.js';
import type { Call } from '../src/host/api/host.js';
import { makeDispatcher, type Request } from '../src/host/dispatch.js';
import { openStorage } from '../src/store/db/open.js';
import type { Database } from '../src/store/db/schema.js';
import { erase, serverData } from '../src/store/privacy/erase.js';
import { readSettings } from '../src/store/servers/servers.js';

const RESULTS = 1_000_000;
const RUNS = 200;
const TARGET_MS = 50;
const NOW = Date.now();
const FIRST_ID = '100000000000000000';
const SERVER = '1';

const SHAPES = [
  { name: '1,000 servers of 100 members', members: 100_000, servers: 1000 },
  { name: 'one server of 100,000 members', members: 100_000, servers: 1 },
];

const idOf = (member: number): string => String(BigInt(FIRST_ID) + BigInt(member));

/** The rows are made up rather than played. Every member is on each period's leaderboard of one game. */
async function fill(db: Database, members: number, servers: number): Promise<void> {
  const member = sql.raw(`(n % ${members})`);
  const id = sql`cast(${sql.raw(FIRST_ID)} + ${member} as text)`;
  const scope = sql`cast(1 + ${member} % ${sql.lit(servers)} as text)`;
  await sql`with recursive numbers(n) as (select cast(0 as bigint) union all select n + 1 from numbers where n < ${sql.lit(RESULTS - 1)})
    insert into results select cast(n as text), ${id}, ${scope}, 'ttt', 'members',
      case when n % 7 < 3 then 'won' else 'lost' end, 1, 1, ${sql.lit(NOW)} from numbers`.execute(db);
  await sql`insert into totals select member_id, scope, game, versus,
      count(case when outcome = 'won' then 1 end), count(case when outcome = 'lost' then 1 end), 0, 1, 2
    from results group by member_id, scope, game, versus`.execute(db);
  await sql`insert into members select member_id, scope, 'Member', ${sql.lit(NOW)} from totals`.execute(db);
  await sql`insert into rivalries select one.member_id, cast(cast(one.member_id as bigint) + ${sql.lit(servers)} * step as text),
      scope, game, 1, 0, 0, 0, 0
    from totals one, (select 1 as step union select 2 union select 3 union select 4 union select 5) steps`.execute(
    db,
  );
  for (const { key } of CURRENT_SPANS.map((span) => periodOf(span, NOW))) {
    // The first member comes last, which is the slowest place to work out.
    await sql`insert into standings select member_id, scope, game, ${sql.lit(key)},
        case when member_id = ${FIRST_ID} then 0 else 500 + cast(member_id as bigint) % 997 end, won + lost, 25, 8, null
      from totals`.execute(db);
  }
  await sql`insert into tiers select scope, game, period, score, count(*), null
    from standings group by scope, game, period, score`.execute(db);
}

async function answer(db: Database, request: Request): Promise<string> {
  const clock = { now: () => NOW, after: () => () => {} };
  const report = (flaw: string): never => {
    throw new Error(flaw);
  };
  let shown = '';
  const show = async (screen: Screen): Promise<void> => {
    shown = JSON.stringify(
      renderMessage(screen, undefined, { language: 'en', commandIds: new Map(), report }).body,
    );
  };
  const call = {
    member: { id: FIRST_ID, name: 'Member' },
    place: { guildId: SERVER },
    host: { db, games, clock },
    reply: { post: show, update: show },
    settings: () => readSettings(db, SERVER),
  };
  await dispatcher.route(request).run(call as unknown as Call);
  return shown;
}

// Its own clock runs fast, so that the limit on commands never applies.
let ticks = 0;
const dispatcher = makeDispatcher(featuresOf(builtInGames), {
  now: () => 60_000 * ticks++,
  after: () => () => {},
});

async function measure(db: Database, request: Request, expected: string): Promise<Record<string, number>> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const shown = await answer(db, request);
    times.push(performance.now() - start);
    if (!shown.includes(expected)) throw new Error(`Expected "${expected}" in ${shown}`);
  }
  times.sort((one, other) => one - other);
  const at = (share: number): number => Number(times[Math.ceil(share * RUNS) - 1]?.toFixed(1));
  if (at(0.99) >= TARGET_MS) process.exitCode = 1;
  return { 'median ms': at(0.5), '99% ms': at(0.99) };
}

const command = (name: string, values: Record<string, unknown> = {}): Request => ({
  kind: 'command',
  name,
  values,
});

const LAST_PAGE: Request = {
  kind: 'action',
  address: { to: 'leaderboard', args: [FIRST_ID, 'page', { game: 'ttt', span: 'week', page: 99 }] },
  inputs: {},
};

async function timeDeletion(db: Database): Promise<void> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await erase(db, serverData(SERVER), 500);
  delay.disable();
  const ms = (share: number): string => (delay.percentile(share) / 1e6).toFixed(1);
  console.log(`Deleting a server's data holds the event loop for ${ms(50)} ms at a time (99%: ${ms(99)} ms)`);
}

const folder = mkdtempSync(join(tmpdir(), 'parlor-bench-'));
const storage = await openStorage(process.argv[2] ?? join(folder, 'parlor.db'), console.error);
const { db } = storage;
if (
  (await sql`select id from servers union all select member_id from members limit 1`.execute(db)).rows
    .length > 0
) {
  throw new Error('This benchmark empties the records of its database, so it needs one that no bot has used');
}
try {
  for (const { name, members, servers } of SHAPES) {
    await storage.migrating((patient) => fill(patient, members, servers));
    // As autovacuum would have.
    if (process.argv[2]) await storage.migrating((patient) => sql`vacuum analyze`.execute(patient));
    const rival = { id: idOf(servers), name: 'Rival', kind: 'person' };
    const last = `#${(members / servers).toLocaleString('en')}`;
    console.log(`${storage.description.split(' ', 1)}, ${RESULTS.toLocaleString('en')} results, ${name}`);
    console.table({
      '/stats': await measure(db, command('stats'), 'Played 10'),
      '/stats member': await measure(db, command('stats', { member: rival }), 'Played 1 '),
      '/leaderboard': await measure(db, command('leaderboard'), last),
      'its last page': await measure(db, LAST_PAGE, last),
    });
    if (servers === 1) await timeDeletion(db);
    for (const table of ['results', 'totals', 'members', 'rivalries', 'standings', 'tiers'] as const) {
      await storage.migrating((patient) => patient.deleteFrom(table).execute());
    }
  }
} finally {
  await storage.close();
  rmSync(folder, { recursive: true });
}
