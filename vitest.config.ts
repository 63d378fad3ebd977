import { defineConfig } from 'vitest/config';

// The timeouts only catch a hang: no test waits on the real clock.
const patient = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...patient, name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'] } },
      { test: { ...patient, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
    ],
  },
});
