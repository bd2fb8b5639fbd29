import { defineConfig } from 'vitest/config';
import { workerPlugin } from './scripts/worker-plugin.js';

export default defineConfig({
  plugins: [workerPlugin()],
  test: { include: ['test/**/*.test.{js,ts}'], testTimeout: 120_000, hookTimeout: 120_000 },
});
