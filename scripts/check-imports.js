import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** A folder may import from itself and from the rows above its own. Files directly in src/ are entries. */
const LAYERS = [
  ['core'],
  ['table', 'parallel'],
  ['options'],
  ['tree', 'tasks', 'features', 'read', 'encode'],
  ['predict', 'grow'],
  ['model'],
  ['learn'],
  ['evaluate'],
  ['describe'],
  ['explain'],
  ['export'],
  ['report', 'files'],
  ['distributed', 'studio'],
  ['cli'],
];
const MAY_IMPORT_NODE = new Set(['files', 'distributed', 'cli']);
const CLIENTS_OF_ENTRIES = new Set(['studio', 'cli']);

const folderOf = (file) => (file.includes('/') ? file.split('/')[0] : null);
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));

function isAllowed(file, specifier) {
  const from = folderOf(file);
  if (from === null) return true;
  if (specifier.startsWith('node:')) return MAY_IMPORT_NODE.has(from);
  if (!specifier.startsWith('.')) return true;
  const to = folderOf(posix.join(posix.dirname(file), specifier));
  if (to === null || to === '..') return CLIENTS_OF_ENTRIES.has(from);
  return to === from || (layerOf(to) >= 0 && layerOf(to) < layerOf(from));
}

const files = readdirSync('src', { recursive: true }).filter((file) => /\.tsx?$/.test(file));
for (const file of files.map((path) => path.replaceAll(sep, '/'))) {
  const source = readFileSync(`src/${file}`, 'utf8');
  for (const [, specifier] of source.matchAll(/(?:\bfrom |\bimport ?\(?)'([^']+)'/g)) {
    if (isAllowed(file, specifier)) continue;
    console.error(`src/${file} may not import ${specifier}: see docs/architecture.md`);
    process.exitCode = 1;
  }
}
