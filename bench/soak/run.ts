import { setTimeout as sleep } from 'node:timers/promises';
import { pick } from '../../src/core/rng.js';
import { MINUTE } from '../../src/core/time.js';
import { messageOf } from '../../src/fatal.js';
import { seededRng } from '../../src/host/runtime/random.js';
import { startEmulator } from '../../src/playground/emulator/index.js';
import { parlorProgram } from '../support/bot.js';
import { canGovernDisk, cutPower, diskFor } from '../support/disk.js';
import { mapAtMost, range } from '../support/tasks.js';
import { checkLog } from './checks/conduct.js';
import { sharesIn } from './checks/shared-words.js';
import type { Evidence, Span, Violation } from './evidence.js';
import { type Actor, anyone, command, type Stage } from './play/actor.js';
import { crowdIn } from './play/crowd.js';
import { holdEvents, RACES, TOURNAMENTS } from './play/events.js';
import { holdNights } from './play/nights.js';
import { GAMES, PLUGIN } from './play/openings.js';
import { sleepOn } from './play/sleepers.js';
import { sweep } from './play/sweep.js';
import { visitPlace } from './play/table.js';
import { makeTown, type Place, type Town } from './play/town.js';
import { watchStalls } from './stalls.js';
import { chancesFor, chaosFor, storm, until } from './storm.js';
import { supervise } from './supervisor.js';
import { FULL_COVERAGE } from './verdict.js';
import { makeWitness, type Witness } from './witness.js';

export interface Plan {
  readonly seed: number;
  readonly interactions: number;
  readonly kills: number;
  /** How many games are played at once. */
  readonly tables: number;
  readonly database: string;
  readonly folder: string;
}

export interface Run extends Evidence {
  readonly counts: ReadonlyMap<string, number>;
  readonly names: ReadonlyMap<string, string>;
  readonly log: readonly string[];
  /** Those that were plain as they happened. */
  readonly violations: readonly Violation[];
}

/** The rest is played without a kill or a cut, after which the bot would let no deadline fall for five minutes. */
const STORMY_SHARE = 0.9;
const MOST_MS_EACH = 20;
/** A process that starts on a crowded machine may take its own slowness for an outage, which lasts this long. */
const SETTLING_MS = 12_000;
const HASTE = 0.15;
/** A crowd gathers once in this many interactions. */
const CROWD_EVERY = 500;

/** Those whose games are ended when the run is over. */
const placesOf = ({ halls, places, bedrooms }: Town): Place[] => [...halls, ...places, ...bedrooms];

async function play(stage: Stage, town: Town, plan: Plan, outages: Span[]): Promise<void> {
  const { discord, witness, bot } = stage;
  const { seed, interactions, kills, tables } = plan;
  const seeds = seededRng(seed, 0);
  const nextRng = (): Actor['rng'] => seededRng(seeds.int(0, 2 ** 30), 0);
  const actorIn = (place: Place): Actor => ({ ...stage, place, rng: nextRng() });
  await bot.ready();
  for (const office of town.offices.map(actorIn))
    await command(office, anyone(office), 'parlor settings', { 'turn-time': '30s' });

  const chances = chancesFor(interactions);
  const { voidToken } = chances;
  const goesOn = (): boolean => witness.sent() < interactions;
  // By chance a short run may still lack a Share, or the natural end of some game.
  const lacksEnding = (): boolean =>
    interactions >= FULL_COVERAGE &&
    (sharesIn(witness).length === 0 || !GAMES.every((game) => witness.counts.has(game)));
  // By the head, so that the one member of a DM stays within the limit on commands.
  const lots = town.places.flatMap((place) => place.members.map(() => place));
  const stormy = { ...stage, voidToken, haste: HASTE };
  async function keepTable(rng: Actor['rng']): Promise<void> {
    const playsOn = (): boolean => goesOn() || lacksEnding();
    while (playsOn()) await visitPlace({ ...stormy, rng, place: pick(rng, lots) }, playsOn);
  }
  async function keepCrowds(rng: Actor['rng']): Promise<void> {
    for (const visit of range(Math.ceil(interactions / CROWD_EVERY))) {
      await until(() => witness.sent() >= visit * CROWD_EVERY);
      await crowdIn({ ...stormy, rng, place: pick(rng, town.halls) }, visit);
    }
  }
  async function stormThenCalm(rng: Actor['rng'], sleepers: readonly Actor[]): Promise<void> {
    await storm(stage, rng, { interactions: interactions * STORMY_SHARE, kills }, outages);
    await bot.ready();
    await sleep(SETTLING_MS);
    await Promise.all(sleepers.map(sleepOn));
  }
  discord.chaos(chaosFor(seed, chances));
  await Promise.all([
    ...range(tables).map(() => keepTable(nextRng())),
    keepCrowds(nextRng()),
    ...town.arenas.map((place, index) =>
      holdEvents({ ...stormy, place, rng: nextRng() }, index % 3 === 2 ? RACES : TOURNAMENTS, goesOn),
    ),
    ...town.arenas
      .filter((_, index) => index % 3 === 0)
      .map((place) => holdNights({ ...stormy, place, rng: nextRng() }, goesOn)),
    stormThenCalm(nextRng(), town.bedrooms.map(actorIn)),
  ]);

  discord.chaos({});
  await mapAtMost(tables / 2, placesOf(town).map(actorIn), sweep);
}

/** Long enough that a cut finds writes which are not on the disk yet. */
const SYNC_MS = 5;

async function overdue({ interactions, kills }: Plan): Promise<never> {
  const limit = 5 * MINUTE + interactions * MOST_MS_EACH + kills * 5000;
  await sleep(limit, undefined, { ref: false });
  throw new Error(`The run did not end within ${Math.round(limit / MINUTE)} minutes`);
}

export async function runSoak(plan: Plan, onProgress: (sent: number, kills: number) => void): Promise<Run> {
  const discord = await startEmulator({ keepRequests: false, capacity: 30_000 });
  const town = makeTown(discord, plan.tables);
  const witness: Witness = makeWitness(discord, () => bot.aheadMs());
  const { database } = plan;
  const hasDisk = canGovernDisk && !database.startsWith('postgres');
  const disk = hasDisk ? diskFor(database, { syncMs: SYNC_MS, cuttable: true }) : {};
  const program = { ...parlorProgram(), env: { DATABASE_URL: database, PARLOR_PLUGINS: PLUGIN, ...disk } };
  // Every other kill is a power cut.
  const bot = supervise(program, discord, plan.folder, witness, (count) => {
    if (!hasDisk || count % 2 === 0) return;
    witness.count('powerCuts');
    for (let lost = cutPower(database); lost > 0; lost--) witness.count('unsyncedWrites');
  });
  const outages: Span[] = [];
  const stalls: Span[] = [];
  const stopWatching = watchStalls(bot.pid, stalls);
  const progress = setInterval(() => onProgress(witness.sent(), bot.kills.length), MINUTE / 2);
  const played = play({ discord, witness, bot, voidToken: 0, haste: 0 }, town, plan, outages);
  await Promise.race([played, bot.crashed, overdue(plan)]).then(
    () => bot.stop('SIGTERM'),
    (error: unknown) => {
      witness.violations.push({ check: 'run', detail: messageOf(error) });
      return bot.stop('SIGKILL');
    },
  );
  clearInterval(progress);
  stopWatching();
  await discord.close();
  const { frames, events, notices, podiums, pings, deleted, counts, violations } = witness;
  const members = [...placesOf(town), ...town.arenas].flatMap((place) => place.members);
  return {
    acts: witness.close(),
    frames,
    events,
    notices,
    podiums,
    pings,
    deleted,
    kills: bot.kills,
    jumps: bot.jumps,
    outages,
    stalls,
    counts,
    names: new Map(members.map(({ id, name }) => [id, name])),
    log: bot.log(),
    violations: [...violations, ...checkLog(bot.log(), discord.token)],
  };
}
