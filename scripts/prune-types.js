/** `tsc` declares every module. This keeps the declarations that the package's entries lead to. */
import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const needed = new Set(Object.values(exports).flatMap(({ types }) => (types ? join(types) : [])));
for (const file of needed) {
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)['"](\.[^'"]*)\.js['"]/g))
    needed.add(join(dirname(file), `${path}.d.ts`));
}

for (const file of needed) cpSync(file, join('dist/needed', relative('dist/types', file)));
rmSync('dist/types', { recursive: true });
renameSync('dist/needed', 'dist/types');
