/** One forest from files that no process holds more than one of. */
import { normalize } from 'node:path';
import { added, sum } from '../../core/arrays.js';
import { CopseError, prefixed } from '../../core/errors.js';
import { type Phrase, phrase, setting, worded } from '../../core/message.js';
import { Random } from '../../core/random.js';
import { counted, quote } from '../../core/words.js';
import { sourcesOf } from '../../features/choose.js';
import { decisionFrom, decisionNotices, type Evidence } from '../../learn/decision/decision.js';
import { mergeSummaries } from '../../learn/input-summaries.js';
import { positiveClass } from '../../learn/problem/classes.js';
import { untargetedNotice } from '../../learn/problem/problem.js';
import { type ModelHeader, shapeOf } from '../../model/header.js';
import { createModel } from '../../model/load.js';
import type { Model } from '../../model/model.js';
import { isForest } from '../../options/applicability.js';
import { checkOptions, withDefaults } from '../../options/learner.js';
import { isGoal } from '../../options/threshold.js';
import type { LearnerOptions } from '../../options/types.js';
import type { RunOptions } from '../../parallel/plan.js';
import type { ReadOptions } from '../../read/options.js';
import type { Feature, Label } from '../../table/column.js';
import type { Cluster } from '../cluster.js';
import { GROWN_SHARD, malformed, SURVEY, verified } from '../messages.js';
import { mapAtOnce, unpackTrees } from '../remote.js';
import { checkRanges, checkSpread } from './balance.js';
import {
  agreeOnColumns,
  classCounts,
  mergeFeatures,
  mergeTarget,
  type Surveyed,
  shareTrees,
} from './schema.js';
import type { ShardContext } from './tasks.js';

const FEWEST_JUDGED_TREES = 100;

export function checkShards(paths: readonly string[], options: LearnerOptions): void {
  const refuse = (message: Phrase): never => {
    throw new CopseError('BAD_OPTION', message);
  };
  if (!Array.isArray(paths) || paths.length === 0 || !paths.every((path) => typeof path === 'string')) {
    refuse("The shards must be an array of paths, relative to the workers' folder.");
  }
  if (new Set(paths.map(normalize)).size < paths.length) refuse('A shard is named twice.');
  if (!isForest(options)) refuse('A single tree needs the whole table. Shards can grow a forest only.');
  const { trees = 1 } = withDefaults(options, 'classification');
  if (trees < paths.length)
    refuse(phrase`Each shard grows a tree at least, so ${setting('trees')} must be ${paths.length} or more.`);
}

/** Runs one task for each shard. An error names its shard. */
function forEachShard(
  cluster: Cluster,
  kind: 'survey-shard' | 'grow-shard',
  context: ShardContext,
  tasks: readonly { path: string; options: LearnerOptions }[],
  { signal: outer, onProgress }: RunOptions,
): Promise<unknown[]> {
  const stage = kind === 'survey-shard' ? 'reading shards' : 'growing shards';
  let done = 0;
  onProgress?.({ stage, done, total: tasks.length });
  return mapAtOnce(tasks, outer, async (task, signal) => {
    const output = await cluster.ask('machine', kind, context, task, signal).catch((error: CopseError) => {
      throw error.code === 'CANCELLED'
        ? error
        : prefixed(`Shard ${quote(task.path)}: `, error, { file: task.path });
    });
    onProgress?.({ stage, done: ++done, total: tasks.length });
    return output;
  });
}

/** Surveys every shard, and then again those that chose other columns than were agreed on. */
async function surveyShards(
  cluster: Cluster,
  paths: readonly string[],
  given: LearnerOptions,
  read: ReadOptions,
  run: RunOptions,
) {
  const survey = async (some: readonly string[], options: LearnerOptions): Promise<Surveyed[]> => {
    const outputs = await forEachShard(
      cluster,
      'survey-shard',
      { read },
      some.map((path) => ({ path, options })),
      run,
    );
    return outputs.map((output, i) => ({ ...verified(SURVEY, output), path: some[i] }));
  };
  const first = await survey(paths, given);
  const { names, leftOut } = agreeOnColumns(first);
  const isOdd = ({ features }: Surveyed): boolean =>
    features.length !== names.length || features.some(({ name }, i) => name !== names[i]);
  const odd = first.filter(isOdd).map(({ path }) => path);
  const again = odd.length > 0 ? await survey(odd, { ...given, features: names }) : [];
  return { shards: first.map((shard) => again[odd.indexOf(shard.path)] ?? shard), names, leftOut };
}

/** Refuses shards whose targets differ, and returns the positive class. */
function checkTargets(
  shards: readonly Surveyed[],
  { name, categories }: Feature,
  given: LearnerOptions,
): Label | undefined {
  if (!categories) {
    checkRanges(shards);
    return undefined;
  }
  const counts = classCounts(shards);
  for (const [k, label] of categories.entries()) checkSpread(`the class ${quote(label)}`, shards, counts[k]);
  // One row of the commoner class stands for the table: the other is then the rarer.
  const codes = Int32Array.of(sum(counts[0]) < sum(counts[1] ?? []) ? 1 : 0);
  return positiveClass({ name, type: 'categorical', categories, codes }, given);
}

export async function fitShards(
  cluster: Cluster,
  paths: readonly string[],
  given: LearnerOptions,
  read: ReadOptions,
  run: RunOptions,
): Promise<Model> {
  const { shards, names, leftOut } = await surveyShards(cluster, paths, given, read, run);
  const sources = sourcesOf(names.map((_, column) => shards.flatMap(({ dateParts }) => dateParts[column])));
  const schema = { target: mergeTarget(shards), features: mergeFeatures(shards), sources };
  const positive = checkTargets(shards, schema.target, given);
  const task = schema.target.categories ? 'classification' : 'regression';
  const { trees: treeCount = 1, seed = 0 } = withDefaults(given, task);
  const shares = shareTrees(treeCount, shards);
  // A few trees' probabilities are too coarse to choose the forest's threshold by.
  const fewest = isGoal(given.threshold) ? Math.min(treeCount, FEWEST_JUDGED_TREES) : 1;
  const tasks = paths.map((path, i) => ({
    path,
    options: {
      ...given,
      task,
      positive,
      features: names,
      trees: Math.max(fewest, shares[i]),
      seed: new Random(seed, i).below(2 ** 31),
    } as const,
  }));
  const outputs = await forEachShard(cluster, 'grow-shard', { read, schema }, tasks, run);
  const grown = outputs.map((output, i) => {
    const shard = verified(GROWN_SHARD, output);
    if (shard.trees.length !== tasks[i].options.trees)
      throw malformed('the trees are not those that were asked for');
    if (shard.inputs.length !== names.length) throw malformed('the summaries are not of these columns');
    return { ...shard, trees: shard.trees.slice(0, shares[i]), options: checkOptions(shard.options).options };
  });

  const strengthOf = ({ options }: (typeof grown)[number]): number => options.shrinkage ?? 0;
  const middle = grown.toSorted((a, b) => strengthOf(a) - strengthOf(b))[grown.length >> 1];
  // A shard chose the shrinkage for its own trees. Averaging the shards divides the noise that it is there to damp.
  const shrinkage = middle.options.shrinkage && (given.shrinkage ?? strengthOf(middle) / grown.length);
  const shrinkageWeight = (shrinkage ?? 0) * middle.meanWeight;
  const untargeted = sum(shards.map((shard) => shard.untargeted));
  const totalOf = (part: keyof Evidence) => grown.map(({ evidence }) => evidence[part]).reduce(added);
  const evidence = { classTotals: totalOf('classTotals'), tally: totalOf('tally') };
  const decision = decisionFrom(evidence, schema.target, given);
  const header: ModelHeader = {
    ...schema,
    options: { ...middle.options, task, features: given.features, trees: treeCount, shrinkage, seed },
    shrinkageWeight,
    decision,
    notices: [
      ...decisionNotices(given, decision),
      ...new Map(
        shards.flatMap(({ notices }) => notices.map((notice) => [worded(notice), notice] as const)),
      ).values(),
      ...(untargeted > 0 ? [untargetedNotice(untargeted, schema.target.name)] : []),
      ...leftOut.map(({ name, reason }) => `Left out ${quote(name)}: ${reason}.`),
      `Trained from ${counted(paths.length, 'shard')}, each tree on one. There is no out-of-bag score: evaluate the model on other rows.`,
    ],
    leftOut,
    rowCount: sum(grown.map(({ rowCount }) => rowCount)),
    inputs: mergeSummaries(grown),
    fingerprint: 0,
    outOfBag: null,
    outOfBagCurve: [],
  };
  const trees = await unpackTrees(
    shapeOf(header),
    shrinkageWeight,
    grown.flatMap((shard) => shard.trees),
    run,
  );
  return createModel({ header, trees });
}
