import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import Papa from 'papaparse';
import * as remote from '../../dist/distributed.js';
import { evaluate, train } from '../../dist/index.js';
import { noRedis, startRedis, startWorkerProcess } from '../../test/support/cluster.js';
import {
  figure,
  megabytes,
  paragraph,
  printTable,
  ratio,
  score,
  size,
  startTable,
  whole,
} from '../markdown.js';
import { plainMetric } from '../scores.js';
import { scratchPath } from '../scratch.js';
import { plainForest, roles, toMatrix } from '../tables/matrix.js';
import { MILLION, untestedSet } from '../tables/sets.js';
import { timed } from '../timing.js';

export const title = 'Training across machines';

const SHARDS = 4;
const SHARD_ROWS = [62_500, 125_000, 250_000];

export async function run(context) {
  if (noRedis) return paragraph('Skipped: redis-server is not installed.');
  const server = await startRedis();
  const folder = scratchPath('shards');
  mkdirSync(folder);
  async function withWorkers(count, work) {
    const starting = Array.from({ length: count }, () =>
      startWorkerProcess(server.url, ['--folder', folder]),
    );
    const workers = await Promise.all(starting);
    try {
      return await work(workers);
    } finally {
      await Promise.all(workers.map((worker) => worker.stop()));
    }
  }
  const bench = { context, redis: server.url, folder, withWorkers };
  try {
    await withWorkers(context.threads, () => compareShards(bench));
    for (const set of context.choose([untestedSet('million', MILLION)])) {
      const matrix = toMatrix(context.load(set));
      await withWorkers(context.threads, () => compareTimes(bench, matrix));
      await measureMemory(bench, matrix);
    }
  } finally {
    await server.stop();
  }
}

/** Writes `rows` of the training table to a file, and returns its name. */
function writeShard(folder, name, { train: columns }, rows) {
  const cell = (value) =>
    typeof value !== 'number' ? value : Number.isNaN(value) ? null : Number(value.toPrecision(7));
  const data = rows.map((row) => Object.values(columns).map((column) => cell(column[row])));
  writeFileSync(join(folder, name), Papa.unparse({ fields: Object.keys(columns), data }));
  return name;
}

/** Dealing in turn spreads sorted rows as evenly as a shuffle does. */
const dealt = (shard, rowCount) =>
  Array.from({ length: Math.ceil((rowCount - shard) / SHARDS) }, (_, i) => shard + i * SHARDS);

async function compareShards({ context, redis, folder }) {
  paragraph(
    `A default forest from ${SHARDS} shards against one from the whole table: accuracy or RMSE on the test rows.`,
  );
  const output = startTable(['set', 'size', 'whole table', 'shards', 'difference']);
  for (const set of context.sets(['weather', 'adult', 'letter', 'electricity', 'california'])) {
    const table = context.load(set);
    const options = { ...roles(table), trees: context.trees(), threads: context.threads };
    const paths = Array.from({ length: SHARDS }, (_, i) =>
      writeShard(folder, `${i}.csv`, table, dealt(i, table.rows)),
    );
    const scoreOf = (model) => evaluate(model, table.test)[plainMetric(table)];
    const ofWhole = scoreOf(await train(table.train, options));
    const ofShards = scoreOf(await remote.trainShards(paths, { ...options, redis }));
    output.row([set.name, size(table), score(ofWhole), score(ofShards), figure(ofShards - ofWhole)]);
  }
  output.end();
}

async function compareTimes({ context, redis }, matrix) {
  const { threads } = context;
  const options = { ...roles(matrix), ...plainForest(matrix, context.trees()), threads };
  const cpuSeconds = (since) =>
    Object.values(process.cpuUsage(since)).reduce((sum, part) => sum + part) / 1e6;
  const client = new Redis(redis);
  await client.config('RESETSTAT');
  const before = process.cpuUsage();
  const there = await timed(() => remote.train(matrix.train, { ...options, redis }));
  const coordinatorSeconds = cpuSeconds(before);
  const info = await client.info();
  client.disconnect();
  const stat = (name) => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(info)[1]);
  const between = process.cpuUsage();
  const here = await timed(() => train(matrix.train, options));
  const localSeconds = cpuSeconds(between);
  const bytes = here.value.toBytes();
  const isSame = Buffer.compare(bytes, there.value.toBytes()) === 0;

  paragraph(
    `${options.trees} full-depth trees on ${size(matrix)}, with Redis and the workers on this machine.`,
  );
  printTable(
    ['', 'figure'],
    [
      [`${threads} local threads, s`, figure(here.seconds)],
      [`${threads} one-thread workers, s`, figure(there.seconds)],
      ['ratio', ratio(there.seconds / here.seconds)],
      ['same bytes', isSame ? 'yes' : '**no**'],
      ['CPU time of local training, s', figure(localSeconds)],
      ['CPU time of the coordinator, s', figure(coordinatorSeconds)],
      ['encoded table, MB', megabytes(stat('total_net_input_bytes') - bytes.length)],
      ['one tree, MB', figure(bytes.length / options.trees / 1e6)],
      ['sent by Redis, MB', megabytes(stat('total_net_output_bytes'))],
      ["Redis's peak memory, MB", megabytes(stat('used_memory_peak'))],
    ],
  );
}

function peakBytes({ pid }) {
  const status = `/proc/${pid}/status`;
  return existsSync(status) ? 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))[1] : Number.NaN;
}

async function measureMemory({ context, redis, folder, withWorkers }, matrix) {
  paragraph(
    'The peak resident size of one worker that serves every shard in turn, and grows 5 trees on each.',
  );
  const output = startTable(['shards', 'rows in each', 'file, MB', "worker's peak, MB"]);
  const shapes = [...SHARD_ROWS.map((rows) => [SHARDS, rows]), [4 * SHARDS, SHARD_ROWS[0]]];
  for (const [count, wanted] of shapes) {
    const rows = Math.min(wanted, Math.floor(matrix.rows / count));
    const rowsOf = (shard) => Array.from({ length: rows }, (_, i) => shard * rows + i);
    const paths = Array.from({ length: count }, (_, i) => writeShard(folder, `${i}.csv`, matrix, rowsOf(i)));
    const peak = await withWorkers(1, async ([worker]) => {
      await remote.trainShards(paths, {
        ...roles(matrix),
        trees: 5 * count,
        redis,
        threads: context.threads,
      });
      return peakBytes(worker);
    });
    output.row([count, whole(rows), megabytes(statSync(join(folder, paths[0])).size), megabytes(peak)]);
  }
  output.end();
}
