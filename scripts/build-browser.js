import { readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { build } from 'rolldown';
import { inlinePlugin } from './inline-plugin.js';
import { licensesPlugin } from './licenses.js';

/** Serves `example:PATH` as the text of that file. */
const examplesPlugin = {
  name: 'examples',
  resolveId: (id) => (id.startsWith('example:') ? `\0${id}.js` : null),
  load(id) {
    const path = /^\0example:(.*)\.js$/.exec(id)?.[1];
    return path ? `export default ${JSON.stringify(readFileSync(path, 'utf8'))};` : null;
  },
};

/** Modules that import nothing from outside `dir`, for pages with no bundler and no import map. */
function bundleForBrowsers(input, dir, scripts) {
  return build({
    input,
    platform: 'browser',
    plugins: [inlinePlugin(scripts), licensesPlugin('LICENSES.txt'), examplesPlugin],
    output: { dir, chunkFileNames: 'chunks/[name]-[hash].js', minify: true, comments: false },
  });
}

export async function buildBrowserLibrary() {
  await bundleForBrowsers({ copse: 'src/index.ts' }, 'dist/browser');
}

/** A folder that any static host can serve. It needs dist/worker.js to be built. */
export async function buildStudio() {
  await bundleForBrowsers(
    { page: 'src/studio/page/main.tsx', engine: 'src/studio/engine/main.ts' },
    'dist/studio',
    // Its policy forbids blob: workers, so it starts them from a file.
    { unused: ['virtual:worker-source'] },
  );
  await cp('src/studio/static', 'dist/studio', { recursive: true });
  await cp('dist/worker.js', 'dist/studio/worker.js');
}
