import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/tables/random.js';
import { loadModel, parseTable, train } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { dataPath, noData } from '../support/data.js';
import { accuracy, LEARNERS, learn, repeated, smaller, times } from '../support/learners.js';

const featureNames = (model) => model.features.map(({ name }) => name);

describe.each(Object.entries(LEARNERS))('%s', (learnerName, learner) => {
  test.each([
    ['-1 and 1', [-1, 1]],
    ['booleans', [false, true]],
    ['15 letters', [...'abcdefghijklmno']],
    ['500 classes', times(500, (index) => index)],
    ['one class', ['only']],
    ['names that every object has', ['__proto__', 'constructor', 'toString']],
  ])('returns %s unchanged', (_, labels) => {
    // ID3 would put numbers into five bins.
    const x = { x: labels.map((label, index) => (learnerName.includes('ID3') ? `is ${label}` : index)) };
    const model = learn(repeated(8, { ...x, y: labels }), { ...smaller(learner), task: 'classification' });
    expect(model.classes).toEqual(labels);
    expect(model.predict(x)).toEqual(labels);
    expect(loadModel(model.toBytes()).predict(x)).toEqual(labels);
  });

  test('orders probabilities as `classes`, whatever order the labels came in', () => {
    const data = repeated(10, { x: ['p', 'q', 'r'], y: ['c', 'a', 'b'] });
    const model = learn(data, learner);
    const rows = model.probabilities({ x: ['p', 'q', 'r'] });
    expect(model.classes).toEqual(['a', 'b', 'c']);
    expect(rows.map((row) => row.indexOf(Math.max(...row)))).toEqual([2, 0, 1]);
    for (const [a, b, c] of rows) expect(a + b + c).toBeCloseTo(1, 12);
  });

  test.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('gives an unseen category the common class, when %s is rare and %s common', (rare, common) => {
    const data = { x: [rare, ...times(9, () => common)], y: ['rare', ...times(9, () => 'common')] };
    expect(learn(data, learner).predictOne({ x: 'z' })).toBe('common');
  });

  test('takes __proto__, constructor and toString as columns and categories', () => {
    const names = ['__proto__', 'constructor', 'toString'];
    const records = times(90, (row) =>
      Object.fromEntries([
        ['__proto__', names[row % 3]],
        ['constructor', 1],
        ['toString', `class ${row % 3}`],
      ]),
    );
    const model = learn(records, { ...learner, target: 'toString' });
    expect(featureNames(model)).toEqual(['__proto__', 'constructor']);
    for (const copy of [model, loadModel(model.toBytes()), loadModel(JSON.stringify(model))]) {
      expect(copy.predict(records)).toEqual(records.map((record) => record.toString));
      expect(copy.predictOne(records[1])).toBe('class 1');
      expect(() => copy.predictOne({})).toThrow(/__proto__/);
    }
  });
});

test.each(['cart', 'forest'])('the size of a %s follows its nodes, not nodes × classes', (algorithm) => {
  const random = seededRandom(1);
  const x = times(3000, random.fraction);
  const y = x.map((value) => `class ${(Math.floor(value * 500) + random.below(3)) % 500}`);
  const model = learn({ x, y }, { algorithm, ...(algorithm === 'forest' && { trees: 10 }), outOfBag: false });
  expect(model.classes.length).toBeGreaterThan(490);
  expect(model.toBytes().length / model.nodeCount).toBeLessThan(40);
});

test('CART parts a and c from b and d in one split', () => {
  const data = { x: ['a', 'b', 'c', 'd'], y: ['yes', 'no', 'yes', 'no'] };
  expect(learn(data, { algorithm: 'cart', maxDepth: 1 }).predict(data)).toEqual(data.y);
});

describe('a column of 5,000 categories', () => {
  const data = repeated(3, {
    x: times(5000, (index) => `shop ${index}`),
    y: times(5000, (index) => (index % 7 < 3 ? 'yes' : 'no')),
  });

  test.each(['cart', 'id3', 'c45'])('is learned by %s, and saved', (algorithm) => {
    const model = loadModel(learn(data, { algorithm }).toBytes());
    expect(model.features[0].categories).toHaveLength(5000);
    expect(model.predict(data)).toEqual(data.y);
  });

  test.skipIf(noData)('costs a default forest under 2 points as pure noise', async () => {
    const random = seededRandom(1);
    const rows = (await readTable(dataPath('magic04.csv'))).toRecords();
    const noisy = rows.map((row) => ({ ...row, noise: `shop ${random.below(5000)}` }));
    const [training, held] = [false, true].map((isTest) =>
      noisy.filter((_, row) => (row % 5 === 4) === isTest),
    );
    const truth = held.map((row) => row.class);
    const plain = await train(training, { target: 'class', ignore: ['noise'] });
    const model = loadModel((await train(training, { target: 'class' })).toBytes());
    expect(featureNames(model)).toContain('noise');
    expect(accuracy(plain.predict(held), truth) - accuracy(model.predict(held), truth)).toBeLessThan(0.02);
  });
});

describe('identifiers', () => {
  const base = repeated(30, { x: [1, 2], y: ['a', 'b'] });
  const counter = times(60, (row) => row + 1);

  test.each([
    ...['Id', 'PassengerId', 'Unnamed: 0', '编号', ''].map((name) => [name, counter]),
    ['Name', counter.map((row) => `Person ${Math.min(row, 55)}`)],
  ])('"%s" is left out with a notice, unless `features` or `types` names it', (name, cells) => {
    const data = { [name]: cells, ...base };
    const model = learn(data, { trees: 3 });
    expect([featureNames(model), model.notices]).toEqual([['x'], [expect.stringContaining(`"${name}"`)]]);
    const types = { [name]: cells === counter ? 'numeric' : 'categorical' };
    for (const naming of [{ features: [name, 'x'] }, { types }]) {
      expect(featureNames(learn(data, { trees: 3, ...naming }))).toEqual([name, 'x']);
    }
  });

  test('an ARFF declaration keeps them for C4.5', async () => {
    const names = counter.map((row) => `p${row}`);
    const header = `@relation r\n@attribute Id numeric\n@attribute Name {${names}}\n@attribute y {a,b}\n@data\n`;
    const rows = names.map((name, row) => `${counter[row]},${name},${base.y[row]}\n`);
    const table = await parseTable(header + rows.join(''), { format: 'arff' });
    expect(featureNames(learn(table, { algorithm: 'c45' }))).toEqual(['Id', 'Name']);
  });

  test('a row counter under another name is kept, with a notice', () => {
    const model = learn({ day: counter, ...base, x: base.x.toSorted() }, { trees: 3 });
    expect([featureNames(model), model.notices]).toEqual([['day', 'x'], [expect.stringContaining('"day"')]]);
  });

  test.skipIf(noData)("Titanic's PassengerId, Name and Ticket are left out", async () => {
    const model = learn(await readTable(dataPath('titanic.csv')), { target: 'Survived', trees: 3 });
    expect(featureNames(model).join()).toBe('Pclass,Sex,Age,SibSp,Parch,Fare,Cabin,Embarked');
    for (const name of ['PassengerId', 'Name', 'Ticket']) expect(model.notices.join()).toContain(name);
  });
});
