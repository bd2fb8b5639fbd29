/** Installs the package as users do, from a tarball and from git, and uses every part of it and of the manual. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { pages, runExamples } from '../test/docs/manual.js';
import { newProject, projectWithPackedCopse, repository, run } from './packed.js';

/** A script that still runs after this long is being kept alive by its workers. */
const EXIT_TIMEOUT_MS = 120_000;

const tool = (name) => join(repository, 'node_modules/.bin', name);

/** Git installs the last commit, and builds it with the `prepare` script. */
function projectWithCopseFromGit() {
  const folder = newProject();
  run(folder, 'npm', 'install', '--silent', '--no-audit', '--no-fund', `git+${pathToFileURL(repository)}`);
  return folder;
}

function checkProject(folder) {
  cpSync(join(repository, 'test/package'), folder, { recursive: true });
  cpSync(join(folder, 'node_modules/copse/examples/interviews.csv'), join(folder, 'interviews.csv'));
  const inProject = { cwd: folder, stdio: 'inherit', timeout: EXIT_TIMEOUT_MS };

  for (const script of ['imports.mjs', 'requires.cjs']) execFileSync(process.execPath, [script], inProject);

  const copse = (...words) => run(folder, join(folder, 'node_modules/.bin/copse'), ...words);
  copse('train', 'interviews.csv', '--target', 'did_well', '--algorithm', 'id3', '--output', 'id3.copse');
  assert.match(copse('predict', 'id3.copse', 'interviews.csv'), /^prediction\nfalse\nfalse\ntrue\n/);
  assert.equal(JSON.parse(copse('evaluate', 'id3.copse', 'interviews.csv', '--json')).accuracy, 1);
  copse('train', 'large.csv', '--target', 'y', '--threads', '2', '--output', 'large.copse');
  assert.ok(JSON.parse(copse('evaluate', 'large.copse', 'large.csv', '--json')).accuracy > 0.99);

  // Without Node's own types and with library checks on, as in a new project.
  const strictly = ['--noEmit', '--strict', '--target', 'es2023', 'types.mts'];
  execFileSync(tool('tsc'), [...strictly, '--module', 'nodenext'], inProject);
  execFileSync(tool('tsc'), [...strictly, '--module', 'preserve'], inProject);
}

const packed = projectWithPackedCopse();
checkProject(packed);
for (const page of pages) await runExamples(page, packed);
execFileSync(tool('publint'), ['run', join(packed, 'node_modules/copse'), '--strict', '--pack', 'false'], {
  stdio: 'inherit',
});
console.log('The package works from npm pack.');

checkProject(projectWithCopseFromGit());
console.log('The package works from git.');
