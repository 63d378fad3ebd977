import { setFlagsFromString } from 'node:v8';

/** Each flag is here for a target in docs/performance.md. Call this before loading the bot. */
export function tuneGarbageCollector(): void {
  // For the 250 MB with live games. With memory to spare, V8 lets the heap grow fourfold between collections.
  // With less room than this, every large download would set off a collection, and that holds up moves.
  setFlagsFromString('--heap-growing-percent=100');
  // For the CPU a move, of which it saves an eighth. After a burst of clicks, V8 would make all their objects old.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
