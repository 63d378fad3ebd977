import { setTimeout as sleep } from 'node:timers/promises';
import type { Rng } from '../../src/core/rng.js';
import type { Chaos } from '../../src/playground/emulator/index.js';
import { range } from '../support/tasks.js';
import type { Span } from './evidence.js';
import type { Stage } from './play/actor.js';

/** For each request, or for each interaction. A void token is dead before its first response. */
const CHANCES = {
  rateLimit: 0.01,
  serverError: 0.01,
  serverErrorApplied: 0.005,
  dropRequest: 0.005,
  dropRequestApplied: 0.005,
  duplicate: 0.02,
  voidToken: 0.002,
  expireToken: 0.02,
  deleteMessage: 0.003,
  deleteChannel: 0.0005,
  archiveThread: 0.03,
  losePermissions: 0.005,
};

export type Chances = typeof CHANCES;

export const FAULTS = Object.keys(CHANCES);

/** A short run raises the small chances, so that it can expect this many of every fault. */
const EXPECTED = 25;
const HIGHEST_CHANCE = 0.02;

export function chancesFor(interactions: number): Chances {
  const least = Math.min(HIGHEST_CHANCE, EXPECTED / interactions);
  const raised = Object.entries(CHANCES).map(([name, chance]) => [name, Math.max(chance, least)]);
  return Object.fromEntries(raised);
}

export const chaosFor = (seed: number, chances: Chances): Chaos => ({
  ...chances,
  seed,
  latency: [0, 20],
  eventLatency: [0, 15],
});

async function until(isSo: () => boolean): Promise<void> {
  while (!isSo()) await sleep(5, undefined, { ref: false });
}

async function cutGateway({ discord }: Stage, how: 'cut' | 'reconnect'): Promise<Span> {
  const from = Date.now();
  let resumed = false;
  const off = discord.on('resume', () => {
    resumed = true;
  });
  discord.dropGateway({ how });
  await until(() => resumed);
  off();
  return { from, to: Date.now() };
}

/** Spreads the kills over the first `interactions`, and cuts the gateway before every other one. */
export async function storm(
  stage: Stage,
  rng: Rng,
  { interactions, kills }: { readonly interactions: number; readonly kills: number },
  outages: Span[],
): Promise<void> {
  const reach = (stretch: number, percent: number): Promise<void> =>
    until(() => stage.witness.sent() >= ((stretch + percent / 100) * interactions) / kills);
  for (const stretch of range(kills)) {
    if (stretch % 2 === 0) {
      await reach(stretch, rng.int(20, 50));
      outages.push(await cutGateway(stage, stretch % 4 === 0 ? 'cut' : 'reconnect'));
    }
    await reach(stretch, rng.int(60, 100));
    await stage.bot.kill();
  }
}
