import { type Child, startChild } from './child.js';
import { watchFolders } from './watch.js';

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
