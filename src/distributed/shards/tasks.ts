/** A worker's two passes over a shard: describe it, and then, under the agreed schema, grow its trees. */
import { setImmediate as pause } from 'node:timers/promises';
import { CopseError } from '../../core/errors.js';
import type { Message } from '../../core/message.js';
import { quote } from '../../core/words.js';
import { encodeTable } from '../../encode/encode.js';
import { chooseParts, type DatePart } from '../../features/choose.js';
import type { Sourced } from '../../features/parts.js';
import { readTable } from '../../files/read-table.js';
import { evidenceFor } from '../../learn/decision/decision.js';
import { featureOf, fitForest } from '../../learn/fit.js';
import { summarizeInputs } from '../../learn/input-summaries.js';
import { leakNotices } from '../../learn/problem/leaks.js';
import { frameProblem, type Problem } from '../../learn/problem/problem.js';
import type { LeftOut } from '../../learn/problem/sift.js';
import { meanWeightOf, withoutIdleRows } from '../../learn/training-set.js';
import { treeToBytes } from '../../model/format/tree-nodes.js';
import type { LearnerOptions } from '../../options/types.js';
import type { RunOptions } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { ReadOptions } from '../../read/options.js';
import { foldCategory } from '../../table/cells.js';
import { type Column, countGaps, type Feature, MISSING } from '../../table/column.js';
import { targetProfile } from './balance.js';
import { shardPath } from './path.js';

interface ShardSchema extends Sourced {
  readonly target: Feature;
  readonly features: readonly Feature[];
}

export interface ShardContext {
  readonly read: ReadOptions;
  /** Absent until the shards have been surveyed. */
  readonly schema?: ShardSchema;
}

export interface Shard extends ShardContext {
  readonly folder: string | undefined;
  readonly path: string;
  readonly options: LearnerOptions;
}

export interface ShardSurvey extends ShardSchema {
  /** The rows that have a target, and those that have none. */
  readonly rowCount: number;
  readonly untargeted: number;
  /** See `targetProfile`. */
  readonly profile: Float64Array;
  /** For each feature, the parts that this shard would split it by. */
  readonly dateParts: readonly (readonly DatePart[])[];
  /** The features that have no value here, and so no type of their own. */
  readonly empty: readonly string[];
  readonly leftOut: readonly LeftOut[];
  /** What reading decided, and any leaks. */
  readonly notices: readonly Message[];
}

async function readShard({
  folder,
  path,
  read,
  options,
}: Shard): Promise<{ problem: Problem; notices: readonly Message[] }> {
  const { target, features, ignore, types, weightColumn } = options;
  const table = await readTable(await shardPath(folder, path), {
    ...read,
    target,
    features,
    ignore,
    types,
    weightColumn,
  });
  return { problem: frameProblem(table, options), notices: table.messages };
}

export async function surveyShard(shard: Shard): Promise<ShardSurvey> {
  const { problem, notices } = await readShard(shard);
  const { rowCount, target, features, leftOut } = problem;
  const gaps = features.map(countGaps);
  const untargeted = countGaps(target);
  return {
    rowCount: rowCount - untargeted,
    untargeted,
    target: featureOf(target, false),
    profile: targetProfile(target),
    features: features.map((column, index) => featureOf(column, gaps[index] > 0)),
    dateParts: features.map((column, index) =>
      column.type === 'date' && gaps[index] < rowCount
        ? chooseParts(column.name, column.values, target, shard.options)
        : [],
    ),
    empty: features.filter((_, index) => gaps[index] === rowCount).map(({ name }) => name),
    leftOut,
    notices: [...notices, ...leakNotices(problem)],
  };
}

/** The column with the type and the category codes that all shards share. */
function conform(column: Column | undefined, feature: Feature, rowCount: number): Column {
  const { name, type, categories = [] } = feature;
  const changed = new CopseError('BAD_DATA', `Column ${quote(name)} changed while the run was going on.`, {
    column: name,
  });
  if (column?.name !== name) throw changed;
  if (column.type !== type) {
    if (countGaps(column) < rowCount) throw changed;
    if (type === 'categorical')
      return { name, type, categories, codes: new Int32Array(rowCount).fill(MISSING) };
    return { name, type, values: new Float32Array(rowCount).fill(Number.NaN) };
  }
  if (column.type !== 'categorical') return column;
  const texts = categories.map(String);
  const exact = new Map(texts.map((text, code) => [text, code]));
  const folded = new Map(texts.map((text, code) => [foldCategory(text), code]));
  const newCodes = column.categories.map(
    (label) => exact.get(String(label)) ?? folded.get(foldCategory(String(label))),
  );
  if (newCodes.includes(undefined)) throw changed;
  // As a listed column it keeps the categories that only other shards have.
  return {
    ...column,
    categories,
    codes: column.codes.map((code) => newCodes[code] ?? MISSING),
    listed: true,
  };
}

export async function growShard(shard: Shard, run: RunOptions) {
  const { schema, options } = shard;
  if (!schema) throw new CopseError('WORKER_FAILED', 'The task has no schema.');
  const { problem: own } = await readShard(shard);
  const features = schema.features.map((feature, index) =>
    conform(own.features[index], feature, own.rowCount),
  );
  const problem = withoutIdleRows(
    { ...own, features, target: conform(own.target, schema.target, own.rowCount) },
    options,
  );
  const table = await runOnPool(encodeTable(problem.features, problem.rowCount), run);
  const fitted = await runOnPool(fitForest(problem, table, options, schema), run);
  const evidence = await runOnPool(evidenceFor(problem, fitted), run);
  const { set, forest } = fitted;
  const trees: Uint8Array[] = [];
  for (const tree of forest.trees) {
    trees.push(treeToBytes(tree));
    await pause();
  }
  return {
    trees,
    evidence,
    inputs: summarizeInputs(problem.features, table),
    options: fitted.schema.options,
    meanWeight: meanWeightOf(set),
    rowCount: set.rows.length,
  };
}
