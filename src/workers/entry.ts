import { createRequire } from 'node:module';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export interface Order {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
}

type Exports = Readonly<Record<string, (input: unknown) => unknown>>;

/** On Node 20, tsx teaches TypeScript to a worker's `require` but not to its `import`. */
const load = (module: string): Exports | Promise<Exports> =>
  module.endsWith('.ts') ? createRequire(module)(fileURLToPath(module)) : import(module);

/** What a worker runs for every job. */
export async function work({ module, name, input }: Order): Promise<unknown> {
  // Jobs that come back to back would otherwise give the event loop no chance to free memory.
  await setImmediate();
  const run = (await load(module))[name];
  if (!run) throw new TypeError(`${module} does not export ${name}`);
  return run(input);
}
