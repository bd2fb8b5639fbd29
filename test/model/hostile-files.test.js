import { describe, expect, it } from 'vitest';
import { crc32 } from '../../src/core/checksum.js';
import { Random } from '../../src/core/random.js';
import { CopseError, loadModel, trainSync } from '../../src/index.js';
import { toFile } from '../../src/model/format/file.js';
import { treeToBytes } from '../../src/model/format/tree-nodes.js';
import { mixedRecords } from '../support/mixed-records.js';

const records = mixedRecords(60);
const LEARNERS = [
  { target: 'kind', trees: 2, shrinkage: 3 },
  { target: 'amount', trees: 2, quantiles: true },
  { target: 'kind', algorithm: 'id3' },
  { target: 'kind', algorithm: 'c45', ignore: ['amount'] },
  { target: 'amount', algorithm: 'cart', equalWidthBins: 4 },
];

/** Whether the bytes opened. Whatever is thrown must be a CopseError, and what opens must predict. */
function opensAndPredicts(bytes) {
  try {
    const model = loadModel(bytes);
    const isAnswer = (answer) => (model.classes ? model.classes.includes(answer) : Number.isFinite(answer));
    expect(model.predict(records).every(isAnswer)).toBe(true);
    expect(isAnswer(model.predictOne(records[0]))).toBe(true);
    return true;
  } catch (error) {
    if (error instanceof CopseError) return false;
    throw error;
  }
}

describe.each(LEARNERS)('a model file of %o, with its checksum made valid', (learner) => {
  const model = trainSync(records, learner);

  it('is refused or predicts, whichever bytes are changed', () => {
    const random = new Random(99);
    const file = model.toBytes();
    const treesStart = Buffer.byteLength(JSON.stringify(model.header));
    const outcomes = Array.from({ length: 1200 }, (_, round) => {
      const bytes = file.slice();
      const from = round % 4 === 0 ? 4 : treesStart;
      for (let left = 1 + random.below(3); left > 0; left--) {
        bytes[from + random.below(bytes.length - 4 - from)] = random.below(round % 2 ? 8 : 256);
      }
      new DataView(bytes.buffer).setInt32(bytes.length - 4, crc32(bytes.subarray(0, -4)), true);
      return opensAndPredicts(bytes);
    });
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
  });

  it('is refused or predicts, whichever value of its header is replaced', () => {
    const paths = (value, path) =>
      typeof value === 'object' && value !== null
        ? Object.keys(value)
            .slice(0, 12)
            .flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
        : [];
    const outcomes = paths({ ...model.header, outOfBag: null }, []).flatMap((path) =>
      [null, undefined, -1, 1e300, 'text', [], {}, [[]]].map((replacement) => {
        const header = structuredClone(model.header);
        path.slice(0, -1).reduce((parent, key) => parent[key], header)[path.at(-1)] = replacement;
        return opensAndPredicts(toFile(header, model.forest.trees.map(treeToBytes)));
      }),
    );
    expect(new Set(outcomes)).toEqual(new Set([true, false]));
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
