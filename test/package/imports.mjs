// Run by scripts/check-package.js, in a project that has installed the package. It must exit by itself.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { predictAsync, train, trainSync } from 'copse';
import { readModel, readTable, writeModel } from 'copse/node';
import { loadModel } from 'copse/predict';

let workers = 0;
process.on('worker', () => workers++);

const rows = Array.from({ length: 20_000 }, (_, row) => [row % 101, (row * 7) % 89, (row * 13) % 83]);
writeFileSync('large.csv', `a,b,c,y\n${rows.map(([a, b, c]) => `${a},${b},${c},${a > b}\n`).join('')}`);

const table = await readTable('large.csv');
const model = await train(table, { target: 'y', threads: 2 });
assert.ok(workers > 0, 'No worker was started.');
assert.ok(model.outOfBag.accuracy > 0.95);
assert.equal(Buffer.compare(model.toBytes(), trainSync(table, { target: 'y' }).toBytes()), 0);

await writeModel('library.copse', model);
const predictions = await predictAsync(await readModel('library.copse'), table, { threads: 2 });
assert.deepEqual(loadModel(model.toBytes()).predict(table), predictions);
