import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import * as forBrowsers from '../../dist/browser/predict.js';
import * as copse from '../../dist/index.js';
import * as forBundlers from '../../dist/predict.js';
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

test('its errors are those of the library, with their details', () => {
  expect(forBundlers.CopseError).toBe(copse.CopseError);
  const model = forBundlers.loadModel(
    copse.trainSync({ x: [1.5, 2.5], y: ['a', 'b'] }, { target: 'y' }).toBytes(),
  );
  const error = { code: 'BAD_DATA', details: { column: 'x', row: 2 } };
  expect(() => model.predict({ x: [1, 'two'] })).toThrow(expect.objectContaining(error));
  expect(() => forBundlers.loadModel('{')).toThrow(copse.CopseError);
});

// The built files, since the build gives members other names.
describe.each([
  ['for bundlers', forBundlers],
  ['for browsers', forBrowsers],
])("copse/predict %s gives the library's answers, to the last bit", async (_, scoring) => {
  const table = await copse.parseTable(sampleCsv(300));
  const records = table.toRecords().map((record, row) => ({
    ...record,
    ...(row % 5 === 0 && { city: 'Nowhere' }),
    ...(row % 7 === 0 && { height: null }),
  }));
  const columns = Object.fromEntries(
    Object.keys(records[0]).map((key) => [key, records.map((row) => row[key])]),
  );
  const oneClass = table.toRecords().map((record) => ({ ...record, kind: 'a' }));

  test.each([
    [{ target: 'size', trees: 7 }],
    [{ target: 'kind', trees: 7 }],
    [{ target: 'kind', trees: 7 }, oneClass],
    [{ target: 'isLarge', trees: 7, shrinkage: 3, threshold: 0.3 }],
    [{ target: 'kind', trees: 7, shrinkage: 3, classWeights: 'balanced' }],
    [{ target: 'kind', trees: 6, voting: 'hard', maxDepth: 3 }],
    [{ target: 'isLarge', trees: 6, voting: 'hard', base: 'id3' }],
    [{ target: 'kind', algorithm: 'c45' }],
    [{ target: 'kind', algorithm: 'id3' }],
  ])('%j', async (learner, data = table) => {
    const bytes = copse.trainSync(data, learner).toBytes();
    const answersOf = (model) =>
      [{}, { unseen: 'abstain' }].map((options) => [
        model.predict(records, options),
        model.predict(data, options),
        model.predict(columns, options),
        records.map((record) => model.predictOne(record, options)),
        model.classes && model.probabilities(records, options),
        model.classes && records.map((record) => model.votes(record, options)),
      ]);
    const model = scoring.loadModel(bytes);
    const full = copse.loadModel(bytes);
    expect(answersOf(model)).toEqual(answersOf(full));
    expect({ ...model }).toEqual({ ...full });
    expect(JSON.stringify(model)).toBe(JSON.stringify(full));
    const usesOf = async (model) => [
      await copse.predictAsync(model, records),
      copse.evaluate(model, data),
      copse.toText(model),
      copse.toJavaScript(model),
    ];
    expect(await usesOf(model)).toEqual(await usesOf(full));
    expect(scoring.loadModel(JSON.stringify(model)).toBytes()).toEqual(bytes);
  });
});
