import { setTimeout as sleep } from 'node:timers/promises';
import type { Rng } from '../../src/core/rng.js';
import { MINUTE } from '../../src/core/time.js';
import type { Chaos } from '../../src/playground/emulator/index.js';
import { range } from '../support/tasks.js';
import type { Span } from './evidence.js';
import type { Stage } from './play/actor.js';

/** For each request, or for each interaction. A void token is dead before its first response. */
const CHANCES = {
  rateLimit: 0.01,
  serverError: 0.01,
  serverErrorApplied: 0.005,
  cloudflarePage: 0.001,
  cloudflareCode: 0.001,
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

/** Longer than the five minutes that a restart gives every game, so that only the jump's own grace can save it. */
const JUMP_MS = 11 * MINUTE;
const KILLS_PER_JUMP = 10;
const TWO_POLLS_MS = 2200;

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

export async function until(isSo: () => boolean): Promise<void> {
  while (!isSo()) await sleep(5, undefined, { ref: false });
}

/** In turn: a lost connection, a request to reconnect, a dead socket, and what the bot may meet on its way back. */
const CUTS = ['cut', 'silence', 'noHandshake', 'reconnect', 'blockPage', 'noHello'] as const;
const OBSTRUCTED_MS = 1500;

async function cutGateway({ discord }: Stage, how: (typeof CUTS)[number]): Promise<Span> {
  const from = Date.now();
  let isBack = false;
  const offs = (['resume', 'ready'] as const).map((event) => discord.on(event, () => (isBack = true)));
  if (how === 'cut' || how === 'reconnect') discord.dropGateway({ how });
  else if (how === 'silence') {
    discord.dropGateway({ how });
    await sleep(OBSTRUCTED_MS);
    discord.dropGateway();
  } else {
    discord.obstructGateway(how);
    discord.dropGateway();
    await sleep(OBSTRUCTED_MS);
    discord.obstructGateway(undefined);
  }
  await until(() => isBack);
  for (const off of offs) off();
  return { from, to: Date.now() };
}

/** Puts the bot's clock forward, past the deadlines of the games in play, and waits for it to look at them. */
async function jumpClock({ bot, witness }: Stage): Promise<void> {
  await bot.jumpClock(JUMP_MS);
  const now = Date.now();
  witness.count('clockJumps');
  for (const frames of witness.frames.values()) {
    const { phase, deadline = 0 } = frames.at(-1) ?? {};
    if (phase === 'playing' && deadline > now && deadline < now + JUMP_MS) witness.count('deadlinesJumped');
  }
  await sleep(TWO_POLLS_MS);
}

/** Spreads the kills over the first `interactions`. Before every other one it cuts the gateway, and before a few the clock jumps. */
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
      outages.push(await cutGateway(stage, CUTS[(stretch / 2) % CUTS.length] ?? 'cut'));
    }
    if (stretch % KILLS_PER_JUMP === 1) {
      await reach(stretch, rng.int(20, 50));
      await jumpClock(stage);
    }
    await reach(stretch, rng.int(60, 100));
    await stage.bot.kill();
  }
}
