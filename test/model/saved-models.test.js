import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { loadModel, predictQuantiles, treeSteps } from '../../src/index.js';

const folder = fileURLToPath(new URL('../fixtures/models', import.meta.url));
const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.copse'));

it.each(files)('opens %s and its JSON form whole, and predicts as when it was saved', (file) => {
  const saved = JSON.parse(readFileSync(join(folder, file.replace(/copse$/, 'json')), 'utf8'));
  for (const model of [loadModel(readFileSync(join(folder, file))), loadModel(saved.json)]) {
    // An anomaly score is a power, whose last digit JavaScript leaves to the engine.
    const asSaved = (answer) => (model.task === 'anomaly' ? expect.closeTo(answer, 14) : answer);
    expect(model.predict(saved.records)).toEqual(saved.predictions.map(asSaved));
    expect(model.classes && model.probabilities(saved.records)).toEqual(saved.probabilities);
    expect(saved.quantiles && predictQuantiles(model, saved.records, [0.1, 0.9])).toEqual(saved.quantiles);
    expect(model.header).toMatchObject(saved.json.header);
    expect(model.toJSON().trees).toEqual(saved.json.trees);
  }
});

it.each(files)('saves %s again in the newest format, and refuses a later one', (file) => {
  const model = loadModel(readFileSync(join(folder, file)));
  const json = model.toJSON();
  expect([model.toBytes()[4], json.version]).toEqual([2, 2]);
  expect(loadModel(model.toBytes()).toJSON()).toEqual(json);
  expect(() => loadModel({ ...json, version: 3 })).toThrow(/format 3.*Upgrade copse/);
});

it('retraces a format 1 forest, which grew on its row and class weights as they were', () => {
  const { rows, model, steps } = JSON.parse(readFileSync(join(folder, 'v1-weighted-steps.json'), 'utf8'));
  const retraced = treeSteps(loadModel(model), rows);
  expect(retraced.map(({ chosen, gains }) => [chosen, gains[0]?.gain.toFixed(9) ?? null])).toEqual(steps);
});
