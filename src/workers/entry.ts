import { createRequire } from 'node:module';
import { setImmediate as breathe } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

export interface Order {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  /** Whether the thread collects its garbage afterwards. */
  readonly collect: boolean;
}

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

type Exports = Readonly<Record<string, (input: unknown) => unknown>>;

/** On Node 20, tsx teaches TypeScript to a worker's `require` but not to its `import`. */
const load = (module: string): Exports | Promise<Exports> =>
  module.endsWith('.ts') ? createRequire(module)(fileURLToPath(module)) : import(module);

/** What a worker runs for every job. */
export async function work({ module, name, input, collect }: Order): Promise<unknown> {
  // Jobs that come back to back would otherwise leave the event loop no turn in which to free memory.
  await breathe();
  try {
    const run = (await load(module))[name];
    if (!run) throw new TypeError(`${module} does not export ${name}`);
    return await run(input);
  } finally {
    // Pixels and files lie outside the heap, so V8 sees no need to collect them and they would pile up.
    if (collect) setImmediate(() => collectGarbage());
  }
}
