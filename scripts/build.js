import { rm, writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import { buildBrowserLibrary, buildStudio } from './build-browser.js';
import { buildCli } from './build-cli.js';
import { buildPredict, SHARED_WITH_PREDICT } from './build-predict.js';
import { bundleWorker, inlinePlugin } from './inline-plugin.js';

const isPackage = (id) => /^(node:|@?[a-z][^:]*$)/.test(id) && !id.startsWith('src/');

await rm('dist', { recursive: true, force: true });
// Rolldown keeps top-level `const`, which lets V8 treat the kernels' scratch arrays as constants.
await build({
  input: {
    index: 'src/index.ts',
    node: 'src/node.ts',
    distributed: 'src/distributed.ts',
    ...SHARED_WITH_PREDICT,
  },
  platform: 'neutral',
  external: isPackage,
  plugins: [inlinePlugin()],
  output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js' },
});
await buildPredict();
await buildCli(isPackage);
await writeFile('dist/worker.js', await bundleWorker());
await buildBrowserLibrary();
await buildStudio();
