import { existsSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/fatal.js';
import { makeVenue, type Venue } from './arena.js';
import { backups } from './backups.js';
import { busy } from './busy.js';
import { installPeers, parlor } from './contestants.js';
import { cpu } from './cpu.js';
import { crowd, deadlines } from './crowd.js';
import { endings } from './endings.js';
import { servers, start } from './idle.js';
import { joins } from './joins.js';
import { click, computer } from './latency.js';
import { morning } from './morning.js';
import { nights } from './nights.js';
import { pairing } from './pairing.js';
import { quiz } from './quiz.js';
import { scale } from './scale.js';
import { syncs } from './syncs.js';
import { formatRow, HEADER, type Row } from './table.js';
import { uploads } from './uploads.js';
import { wins, wonGame } from './wins.js';

type Scenario = (venue: Venue) => Promise<Row[]>;

const SCENARIOS = new Map(
  Object.entries<Scenario>({
    click,
    computer,
    cpu,
    syncs,
    wins,
    wonGame,
    crowd,
    joins,
    quiz,
    pairing,
    deadlines,
    uploads,
    endings,
    morning,
    nights,
    scale,
    busy,
    backups,
    start,
    servers,
  }),
);

function scenarioNamed(name: string): Scenario {
  const scenario = SCENARIOS.get(name);
  if (!scenario)
    throw new Error(`There is no scenario ${name}: choose from ${[...SCENARIOS.keys()].join(', ')}.`);
  return scenario;
}

function machine(): string {
  const hardware = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

/** Prints the table as it grows, and gives the exit code. A scenario that fails does not stop the rest. */
async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { rounds: { type: 'string', default: '3' }, profile: { type: 'string' } },
  });
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error('--rounds must be a whole number, 1 or more.');
  // The morning posts take twelve minutes, so they run only when named.
  const usual = [...SCENARIOS.values()].filter((scenario) => scenario !== morning);
  const chosen = positionals.length > 0 ? positionals.map(scenarioNamed) : usual;
  const { script } = parlor.program;
  if (!existsSync(script)) throw new Error(`There is no build at ${script}: run "npm run build".`);
  installPeers();

  const venue = makeVenue(Number(values.rounds), values.profile && resolve(values.profile));
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => venue.clear().then(() => process.exit(2)));
  const rows: Row[] = [];
  const failures: unknown[] = [];
  console.log(`${machine()}.\n\n${HEADER}`);
  for (const scenario of chosen) {
    try {
      const measured = await scenario(venue).finally(venue.clear);
      console.log(measured.map(formatRow).join('\n'));
      rows.push(...measured);
    } catch (error) {
      failures.push(error);
      console.error(`The ${scenario.name} scenario failed: ${messageOf(error)}`);
    }
  }
  if (failures.length > 0) return 2;
  return rows.every(({ target }) => target?.met ?? true) ? 0 : 1;
}

try {
  process.exit(await main());
} catch (error) {
  console.error(messageOf(error));
  process.exit(2);
}
