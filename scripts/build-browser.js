import { readdirSync, readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { build } from 'rolldown';
import { workerPlugin } from './worker-plugin.js';

const PACKAGE_FOLDER = /^(?!\0)(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;

function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}`;
}

/** A bundle holds other people's code, so their licences go with it. */
const licensesPlugin = {
  name: 'licenses',
  generateBundle(_, files) {
    const modules = Object.values(files).flatMap((file) => file.moduleIds ?? []);
    const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[1] ?? []));
    const source = ['.', ...[...folders].sort()].map(licenseOf).join(`\n\n${'-'.repeat(72)}\n\n`);
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source });
  },
};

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
function bundleForBrowsers(input, dir) {
  return build({
    input,
    platform: 'browser',
    plugins: [workerPlugin(), licensesPlugin, examplesPlugin],
    output: { dir, chunkFileNames: 'chunks/[name]-[hash].js', minify: true, comments: false },
  });
}

export async function buildBrowserLibrary() {
  await bundleForBrowsers({ copse: 'src/index.ts', predict: 'src/predict.ts' }, 'dist/browser');
}

/** A folder that any static host can serve. It needs dist/worker.js to be built. */
export async function buildStudio() {
  await bundleForBrowsers(
    { page: 'src/studio/page/main.ts', engine: 'src/studio/engine/main.ts' },
    'dist/studio',
  );
  await cp('src/studio/static', 'dist/studio', { recursive: true });
  await cp('dist/worker.js', 'dist/studio/worker.js');
}
