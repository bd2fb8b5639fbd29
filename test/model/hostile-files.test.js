import { describe, expect, it } from 'vitest';
import { crc32 } from '../../src/core/checksum.js';
import { Random } from '../../src/core/random.js';
import * as copse from '../../src/index.js';
import { toFile, toJson } from '../../src/model/format/file.js';
import { treeToBytes } from '../../src/model/format/tree-nodes.js';
import * as scoring from '../../src/predict.js';
import { mixedRecords, OF_AMOUNT, OF_KIND } from '../support/mixed-records.js';

const { CopseError, trainSync } = copse;
const records = mixedRecords(60).map((record, row) => ({
  ...record,
  day: new Date(Date.UTC(2020, 0, 11 * row)),
  isLow: record.kind === 'low',
}));
const LEARNERS = [
  { ...OF_KIND, trees: 2, shrinkage: 3, maxDepth: 3 },
  { target: 'isLow', features: ['size', 'colour', 'day'], trees: 2, maxDepth: 3, threshold: 0.3 },
  { ...OF_AMOUNT, trees: 2, quantiles: true, maxDepth: 3 },
  { ...OF_KIND, features: ['steps', 'colour'], ignore: undefined, algorithm: 'id3' },
  { target: 'kind', features: ['size', 'colour'], algorithm: 'c45' },
  { ...OF_AMOUNT, algorithm: 'cart', equalWidthBins: 4, prune: 'post', validation: { fraction: 0.3 } },
  { algorithm: 'isolation-forest', features: ['size', 'colour'], trees: 2, sampleRows: 8 },
];

/** The model, or undefined if it was refused as damaged. Nothing else may be thrown. */
function opened({ loadModel }, source) {
  try {
    return loadModel(source);
  } catch (error) {
    if (error instanceof CopseError && error.code === 'BAD_MODEL') return undefined;
    throw error;
  }
}

/** A changed header may describe other columns, so these rows are made from it: each category in turn, and missing values. */
const rowsFor = ({ features }) =>
  Array.from({ length: 40 }, (_, row) =>
    features.map(({ categories }, at) => ((row + at) % 7 ? (categories?.[row % 6] ?? row / 9) : null)),
  );

const USES = {
  toText: (model) => copse.toText(model),
  toRules: (model) => copse.toRules(model),
  toDot: (model) => copse.toDot(model),
  toSvg: (model) => copse.toSvg(model),
  toSql: (model) => copse.toSql(model),
  toJavaScript: (model) => copse.toJavaScript(model),
  toOnnx: (model) => copse.toOnnx(model),
  toTypes: (model) => copse.toTypes(model),
  explain: (model) => copse.explain(model, records[0]),
  shap: (model) => copse.shap(model, records.slice(0, 3)),
  importance: (model) => copse.importance(model),
  leaves: (model) => copse.leaves(model, records),
  checkData: (model) => copse.checkData(model, records),
  evaluate: (model) => copse.evaluate(model, records),
  quantiles: (model) => copse.predictQuantiles(model, records.slice(0, 3), [0.5]),
  treeSteps: (model) => copse.treeSteps(model, records),
  compact: (model) => copse.compact(model, { maxBytes: model.toBytes().length - 20 }),
};

/** A function may decline a model, say for its task. It may not crash, or find damage that loading missed. */
async function expectUsable(model, change) {
  for (const [name, use] of Object.entries(USES)) {
    try {
      await use(model);
    } catch (error) {
      if (!(error instanceof CopseError) || ['BAD_MODEL', 'WORKER_FAILED'].includes(error.code))
        throw new Error(`${name} failed after ${change}`, { cause: error });
    }
  }
}

/** Whether the source opens. What opens must predict, and with `usesAll` serve every function. */
async function opensAndWorks(source, change, usesAll) {
  const light = opened(scoring, source);
  // `copse/predict` checks less, so its answers may be meaningless, but it too must give them.
  if (light) expect(light.predict(rowsFor(light).map((row) => row.map(() => null))), change).toHaveLength(40);
  const model = opened(copse, source);
  if (!model) {
    if (light) expect(() => copse.toText(light), change).toThrow(/damaged/);
    return false;
  }
  const rows = rowsFor(model);
  const answers = model.predict(rows);
  const isAnswer = (answer) => (model.classes ? model.classes.includes(answer) : typeof answer === 'number');
  expect(answers.every(isAnswer), change).toBe(true);
  expect([model.predictOne(rows[1]), light.predict(rows)], change).toEqual([answers[1], answers]);
  if (usesAll) await expectUsable(model, change);
  return true;
}

const pathsIn = (value, path = []) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value)
        .slice(0, Array.isArray(value) ? 2 : undefined)
        .flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

const REPLACEMENTS = [null, undefined, -1, 1e300, 'text', [], {}, [[]]];
/** One replacement in so many is tried, to keep the test quick. */
const SAMPLE = 4;
const BOTH = new Set([true, false]);

describe.each(LEARNERS)('a model of %j, with its checksum made valid', (learner) => {
  const model = trainSync(records, learner);
  const sections = model.forest.trees.map(treeToBytes);

  it('is refused or works, whichever bytes are changed', async () => {
    const random = new Random(99);
    const file = model.toBytes();
    const treesStart = Buffer.byteLength(JSON.stringify(model.header));
    const outcomes = new Set();
    for (let round = 0; round < 300; round++) {
      const bytes = file.slice();
      const from = round % 4 === 0 ? 4 : treesStart;
      for (let left = 1 + random.below(3); left > 0; left--) {
        bytes[from + random.below(bytes.length - 4 - from)] = random.below(round % 2 ? 8 : 256);
      }
      new DataView(bytes.buffer).setInt32(bytes.length - 4, crc32(bytes.subarray(0, -4)), true);
      outcomes.add(await opensAndWorks(bytes, `round ${round}`, round % 3 === 0));
    }
    expect(outcomes).toEqual(BOTH);
  });

  it('is refused or works, whichever value of its header is replaced', async () => {
    const random = new Random(7);
    const outcomes = new Set();
    for (const path of pathsIn(model.header)) {
      for (const replacement of REPLACEMENTS) {
        if (random.below(SAMPLE) > 0) continue;
        const header = structuredClone(model.header);
        path.slice(0, -1).reduce((parent, key) => parent[key], header)[path.at(-1)] = replacement;
        const change = `${path.join('.')} = ${JSON.stringify(replacement)}`;
        outcomes.add(await opensAndWorks(toFile(header, sections), change, true));
      }
    }
    expect(outcomes).toEqual(BOTH);
  });

  it('is refused or works, whichever node is changed', async () => {
    const changes = [
      { gaps: 'spread' },
      { gaps: 'branch' },
      { threshold: 'Infinity' },
      { threshold: '-Infinity' },
      { entries: [] },
      { entries: [0, 1e308, 0, 1e308] },
      { entries: [1, 5e-324, 0, 1] },
      { left: [], right: [] },
      { left: [0, 1], right: [1] },
      { cuts: [2, 1, 1, 0] },
      { kind: 'multiway', categories: [0, 1], gaps: 'none', left: undefined },
    ];
    const outcomes = new Set();
    for (const at of model.toJSON().trees[0].slice(0, 8).keys()) {
      for (const change of changes) {
        const { header, trees } = structuredClone(model.toJSON());
        if (!Object.keys(change).some((key) => key !== 'kind' && key in trees[0][at])) continue;
        Object.assign(trees[0][at], change);
        outcomes.add(
          await opensAndWorks(toJson(header, trees), `node ${at} got ${JSON.stringify(change)}`, true),
        );
      }
    }
    expect(outcomes).toEqual(BOTH);
  });
});

it.each(['classification', 'regression'])('stores a %s forest in under 16 bytes a node', (task) => {
  const random = new Random(3);
  const column = () => Float64Array.from({ length: 2000 }, () => random.fraction());
  const y = task === 'regression' ? column() : column().map(Math.round);
  const model = trainSync(
    { a: column(), b: column(), w: column(), y },
    { target: 'y', task, trees: 5, weightColumn: 'w', minRowsPerSplit: 2 },
  );
  expect(model.toBytes().length / model.nodeCount).toBeLessThan(16);
});
