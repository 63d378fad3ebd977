/** Names a function for a worker thread to run, so that this thread never loads its module. */
export interface WorkerJob<Input, Output> {
  readonly module: string;
  readonly name: string;
  /** Never set: it only carries the function's type. */
  signature?(input: Input): Output;
}

/** Use with a type-only import: `workerJob<typeof paintBoard>(new URL('./picture.js', import.meta.url), 'paintBoard')`. */
export function workerJob<Run extends (input: never) => unknown>(
  module: URL,
  name: string,
): WorkerJob<Parameters<Run>[0], Awaited<ReturnType<Run>>> {
  return { module: module.href, name };
}
