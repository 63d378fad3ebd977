import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// The timeouts only catch a hang: no test waits on the real clock.
const patient = { testTimeout: 120_000, hookTimeout: 120_000 };

// Without `isolate`, a worker's files share their imports, which otherwise take a third of the time.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...patient,
          name: 'main',
          // The example plug-in imports the kit by the package's name.
          alias: { 'parlor-bot/kit': fileURLToPath(new URL('src/kit/index.ts', import.meta.url)) },
          isolate: false,
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**'],
        },
      },
      { test: { ...patient, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
    ],
  },
});
