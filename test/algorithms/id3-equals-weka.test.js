import { expect, test } from 'vitest';
import { trainSync } from '../../src/index.js';
import { readStored } from '../oracles/stored.js';
import { id3Table } from '../oracles/weka-tables.js';

const countNodes = (tree) =>
  tree ? Object.values(tree[1]).reduce((count, child) => count + countNodes(child), 1) : 1;

/** The training rows at the node of Weka's tree where a record ends, or finds no branch. */
function rowsAtEnd(tree, record, rows) {
  const [feature, branches] = tree || [];
  if (!tree || !(record[feature] in branches)) return rows;
  const agreeing = rows.filter((row) => row[feature] === record[feature]);
  return rowsAtEnd(branches[record[feature]], record, agreeing);
}

// An unseen value stops a record at the node that tests it, so these probes reveal every test on every path.
test.each(readStored('id3-random'))("ID3 grows the tree of Weka's Id3 for seed $seed", ({ seed, tree }) => {
  const { records, features } = id3Table(seed);
  const model = trainSync(records, { target: 'class', algorithm: 'id3' });
  expect(model.nodeCount).toBe(countNodes(tree));

  const distinct = [
    ...new Map(records.map((record) => [features.map((name) => record[name]).join(), record])).values(),
  ];
  const probes = distinct.flatMap((record) => [
    record,
    ...features.map((name) => ({ ...record, [name]: 'new' })),
  ]);
  const expected = probes.map((probe) => {
    const rows = rowsAtEnd(tree, probe, records);
    const share = (label) => rows.filter((row) => row.class === label).length / rows.length;
    return model.classes.map((label) => expect.closeTo(share(label), 12));
  });
  expect(model.probabilities(probes)).toEqual(expected);
});
