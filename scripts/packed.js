import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repository = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program to its end and returns what it printed; a failure throws. */
export const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** An empty project in a temporary folder, which goes when the process ends. */
export function newProject() {
  const folder = mkdtempSync(join(tmpdir(), 'copse-project-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return folder;
}

/** A new project that has installed what `npm publish` would send, and `others` from the registry. */
export function projectWithPackedCopse(...others) {
  const folder = newProject();
  const printed = run(repository, 'npm', 'pack', '--silent', '--pack-destination', folder);
  const tarball = join(folder, printed.trim().split('\n').at(-1));
  run(folder, 'npm', 'install', '--silent', '--no-audit', '--no-fund', tarball, ...others);
  return folder;
}
