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

let garbage: WeakRef<object>;

/** The first call leaves an object behind. Each call says whether it is still there. */
export function hasGarbage() {
  garbage ??= new WeakRef({});
  return garbage.deref() !== undefined;
}
