import { setTimeout as sleep } from 'node:timers/promises';
import type { Emulator } from '../../src/playground/emulator/index.js';
import { type BotProcess, type Program, spawnBot } from '../support/bot.js';
import type { Kill, Span } from './evidence.js';
import type { Witness } from './witness.js';

/** Keeps one bot running, and kills it when asked. */
export interface Supervisor {
  readonly kills: readonly Kill[];
  readonly jumps: readonly Span[];
  /** Rejects if a bot exits by itself. */
  readonly crashed: Promise<never>;
  /** Resolves once the latest process has connected, which is before it calls itself ready. */
  connected(): Promise<void>;
  ready(): Promise<unknown>;
  /** Resolves when the latest process has been killed. */
  killed(): Promise<void>;
  kill(): Promise<void>;
  /** Puts the bot's clock forward, for this process and all later ones. */
  jumpClock(ms: number): Promise<void>;
  aheadMs(): number;
  stop(signal: NodeJS.Signals): Promise<void>;
  /** Known once the latest process has logged a line. */
  pid(): number | undefined;
  log(): string[];
}

interface Life {
  readonly bot: BotProcess;
  readonly killed: Promise<void>;
  end(signal: NodeJS.Signals): Promise<void>;
}

const PULSE_MS = 250;

function nextConnection(discord: Emulator): Promise<void> {
  return new Promise((resolve) => {
    const off = discord.on('ready', () => {
      off();
      resolve();
    });
  });
}

function watch(bot: BotProcess, onCrash: (error: unknown) => void): Life {
  let ending = false;
  let announce = (): void => {};
  const killed = new Promise<void>((resolve) => {
    announce = resolve;
  });
  async function takePulse(): Promise<void> {
    await bot.ready;
    while (!ending) await Promise.all([bot.ask('cpuMs'), sleep(PULSE_MS)]);
  }
  takePulse().catch((error: unknown) => ending || onCrash(error));
  return {
    bot,
    killed,
    end(signal) {
      ending = true;
      return bot.kill(signal).then(announce);
    },
  };
}

export function supervise(
  program: Program,
  discord: Emulator,
  folder: string,
  witness: Witness,
  afterKill: (count: number) => void,
): Supervisor {
  const kills: Kill[] = [];
  const jumps: Span[] = [];
  const logs: (readonly string[])[] = [];
  let stopped = false;
  let aheadMs = 0;
  let onCrash: (error: unknown) => void = () => {};
  const crashed = new Promise<never>((_, reject) => {
    onCrash = reject;
  });

  function start(): Life {
    const bot = spawnBot({ ...program, clockAheadMs: aheadMs }, discord, folder);
    logs.push(bot.lines);
    return watch(bot, onCrash);
  }

  let connected = nextConnection(discord);
  let life = start();

  return {
    kills,
    jumps,
    crashed,
    connected: () => connected,
    ready: () => life.bot.ready,
    killed: () => life.killed,
    async kill() {
      const kill = { from: Date.now(), to: Number.POSITIVE_INFINITY, heardUpTo: witness.heardUpTo() };
      kills.push(kill);
      connected = nextConnection(discord).then(() => {
        kill.to = Date.now();
      });
      await life.end('SIGKILL');
      afterKill(kills.length);
      if (!stopped) life = start();
      await connected;
    },
    async jumpClock(ms) {
      const from = Date.now() + aheadMs;
      jumps.push({ from, to: from + ms });
      aheadMs += ms;
      await life.bot.ask('putClockAhead', aheadMs);
    },
    aheadMs: () => aheadMs,
    stop(signal) {
      stopped = true;
      connected = nextConnection(discord);
      return life.end(signal);
    },
    pid: () => Number(/"pid":(\d+)/.exec(life.bot.lines[0] ?? '')?.[1]) || undefined,
    log: () => logs.flat(),
  };
}
