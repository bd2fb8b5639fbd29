/** A smaller model from a larger one, with no data. */
import { sum } from '../../core/arrays.js';
import { CopseError } from '../../core/errors.js';
import { phrase, setting } from '../../core/message.js';
import { counted, grouped } from '../../core/words.js';
import { checkModel } from '../../model/check-model.js';
import { toFile } from '../../model/format/file.js';
import { type ModelHeader, shapeOf } from '../../model/header.js';
import { createModel } from '../../model/load.js';
import type { Model } from '../../model/model.js';
import { checked } from '../../options/option.js';
import { COUNT } from '../../options/rules.js';
import { RUN_OPTIONS } from '../../options/run.js';
import { isGoal } from '../../options/threshold.js';
import { type Plan, perform, type RunOptions, ranges, runSync } from '../../parallel/plan.js';
import { runOnPool } from '../../parallel/pool.js';
import type { Tree } from '../../tree/layout.js';
import { type CompactContext, type Measured, measureJob, pruneJob, splitGainsJob } from './jobs.js';

export interface CompactOptions extends RunOptions {
  /** The most bytes that the result's `toBytes()` may have. */
  maxBytes: number;
}

/**
 * On public tables, dropping trees loses less than pruning them down to this many. Below it, the two lose least
 * when they share the remaining cut equally.
 */
const ENOUGH_TREES = 25;
/** The search for the price of a leaf ends once it has used this share of the room. */
const FULL_ENOUGH = 0.98;
const MOST_TRIES = 16;
/** A split that gains less than this share of the best one's gain is as good as idle. */
const CHEAPEST = 2 ** -32;
const TREES_PER_TASK = 2;
const NANOSECONDS_PER_NODE = 100;

const nodesIn = (trees: readonly Tree[]): number => trees.reduce((sum, { nodeCount }) => sum + nodeCount, 0);
const bytesIn = (trees: readonly Measured[]): number => trees.reduce((sum, { bytes }) => sum + bytes, 0);

/** What was measured on the larger model does not hold for the smaller, so it is dropped. */
function headerFor(
  { header, treeCount, nodeCount, outOfBag }: Model,
  trees: readonly Tree[],
  maxBytes: number,
): ModelHeader {
  const { heldOutGains: _gains, pruning: _pruning, options, notices, ...kept } = header;
  const prunedNodes = `${grouped(nodesIn(trees))} of ${counted(nodeCount, 'node')}`;
  const notice = [
    `Compacted to fit ${counted(maxBytes, 'byte')}: kept ${grouped(trees.length)} of ${counted(treeCount, 'tree')} and ${prunedNodes}.`,
    ...(outOfBag ? ['The out-of-bag scores no longer held, and were dropped.'] : []),
    ...(isGoal(options.threshold)
      ? ['The threshold was chosen for the larger model, and may miss its goal.']
      : []),
  ];
  return {
    ...kept,
    options: options.trees === undefined ? options : { ...options, trees: trees.length },
    notices: [...notices, notice.join(' ')],
    outOfBag: null,
    outOfBagCurve: [],
    isCompacted: true,
  };
}

/** How many of the first trees fit whole, with the part of the next one that does. */
function wholeTreesIn(room: number, sizes: readonly number[]): number {
  let left = room;
  for (const [index, bytes] of sizes.entries()) {
    if (bytes > left) return index + left / bytes;
    left -= bytes;
  }
  return sizes.length;
}

/** The trees pruned at about the lowest price at which they fit; if there is none, each to a single leaf. */
function* prunedToFit(context: CompactContext, room: number): Plan<Measured[]> {
  const { trees } = context;
  const cost = NANOSECONDS_PER_NODE * nodesIn(trees);
  const gains = yield* perform({ job: splitGainsJob, context, inputs: [...trees.keys()], cost });
  const inputs = ranges(trees.length, TREES_PER_TASK);
  function* prunedAt(price: number, tries: number): Plan<Measured[]> {
    const progress = { stage: 'pruning', doneBefore: tries * inputs.length };
    return (yield* perform({
      job: pruneJob,
      context: { ...context, gains, price },
      inputs,
      cost,
      ...progress,
    })).flat();
  }

  let high = gains.reduce((most, own) => own.reduce((a, b) => Math.max(a, b), most), 0);
  let low = high * CHEAPEST;
  let best = yield* prunedAt(Number.POSITIVE_INFINITY, 0);
  for (let tries = 1; tries <= MOST_TRIES && bytesIn(best) < FULL_ENOUGH * room; tries++) {
    const price = Math.sqrt(low) * Math.sqrt(high);
    const pruned = yield* prunedAt(price, tries);
    if (bytesIn(pruned) > room) low = price;
    else [high, best] = [price, pruned];
  }
  return best;
}

function* compactPlan(model: Model, maxBytes: number): Plan<Model> {
  const { trees } = model.forest;
  const { quantiles } = model.options;
  // With the counts at their longest.
  const header = headerFor(model, trees, maxBytes);
  const { shrinkageWeight } = header;
  const pruner = { ...shapeOf(header), shrinkageWeight, listsEntries: Boolean(model.classes || quantiles) };
  const context = { header, trees, pruner };
  const inputs = ranges(trees.length, TREES_PER_TASK);
  const cost = NANOSECONDS_PER_NODE * model.nodeCount;
  const sizes = (yield* perform({ job: measureJob, context, inputs, cost, stage: 'measuring' })).flat();
  if (toFile(model.header, []).length + sum(sizes) <= maxBytes) return model;

  const room = maxBytes - toFile(header, []).length;
  const fitting = Math.max(0, wholeTreesIn(room, sizes));
  const made = (kept: readonly Tree[]) =>
    createModel({ header: headerFor(model, kept, maxBytes), trees: kept });
  // Pruning saves little where the leaves list every target, and would take the rare rows' leaves first.
  const prunesLast = quantiles || model.task === 'anomaly';
  if (fitting >= Math.min(trees.length, prunesLast ? 1 : ENOUGH_TREES))
    return made(trees.slice(0, Math.floor(fitting)));
  const wanted = prunesLast ? 1 : Math.round(Math.sqrt(ENOUGH_TREES * fitting)) || 1;
  for (let count = Math.min(trees.length, wanted); ; count >>= 1) {
    const pruned = yield* prunedToFit({ ...context, trees: trees.slice(0, count) }, room);
    if (bytesIn(pruned) <= room) return made(pruned.map(({ tree }) => tree));
    if (count > 1) continue;
    const least = counted(maxBytes - room + bytesIn(pruned), 'byte');
    throw new CopseError(
      'LIMIT',
      `No model fits in ${counted(maxBytes, 'byte')}: the columns' names and categories and a single leaf take about ${least}.`,
      {
        option: 'maxBytes',
        cures: ['allow more', 'train on fewer columns or categories'],
      },
    );
  }
}

function planFor(model: Model, options: CompactOptions): [Plan<Model>, RunOptions] {
  checkModel(model);
  const { maxBytes, ...run } = checked({ maxBytes: COUNT, ...RUN_OPTIONS }, options ?? {});
  if (maxBytes !== undefined) return [compactPlan(model, maxBytes), run];
  throw new CopseError('BAD_OPTION', phrase`Give the size to fit as ${setting('maxBytes')}.`);
}

/** Drops and prunes trees until `toBytes()` fits, and says so in `notices`. A model that fits is returned as it is. */
export function compact<M extends Model>(model: M, options: CompactOptions): M {
  return runSync(...planFor(model, options)) as M;
}

/** As `compact`, on worker threads. */
export async function compactAsync<M extends Model>(model: M, options: CompactOptions): Promise<M> {
  return (await runOnPool(...planFor(model, options))) as M;
}
