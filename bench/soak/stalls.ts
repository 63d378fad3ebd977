import { readFileSync } from 'node:fs';
import type { Span } from './evidence.js';

const TICK_MS = 250;

/** How long a process's main thread has stood ready with no core to run on. Only Linux says. */
function waitedMs(pid: number): number | undefined {
  try {
    return Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[1]) / 1e6;
  } catch {
    return undefined;
  }
}

/**
 * Notes when the machine, and not the bot, was slow: when the emulator was held up, or when the bot spent most
 * of its time waiting for a core. Returns the function that stops watching.
 */
export function watchStalls(botPid: () => number | undefined, stalls: Span[]): () => void {
  let ticked = Date.now();
  let known = { pid: 0, waited: 0, at: ticked };
  const timer = setInterval(() => {
    const now = Date.now();
    const pid = botPid();
    const waited = pid === undefined ? undefined : waitedMs(pid);
    const starved = (waited ?? 0) - (pid === known.pid ? known.waited : 0);
    const lost = Math.max(now - ticked - TICK_MS, starved > (now - known.at) / 2 ? starved : 0);
    if (lost > TICK_MS / 2) stalls.push({ from: now - lost, to: now });
    if (pid !== undefined && waited !== undefined) known = { pid, waited, at: now };
    ticked = now;
  }, TICK_MS);
  return () => clearInterval(timer);
}
