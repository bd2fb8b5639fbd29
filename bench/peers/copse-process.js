// copse behind the line protocol of peers.js.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { readTable } from '../../dist/node.js';
import { listSets, loadSet } from '../tables/sets.js';
import { timed } from '../timing.js';
import { copseRunner } from './copse.js';

const runner = copseRunner(Number(process.argv[2]));

const actions = {
  load({ task, isCategory, train: { path, rows } }) {
    const { buffer, byteOffset } = readFileSync(path);
    const names = [...isCategory.map((_, index) => `x${index}`), 'y'];
    const column = (index) => new Float32Array(buffer, byteOffset + 4 * rows * index, rows);
    runner.load({ task, target: 'y', train: Object.fromEntries(names.map((name, i) => [name, column(i)])) });
    return {};
  },
  async read_csv({ path, task, target }) {
    const { seconds, value: train } = await timed(() => readTable(path));
    runner.load({ task, target, train });
    // The second collection waits for the buffers that the first one let go.
    globalThis.gc();
    globalThis.gc();
    return { seconds, rows: train.rowCount, tableBytes: process.memoryUsage().arrayBuffers };
  },
  load_set({ folder, name, maxRows }) {
    const set = listSets(folder).find((listed) => listed.name === name);
    runner.load(loadSet(set, maxRows));
    return {};
  },
  predict: () => runner.predict(),
  model_size: () => ({ bytes: runner.model.toBytes().length }),
  fit: ({ options }) => runner.fit(options),
  leaves: () => ({ leaves: runner.leafCount() }),
  peak_memory: () => ({ peakBytes: process.resourceUsage().maxRSS * 1024 }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(await actions[request.action](request)));
}
