import { fileURLToPath } from 'node:url';

/** Runs jobs on this thread, which spares every test file the start of a worker. `pool.test.ts` has real ones. */
export const inlineWorkers = {
  async run({ module, name }, input, { handedOver: transfer = [] } = {}) {
    const exported = await import(fileURLToPath(module).replace(/\.js$/, '.ts'));
    return structuredClone(await exported[name](structuredClone(input, { transfer })));
  },
  /** A short budget keeps games against the computer quick. */
  think: (job, input) => inlineWorkers.run(job, { ...input, ms: 20 }),
};
