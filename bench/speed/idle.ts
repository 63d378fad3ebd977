import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../src/core/time.js';
import { median } from '../support/statistics.js';
import { range } from '../support/tasks.js';
import type { Arena, Prepare, Venue } from './arena.js';
import { type Contestant, EVERYONE, type Name, parlor } from './contestants.js';
import { inTurn, type Medians, moreRounds } from './rounds.js';
import {
  atMostTimes,
  both,
  cellsOf,
  count,
  megabytes,
  ms,
  parlorRow,
  type Row,
  underMegabytes,
} from './table.js';

const ON_DEMAND = ['pg', 'piscina', '@napi-rs/canvas', 'jschardet'];
const SERVERS = 2000;
const CHANNELS_A_SERVER = 10;

const withServers =
  (servers: number): Prepare =>
  (discord) => {
    for (const guild of range(servers).map(() => discord.addGuild()))
      for (const _ of range(CHANNELS_A_SERVER)) discord.addChannel({ guild });
  };

async function loadedEarly({ bot }: Arena): Promise<string[]> {
  const { packages, workers } = await bot.ask('loaded');
  if (!packages.includes('better-sqlite3')) throw new Error('The probe cannot see which packages are loaded');
  return [...ON_DEMAND.filter((name) => packages.includes(name)), ...(workers > 0 ? ['a worker'] : [])];
}

/** Every start is a first start: it creates the database and registers the commands. */
const openAnew = (venue: Venue, contestant: Contestant): Promise<Arena> =>
  venue.open(contestant, (discord, database) => {
    // As an owner has it, with a file of settings.
    writeFileSync(join(dirname(database), '.env'), 'LOG_LEVEL=info\n');
    return withServers(1)(discord, database);
  });

export async function start(venue: Venue): Promise<Row[]> {
  const samples: { name: Name; time: number; rss: number }[] = [];
  const early = new Set<string>();
  for (const round of range(moreRounds(venue).rounds)) {
    const arenas: Arena[] = [];
    for (const contestant of inTurn(EVERYONE, round)) arenas.push(await openAnew(venue, contestant));
    await sleep(2 * SECOND);
    for (const arena of arenas) {
      const { bot, contestant } = arena;
      samples.push({ name: contestant.name, time: await bot.ready, rss: (await bot.ask('memory')).rss });
      if (contestant === parlor) for (const name of await loadedEarly(arena)) early.add(name);
    }
    await venue.clear();
  }
  const times: Medians = {};
  const sizes: Medians = {};
  for (const { name } of EVERYONE) {
    const own = samples.filter((sample) => sample.name === name);
    times[name] = median(own.map(({ time }) => time));
    // Each bot settles at one of two sizes 9 MB apart, by chance, and a median would jump between them.
    sizes[name] = own.reduce((sum, { rss }) => sum + rss, 0) / own.length;
  }
  return [
    {
      figure: 'Spawn to ready',
      cells: cellsOf(times, ms),
      target: both(
        { text: 'within 2 s', met: Number(times.Parlor) <= 2 * SECOND },
        atMostTimes(1.6, 'the floor', times.Parlor, times.floor),
      ),
    },
    {
      figure: 'Memory when idle',
      cells: cellsOf(sizes, megabytes),
      target: both(
        underMegabytes(150, Number(sizes.Parlor)),
        atMostTimes(1.4, 'the floor', sizes.Parlor, sizes.floor),
      ),
    },
    parlorRow('Loaded when idle, of pg, canvas, jschardet and the workers', [...early].join(', ') || 'none', {
      text: 'none',
      met: early.size === 0,
    }),
  ];
}

export async function servers(venue: Venue): Promise<Row[]> {
  const one = await venue.open(parlor, withServers(1));
  const many = await venue.open(parlor, withServers(SERVERS));
  const { rss } = await many.bot.ask('memory');
  const added = (await many.bot.ask('liveHeap')) - (await one.bot.ask('liveHeap'));
  return [
    parlorRow(`Memory on joining ${count(SERVERS)} servers`, megabytes(rss)),
    parlorRow('Heap kept for each server', `${(added / (SERVERS - 1) / 1000).toFixed(1)} kB`),
  ];
}
