// Stores what Debian's Weka makes of the seeded tables and of its own examples:
//   node test/oracles/record-weka.js [number of C4.5 tables]
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WEKA_JAR } from '../../bench/peers/peers.js';
import { scratchPath } from '../../bench/scratch.js';
import { fingerprint, writeStored } from './stored.js';
import { C45_SETTINGS, c45Table, id3Table, WEKA_EXAMPLES } from './weka-tables.js';

const ID3_TABLES = 25;

function askWeka(jobs) {
  const source = fileURLToPath(new URL('WekaOracle.java', import.meta.url));
  const input = jobs.map((job) => `${job.join('\t')}\n`).join('');
  const output = execFileSync('java', ['-cp', WEKA_JAR, source], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  return output.trim().split('\n').map(JSON.parse);
}

function saved(name, text) {
  writeFileSync(scratchPath(name), text);
  return scratchPath(name);
}

function flags({ prune = true, pruneConfidence = 0.25, minRowsPerLeaf = 2 }) {
  return `-M ${minRowsPerLeaf} ${prune ? `-C ${pruneConfidence}` : '-U'}`;
}

const summary = ({ leaves, nodes, probabilities }) => ({
  leaves,
  nodes,
  answers: fingerprint(probabilities),
});

function recordRandomTables(count) {
  const jobs = Array.from({ length: count }, (_, seed) => {
    const { train, probe, options } = c45Table(seed);
    return ['j48', saved(`train-${seed}`, train), saved(`probe-${seed}`, probe), flags(options)];
  });
  writeStored(
    'j48-random',
    askWeka(jobs).map((result, seed) => ({ seed, ...summary(result) })),
  );
}

function recordExamples() {
  const files = readdirSync(WEKA_EXAMPLES).filter((file) => file.endsWith('.arff'));
  const cases = files.flatMap((file) => C45_SETTINGS.slice(0, 4).map((options) => ({ file, options })));
  const results = askWeka(
    cases.map(({ file, options }) => [
      'j48',
      join(WEKA_EXAMPLES, file),
      join(WEKA_EXAMPLES, file),
      flags(options),
    ]),
  );
  writeStored(
    'j48-examples',
    cases.flatMap((entry, index) => (results[index] ? [{ ...entry, ...summary(results[index]) }] : [])),
  );
}

const groupsBy = (records, name) =>
  [...new Set(records.map((record) => record[name]))].map((value) =>
    records.filter((r) => r[name] === value),
  );

function expectedEntropy(groups) {
  const bits = (group) =>
    groupsBy(group, 'class').reduce(
      (total, { length }) => total - length * Math.log2(length / group.length),
      0,
    );
  return groups.reduce((total, group) => total + bits(group), 0);
}

/** Whether one feature wins clearly at every node. Weka leaves ties to rounding, and stops at zero gain. */
function hasClearChoices(records, features) {
  if (features.length === 0 || groupsBy(records, 'class').length === 1) return true;
  const [best, second] = features
    .map((name) => ({ name, gain: expectedEntropy([records]) - expectedEntropy(groupsBy(records, name)) }))
    .sort((a, b) => b.gain - a.gain);
  const others = features.filter((name) => name !== best.name);
  const isClear = best.gain - (second?.gain ?? 0) > 1e-3;
  return isClear && groupsBy(records, best.name).every((group) => hasClearChoices(group, others));
}

/** Id3's printout as `[feature, { value: subtree }]`, with 0 for a leaf and nothing for an empty branch. */
function parseId3(text) {
  const path = [[]];
  for (const [, bars, feature, value, label] of text.matchAll(/^([| ]*)(\w+) = (\w+)(?:: (\w+))?$/gm)) {
    const depth = bars.length / 3;
    const node = path[depth];
    if (node.length === 0) node.push(feature, {});
    path[depth + 1] = label ? 0 : [];
    if (label !== 'null') node[1][value] = path[depth + 1];
  }
  return path[0];
}

function recordId3() {
  const seeds = [];
  for (let seed = 0; seeds.length < ID3_TABLES; seed++) {
    const { records, features } = id3Table(seed);
    if (groupsBy(records, 'class').length > 1 && hasClearChoices(records, features)) seeds.push(seed);
  }
  const texts = askWeka(seeds.map((seed) => ['id3', saved(`id3-${seed}`, id3Table(seed).arff)]));
  writeStored(
    'id3-random',
    seeds.map((seed, index) => ({ seed, tree: parseId3(texts[index]) })),
  );
}

recordRandomTables(Number(process.argv[2] ?? 280));
recordExamples();
recordId3();
