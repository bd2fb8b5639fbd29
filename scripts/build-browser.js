import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'rolldown';
import { workerPlugin } from './worker-plugin.js';

const PACKAGE_FOLDER = /^(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)/;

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

/** Modules that import nothing from outside `dir`, for pages with no bundler and no import map. */
export function bundleForBrowsers(input, dir, plugins = []) {
  return build({
    input,
    platform: 'browser',
    plugins: [workerPlugin(), licensesPlugin, ...plugins],
    output: { dir, chunkFileNames: 'chunks/[name]-[hash].js', minify: true, comments: false },
  });
}

export async function buildBrowserLibrary() {
  await bundleForBrowsers({ copse: 'src/index.ts', predict: 'src/predict.ts' }, 'dist/browser');
}
