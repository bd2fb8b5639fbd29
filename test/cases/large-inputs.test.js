import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
// From the build, whose loops run several times as fast as under Vitest's module loader.
import { loadModel, toText, train, trainSync } from '../../dist/index.js';
import { times } from '../support/learners.js';

test.each([
  ['a narrow window', (x) => x > 0.5 && x < 0.5008],
  ['a rare tail', (x) => x > 0.9995],
])('a default forest finds %s among 200,000 rows', async (_, isRare) => {
  const random = seededRandom(1);
  function draw(rows) {
    const column = () => new Float64Array(rows).map(random.fraction);
    const x = column();
    return {
      x,
      a: column(),
      b: column(),
      c: column(),
      d: column(),
      y: x.map((value) => Number(isRare(value))),
    };
  }
  const model = await train(draw(200_000), { target: 'y' });
  const fresh = draw(400_000);
  const answers = model.predict(fresh);
  const ones = (labels) => labels.filter((label) => label === 1).length;
  const found = ones(answers.filter((_, row) => fresh.y[row] === 1));
  expect(found / ones(fresh.y)).toBeGreaterThan(0.95);
  expect(found / ones(answers)).toBeGreaterThan(0.95);
});

test('a tree thousands of levels deep trains, predicts, saves, loads and prints', () => {
  const data = { x: times(20_000, (row) => row), y: times(20_000, (row) => (row % 2 ? 'odd' : 'even')) };
  const model = trainSync(data, { target: 'y', algorithm: 'cart' });
  expect(model.leafCount).toBe(20_000);
  expect(loadModel(model.toBytes()).predict(data)).toEqual(data.y);
  expect(loadModel(JSON.stringify(model)).predictOne({ x: 19_999 })).toBe('odd');
  expect(toText(model)).toMatch(/x <= 0\.5/);
});
