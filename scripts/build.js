import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'rolldown';
import { buildBrowserLibrary, buildStudio } from './build-browser.js';
import { buildCli } from './build-cli.js';
import { buildPredict, SHARED_WITH_PREDICT } from './build-predict.js';
import { bundleWorker, scriptModulesPlugin, writeScriptModules } from './inline-plugin.js';
import { licensesPlugin } from './licenses.js';

const { dependencies, peerDependencies } = JSON.parse(await readFile('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });
/** What users do not install is built in. */
const isInstalled = (id) =>
  id.startsWith('node:') || installed.some((name) => `${id}/`.startsWith(`${name}/`));

// The public-domain tables that the manual and the studio use. examples/README.md has their credits.
for (const name of ['penguins.json', 'seattle-weather.csv'])
  await cp(`node_modules/vega-datasets/data/${name}`, `examples/${name}`);
// The manual's examples read them from an installed package. This lets those run in a clone too.
await cp('examples', 'node_modules/copse/examples', { recursive: true });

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
  resolve: { mainFields: ['module', 'main'] },
  external: isInstalled,
  plugins: [scriptModulesPlugin, licensesPlugin('licenses.txt')],
  output: { dir: 'dist', chunkFileNames: 'chunks/[name]-[hash].js' },
});
await buildPredict();
await buildCli(isInstalled);
await writeScriptModules();
await writeFile('dist/worker.js', await bundleWorker());
await buildBrowserLibrary();
await buildStudio();
