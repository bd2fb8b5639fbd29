import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { toJavaScript, toTypes, trainSync } from '../../src/index.js';
import { scratchFolder } from '../support/cli.js';

const inScratch = scratchFolder();
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const customers = Array.from({ length: 40 }, (_, row) => ({
  tenure: row % 7,
  spend: row % 9 === 0 ? null : (row % 11) * 1.37,
  plan: row % 3 ? 'basic' : 'premium',
  'is "new"\n*/': row % 2 === 0,
  joined: new Date(2020, row % 12, 1),
  churn: row % 5 ? 'no' : 'yes',
}));
const models = {
  churn: trainSync(customers, { target: 'churn', trees: 2 }),
  spend: trainSync(customers, { target: 'spend', task: 'regression', trees: 2 }),
};

function tsc(...words) {
  const { status, stdout } = spawnSync(inProject('node_modules/.bin/tsc'), words, { encoding: 'utf8' });
  return { status, stdout };
}

it('compiles what is right, and refuses what is wrong', () => {
  expect(tsc('-p', inProject('.'), '--outDir', inScratch('copse')).stdout).toBe('');
  for (const [name, model] of Object.entries(models))
    writeFileSync(inScratch(`${name}.d.mts`), toTypes(model));
  const files = ['trained.ts', 'declared.ts'];
  for (const file of files) cpSync(inProject(`test/types/${file}`), inScratch(file));
  const paths = { copse: ['./copse/index.d.ts'], 'copse/*': ['./copse/*.d.ts'] };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2023',
    module: 'preserve',
    types: [],
    paths,
  };
  writeFileSync(inScratch('tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  expect(tsc('-p', inScratch())).toEqual({ status: 0, stdout: '' });
});

it.each(Object.keys(models))('declares just what the module for %s exports', async (name) => {
  const module = await import(`data:text/javascript,${encodeURIComponent(toJavaScript(models[name]))}`);
  const declared = [...toTypes(models[name]).matchAll(/^export declare \w+ (\w+)/gm)].map(([, word]) => word);
  expect(declared.sort()).toEqual(Object.keys(module).sort());
});
