import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import * as copse from '../../src/index.js';
import * as scoring from '../../src/predict.js';
import { sampleCsv } from './scenario.js';

const MOST_BYTES = 10_000;

async function bundled() {
  const options = { bundle: true, minify: true, format: 'esm', platform: 'neutral', write: false };
  // A user's bundler does not see this repository's tsconfig.json.
  return (await build({ ...options, tsconfigRaw: '{}', entryPoints: ['dist/predict.js'] })).outputFiles[0]
    .text;
}

describe.each([
  ["in a user's bundle", bundled],
  ['as built for browsers', () => readFileSync('dist/browser/predict.js', 'utf8')],
])('copse/predict %s', (_, codeOf) => {
  test('is at most 10 kB, minified and gzipped', async () => {
    expect(gzipSync(await codeOf(), { level: 9 }).length).toBeLessThanOrEqual(MOST_BYTES);
  });

  test('uses nothing that edge platforms forbid', async () => {
    expect(await codeOf()).not.toMatch(/\b(eval|Function|WebAssembly|Worker|import|require|process)\b/);
  });
});

describe("copse/predict gives the library's answers, to the last bit", async () => {
  const table = await copse.parseTable(sampleCsv(300));
  const records = table.toRecords().map((record, row) => ({
    ...record,
    ...(row % 5 === 0 && { city: 'Nowhere' }),
    ...(row % 7 === 0 && { height: null }),
  }));
  const oneClass = table.toRecords().map((record) => ({ ...record, kind: 'a' }));

  test.each([
    [{ target: 'size', trees: 7 }],
    [{ target: 'kind', trees: 7 }],
    [{ target: 'kind', trees: 7 }, oneClass],
    [{ target: 'isLarge', trees: 7 }],
    [{ target: 'kind', trees: 6, voting: 'hard', maxDepth: 3 }],
    [{ target: 'isLarge', trees: 6, voting: 'hard', base: 'id3' }],
    [{ target: 'kind', algorithm: 'c45' }],
    [{ target: 'kind', algorithm: 'id3' }],
  ])('%j', (learner, data = table) => {
    const bytes = copse.trainSync(data, learner).toBytes();
    const answersOf = (model) =>
      [{}, { unseen: 'abstain' }].map((options) => [
        model.predict(records, options),
        records.map((record) => model.predictOne(record, options)),
        model.classes && model.probabilities(records, options),
        model.classes && records.map((record) => model.votes(record, options)),
      ]);
    const model = scoring.loadModel(bytes);
    expect(answersOf(model)).toEqual(answersOf(copse.loadModel(bytes)));
    expect(scoring.loadModel(JSON.stringify(model)).toBytes()).toEqual(bytes);
  });
});
