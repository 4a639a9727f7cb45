import { defineConfig } from 'vitest/config';

const project = (name, include, exclude, testTimeout) => ({
  test: { name, include, exclude, testTimeout, hookTimeout: testTimeout },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('quick', ['test/**/*.test.ts'], ['**/*.maps.test.ts', '**/*.system.test.ts'], 60_000),
      project('maps', ['test/**/*.maps.test.ts'], [], 300_000),
      project('system', ['test/**/*.system.test.ts'], [], 300_000),
    ],
  },
});
