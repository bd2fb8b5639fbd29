import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseTable, trainSync } from '../../src/index.js';
import { readTable } from '../../src/node.js';
import { fingerprint, readStored } from '../oracles/stored.js';
import { c45Table, WEKA_EXAMPLES } from '../oracles/weka-tables.js';
import { dataPath } from '../support/data.js';
import { lacks } from '../support/needs.js';

const REFERENCE = dataPath('..', 'reference', 'j48');

function expectWekasTree(model, table, { leaves, nodes, answers }) {
  expect({ leaves: model.leafCount, nodes: model.nodeCount }).toEqual({ leaves, nodes });
  expect(fingerprint(model.probabilities(table))).toBeCloseTo(answers, 9);
}

describe.skipIf(lacks("J48's results", existsSync(REFERENCE)))(
  'default C4.5 equals J48 on the UCI tables',
  () => {
    const files = existsSync(REFERENCE) ? readdirSync(REFERENCE) : ['absent.json'];
    test.each(files.filter((file) => file.endsWith('.json')))('%s', async (name) => {
      const { file, target, leaves, nodes, classes, probabilities } = JSON.parse(
        readFileSync(join(REFERENCE, name)),
      );
      const table = await readTable(dataPath(file));
      const model = trainSync(table, { target, algorithm: 'c45' });
      expect([model.leafCount, model.nodeCount, model.classes.map(String)]).toEqual([leaves, nodes, classes]);
      const ours = model.probabilities(table).flat();
      const errors = probabilities.flat().map((probability, index) => Math.abs(probability - ours[index]));
      expect(Math.max(...errors)).toBeLessThan(1e-9);
    });
  },
);

describe('C4.5 equals J48 on random tables with gaps and weights, under several settings', () => {
  test.each(readStored('j48-random'))('seed $seed', async (stored) => {
    const { train, probe, options } = c45Table(stored.seed);
    const table = await parseTable(train, { format: 'arff' });
    const model = trainSync(table, { target: 'class', algorithm: 'c45', ...options });
    expectWekasTree(model, await parseTable(probe, { format: 'arff' }), stored);
  });
});

describe.skipIf(lacks("Weka's examples", existsSync(WEKA_EXAMPLES)))(
  "C4.5 equals J48 on Weka's example files",
  () => {
    test.each(readStored('j48-examples'))('$file $options', async (stored) => {
      const table = await readTable(join(WEKA_EXAMPLES, stored.file));
      const model = trainSync(table, {
        target: table.columns.at(-1).name,
        algorithm: 'c45',
        ...stored.options,
      });
      expectWekasTree(model, table, stored);
    });
  },
);
