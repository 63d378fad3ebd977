import { spawn } from 'node:child_process';
import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';

const QUIET_MS = 150;

function watchTree(folder: string, listener: () => void): FSWatcher[] {
  try {
    const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    // Hidden names are editors' swap files.
    const watcher = watch(folder, (_, name) => name?.startsWith('.') || listener()).on('error', listener);
    return [watcher, ...inner.flatMap(({ name }) => watchTree(join(folder, name), listener))];
  } catch {
    return [];
  }
}

/**
 * Calls `onChange` once for each burst of changes, and returns a function that stops it. Each folder is
 * watched by itself, which also follows files that an editor saves by renaming.
 */
function watchFolders(folders: readonly string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let watchers = open();

  function open(): FSWatcher[] {
    return folders.flatMap((folder) => watchTree(folder, touched));
  }
  function close(): void {
    clearTimeout(timer);
    for (const watcher of watchers) watcher.close();
  }
  function touched(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      close();
      watchers = open();
      onChange();
    }, QUIET_MS);
  }
  return close;
}

// Stands between the playground and the bot. Its stdin closes however the playground ends, even by
// `kill -9`, and it then stops the bot, which needs to know nothing of this.
const LIFELINE = `
  const [file, ...args] = process.argv.slice(1);
  const bot = require('node:child_process').spawn(file, args, { stdio: ['ignore', 'inherit', 'inherit'] });
  const stop = () => {
    if (!bot.killed) bot.kill();
    setTimeout(() => bot.kill('SIGKILL'), 5000);
  };
  bot.on('exit', (code) => process.exit(code ?? 1));
  bot.on('error', (error) => { console.error(error.message); process.exit(127); });
  for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, stop);
  process.on('SIGINT', () => {});
  process.stdin.on('close', stop).resume();
`;

export interface Child {
  readonly exited: Promise<number>;
  stop(): Promise<void>;
}

function startChild(command: readonly string[], env: NodeJS.ProcessEnv): Child {
  const lifeline = spawn(process.execPath, ['--input-type=commonjs', '-e', LIFELINE, '--', ...command], {
    env,
    // Its own process group gets no Ctrl+C, so the bot is told to stop once, not twice.
    detached: process.platform !== 'win32',
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  const exited = new Promise<number>((resolve) => {
    lifeline.on('exit', (code) => resolve(code ?? 1)).on('error', () => resolve(127));
  });
  return {
    exited,
    async stop() {
      lifeline.stdin.destroy();
      await exited;
    },
  };
}

const RESTART_MS = 2000;
const CANNOT_RECOVER = 78;

export interface Supervision {
  readonly command: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly watch: readonly string[];
  /** The bot ended without being asked to. */
  readonly onExit: (code: number) => void;
}

/**
 * Keeps one bot running, and returns a function that stops it. A bot that crashes starts again: when its
 * source changes if that is watched, otherwise after a pause.
 */
export function supervise({ command, env, watch, onExit }: Supervision): () => Promise<void> {
  let child: Child | undefined;
  let timer: NodeJS.Timeout | undefined;
  let steps = Promise.resolve();

  function launch(): void {
    const started = startChild(command, env);
    child = started;
    void started.exited.then((code) => {
      if (child !== started) return;
      if (watch.length === 0 && code !== 0 && code !== CANNOT_RECOVER)
        timer = setTimeout(restart, RESTART_MS);
      onExit(code);
    });
  }
  async function halt(): Promise<void> {
    const stopping = child;
    child = undefined;
    clearTimeout(timer);
    await stopping?.stop();
  }
  function restart(): void {
    steps = steps.then(halt).then(launch);
  }

  launch();
  const unwatch = watchFolders(watch, restart);
  return () => {
    unwatch();
    steps = steps.then(halt);
    return steps;
  };
}
