import { defineConfig } from 'vitest/config';
import { inlinePlugin } from './scripts/inline-plugin.js';

export default defineConfig({
  plugins: [inlinePlugin()],
  test: {
    include: ['test/**/*.test.{js,ts}'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
