import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { CopseError, loadModel, parseTable, predictAsync, train } from '../../src/index.js';
import { LEARNERS, learn, refusal, repeated, times } from '../support/learners.js';

function people(count) {
  const random = seededRandom(1);
  return times(count, () => {
    const age = 18 + random.below(120) / 2;
    const city = random.pick(['Oslo', 'Lima', 'Pune', null]);
    const score = random.below(8) ? random.bell() : null;
    return {
      age,
      city,
      score,
      y: age / 20 + score + Number(city === 'Oslo') + random.bell() > 2.6 ? 'yes' : 'no',
    };
  });
}

describe.each(Object.entries(LEARNERS))('%s', (_, learner) => {
  const rows = people(200);
  const model = learn(rows, learner);

  test('matches columns by name, and names an absent one', () => {
    const reordered = rows.map(({ age, city, score }) => ({ extra: 'x', score, city, age }));
    expect(model.probabilities(reordered)).toEqual(model.probabilities(rows));
    expect(() => model.predict({ city: ['Oslo'], score: [1] })).toThrow(refusal('MISSING_COLUMN', /age/));
  });

  test('answers the same for a row alone and in a batch', async () => {
    const batch = model.predict(rows);
    expect(rows.map((row) => model.predictOne(row))).toEqual(batch);
    expect(rows.map((row) => model.predict([row])[0])).toEqual(batch);
    expect(await predictAsync(model, rows)).toEqual(batch);
    const chances = model.probabilities(rows).map(([, yes]) => yes);
    expect(rows.map((row) => model.probability(row, 'yes'))).toEqual(chances);
  });

  test("reads a form's '49.5' as a number and '' as a gap, and refuses 'abc'", () => {
    const withAge = (age) => rows.map((row) => ({ ...row, age }));
    expect(model.probabilities(withAge('49.5'))).toEqual(model.probabilities(withAge(49.5)));
    expect(model.probabilities(withAge(''))).toEqual(model.probabilities(withAge(null)));
    expect(model.probability({ ...rows[0], age: '49.5' })).toBe(model.probability({ ...rows[0], age: 49.5 }));
    expect(model.probability({ ...rows[0], age: '' })).toBe(model.probability({ ...rows[0], age: null }));
    expect(() => model.predict([rows[0], { ...rows[1], age: 'abc' }])).toThrow(
      refusal('BAD_DATA', /"age", row 2.*abc/),
    );
    expect(() => model.predictOne({ ...rows[0], age: 'abc' })).toThrow(refusal('BAD_DATA', /"age".*abc/));
  });

  test('leaves out rows with no target, and counts them in a notice', () => {
    const unlabelled = [null, undefined, ''].map((y, row) => ({ ...rows[row], y }));
    const withGaps = learn([...unlabelled, ...rows], learner);
    expect(withGaps.notices).toEqual([expect.stringMatching(/\b3 rows/)]);
    expect(withGaps.probabilities(rows)).toEqual(model.probabilities(rows));
  });
});

test('two models with opposite labels, trained at once, are independent', async () => {
  const rows = people(5000);
  const opposite = rows.map((row) => ({ ...row, y: row.y === 'yes' ? 'no' : 'yes' }));
  const options = { target: 'y', trees: 20 };
  const models = await Promise.all([rows, opposite].map((data) => train(data, { ...options, threads: 2 })));
  const alone = [rows, opposite].map((data) => learn(data, options));
  for (const [index, model] of models.entries())
    expect(Buffer.compare(model.toBytes(), alone[index].toBytes())).toBe(0);
  expect(models.map((model) => model.predictOne({ age: 75, city: 'Oslo', score: 2 }))).toEqual(['yes', 'no']);
});

test("a file's codes are read as the model's schema says", async () => {
  const training = await parseTable(`code,y\n${'007,agent\n12,dozen\nA3,paper\n7,seven\n'.repeat(5)}`);
  const model = learn(training, { algorithm: 'cart' });
  expect(model.predict(await parseTable('code\n007\n12\n', { schema: model }))).toEqual(['agent', 'dozen']);
  expect(model.predict(await parseTable('code\n007\n12\n'))).toEqual(['agent', 'dozen']);
  expect(model.predict(await parseTable('code\n7\n12\n'))).toEqual(['seven', 'dozen']);
});

test('a record with one of 19 features, or a misspelt key, is refused by name', () => {
  const columns = Object.fromEntries(times(19, (index) => [`size${index}`, [0, 1]]));
  const model = learn(repeated(5, { ...columns, y: ['a', 'b'] }), { trees: 3 });
  const { size7, ...others } = Object.fromEntries(Object.keys(columns).map((name) => [name, 1]));
  for (const predict of [(record) => model.predictOne(record), (record) => model.predict([record])]) {
    expect(() => predict({ size0: 1 })).toThrow(refusal('MISSING_COLUMN', /"size1"/));
    expect(() => predict({ ...others, sise7: size7 })).toThrow(refusal('MISSING_COLUMN', /"size7"/));
  }
});

test.each([{ trees: 2 }, { algorithm: 'c45' }])(
  'a model file for %o, cut short or changed anywhere, is refused',
  (learner) => {
    const bytes = learn(people(30), learner).toBytes();
    for (let at = 0; at < bytes.length; at++) {
      expect(() => loadModel(bytes.slice(0, at))).toThrow(CopseError);
      expect(() => loadModel(bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(CopseError);
    }
  },
);
