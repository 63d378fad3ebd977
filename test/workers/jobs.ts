import { threadId } from 'node:worker_threads';

export const whereAmI = () => threadId;

export const crash = () => process.exit(1);

/** Marks `flag[0]` once it runs, and spins until `flag[1]` is set. */
export function spin({ flag }) {
  Atomics.store(flag, 0, 1);
  Atomics.notify(flag, 0);
  while (Atomics.load(flag, 1) === 0) Atomics.wait(flag, 1, 0, 20);
  return 'done';
}

export function hoard() {
  const kept = [];
  while (kept.length < 60) kept.push(Buffer.alloc(10e6, 1));
  return kept.length;
}

export const echo = (input) => input;

/** Each call makes a new array, by which a second drawing can be told from the first. */
export const paint = ({ data }) => Uint8Array.of(data);
