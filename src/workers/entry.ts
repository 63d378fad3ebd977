import { setImmediate as breathe } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export interface Order {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
}

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** What a worker runs for every job. */
export async function work({ module, name, input }: Order): Promise<unknown> {
  // Jobs that come back to back would otherwise leave the event loop no turn in which to free memory.
  await breathe();
  try {
    return await (await import(module))[name](input);
  } finally {
    // Pixels and files lie outside the heap, so V8 sees no need to collect them and they would pile up.
    setImmediate(() => collectGarbage());
  }
}
