import { fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '../../src/core/paths.js';
import type { Emulator } from '../../src/playground/emulator/index.js';

/** What `probe.js` can be asked. Sizes are in bytes. */
interface Answers {
  /** User and system time so far, over all threads. */
  cpuMs: number;
  memory: { readonly rss: number; readonly peak: number };
  /** The heap after a full collection. */
  liveHeap: number;
  /** The CommonJS packages on the main thread, and how many workers were ever started. */
  loaded: { readonly packages: readonly string[]; readonly workers: number };
  /** Whether it uses next to no CPU for the next few milliseconds. */
  quiet: boolean;
  /** Makes `Date.now` run ahead of the real time by the milliseconds given. */
  putClockAhead: number;
}

export interface Program {
  readonly script: string;
  readonly args?: readonly string[];
  readonly nodeFlags?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly clockAheadMs?: number;
}

export interface BotProcess {
  /** Resolves with the milliseconds from spawn to its "is ready" line. Rejects if it exits first. */
  readonly ready: Promise<number>;
  /** Every line that it has printed, on either stream. */
  readonly lines: readonly string[];
  ask<Question extends keyof Answers>(question: Question, given?: number): Promise<Answers[Question]>;
  /** Resolves once it has exited. */
  kill(signal: NodeJS.Signals): Promise<void>;
}

/** `parlor run` as built, or the build that `PARLOR_MAIN` names. */
export const parlorProgram = (): Program => ({
  script: resolve(process.env.PARLOR_MAIN ?? packagePath('dist/main.js')),
  args: ['run'],
});

/** Starts a bot in `folder`, which gets its database. It sees none of this process's settings, and dies with it. */
export function spawnBot(program: Program, discord: Emulator, folder: string): BotProcess {
  const { script, args = [], nodeFlags = [], env, clockAheadMs = 0 } = program;
  const spawnedAt = performance.now();
  const child = fork(script, args, {
    cwd: folder,
    env: { ...env, DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl },
    execArgv: [...nodeFlags, '--import', new URL(`./probe.js?ahead=${clockAheadMs}`, import.meta.url).href],
    silent: true,
  });
  const lines: string[] = [];
  const closed = once(child, 'close');
  const waiting = new Map<unknown, { answer(value: never): void; fail(error: Error): void }>();
  const death = (): Error => new Error(`${script} has exited:\n${lines.slice(-20).join('\n')}`);
  let asked = 0;

  child.on('message', ({ id, answer }: { id: number; answer: never }) => {
    waiting.get(id)?.answer(answer);
    waiting.delete(id);
  });
  child.on('close', () => {
    for (const { fail } of waiting.values()) fail(death());
  });
  const ready = new Promise<number>((answer, fail) => {
    child.on('close', () => fail(death()));
    for (const input of [child.stdout, child.stderr].filter((stream) => stream !== null)) {
      createInterface({ input }).on('line', (line) => {
        lines.push(line);
        if (line.includes('is ready')) answer(performance.now() - spawnedAt);
      });
    }
  });

  return {
    ready,
    lines,
    ask: (question, given) =>
      new Promise((answer, fail) => {
        const id = asked++;
        waiting.set(id, { answer, fail });
        child.send({ id, question, given }, (error) => error && fail(death()));
      }),
    async kill(signal) {
      child.kill(signal);
      await closed;
    },
  };
}
