/** Quantile regression forests (Meinshausen, 2006): the targets in a row's leaves, each leaf weighing the same. */

import { indices, withRoom } from '../core/arrays.js';
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { checkModel, type Model, rowsFor } from '../model/model.js';
import { ranges } from '../parallel/plan.js';
import { type RowBlock, rowBlock } from '../predict/kernels/block.js';
import { findLeaves, walksInLockstep } from '../predict/kernels/lockstep.js';
import { branchOf } from '../predict/route.js';
import type { FeatureColumns } from '../table/column.js';
import type { Data } from '../table/table.js';
import { featureOf, firstChildOf, isLeaf, type Tree } from '../tree/layout.js';
import { type LeafEntries, readLeaves } from '../tree/replay.js';

/** A block holds a leaf for each row and tree. */
const LEAVES_PER_BLOCK = 1 << 18;
/** Rounding must not decide on which side of a target an exact share falls. */
const SLACK = 1e-12;

/** Weighted targets. Finding a quantile reorders them. */
class Sample {
  private targets: Float64Array = new Float64Array(0);
  private weights: Float64Array = new Float64Array(0);
  count = 0;

  addLeaf({ firsts, counts, entries }: LeafEntries, leaf: number): void {
    const first = 2 * firsts[leaf];
    const end = first + 2 * counts[leaf];
    this.targets = withRoom(this.targets, this.count + counts[leaf]);
    this.weights = withRoom(this.weights, this.count + counts[leaf]);
    for (let at = first; at < end; at += 2) {
      this.targets[this.count] = entries[at];
      this.weights[this.count++] = entries[at + 1];
    }
  }

  /** The least target with at least `wanted` weight at or below it, by quickselect. */
  select(wanted: number): number {
    const { targets, weights } = this;
    for (let start = 0, end = this.count; ; ) {
      const pivot = targets[(start + end) >> 1];
      let lowEnd = start;
      let highStart = end;
      let below = 0;
      let equal = 0;
      for (let i = start; i < highStart; ) {
        const target = targets[i];
        if (target > pivot) this.swap(i, --highStart);
        else if (target === pivot) equal += weights[i++];
        else {
          below += weights[i];
          this.swap(i++, lowEnd++);
        }
      }
      if (wanted <= below && lowEnd > start) end = lowEnd;
      else if (wanted <= below + equal || highStart === end) return pivot;
      else {
        wanted -= below + equal;
        start = highStart;
      }
    }
  }

  private swap(i: number, j: number): void {
    const { targets, weights } = this;
    const target = targets[i];
    const weight = weights[i];
    targets[i] = targets[j];
    weights[i] = weights[j];
    targets[j] = target;
    weights[j] = weight;
  }
}

const sharesOfTrees = new WeakMap<Tree, LeafEntries>();

/** A tree's leaves, with the weights in each scaled to add up to 1. */
function leafShares(tree: Tree): LeafEntries {
  const known = sharesOfTrees.get(tree);
  if (known) return known;
  const leaves = readLeaves(tree);
  const { firsts, counts, entries } = leaves;
  for (let node = 0; node < tree.nodeCount; node++) {
    const end = 2 * (firsts[node] + counts[node]);
    let total = 0;
    for (let at = 2 * firsts[node] + 1; at < end; at += 2) total += entries[at];
    for (let at = 2 * firsts[node] + 1; at < end; at += 2) entries[at] /= total;
  }
  sharesOfTrees.set(tree, leaves);
  return leaves;
}

function leavesOf(tree: Tree, block: RowBlock, rows: Int32Array): Int32Array {
  const leaves = new Int32Array(rows.length);
  if (walksInLockstep(tree)) {
    findLeaves(tree, block, rows, leaves);
    return leaves;
  }
  return rows.map((row) => {
    let node = 0;
    while (!isLeaf(tree, node)) {
      const value = block.cells[row * block.stride + featureOf(tree, node) + 1];
      node = firstChildOf(tree, node) + Math.max(0, branchOf(tree, node, value, false));
    }
    return node;
  });
}

export function checkQuantiles(model: Model, quantiles: readonly number[]): void {
  checkModel(model);
  if (model.task !== 'regression') {
    throw new CopseError('WRONG_TASK', 'Quantiles are for regression, and this model predicts classes.');
  }
  if (!model.options.quantiles) {
    throw new CopseError('BAD_OPTION', 'This model keeps only the means of its leaves.', {
      option: 'quantiles',
      cures: [phrase`train a forest with ${setting('quantiles', true)}`],
    });
  }
  const isShare = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;
  if (!Array.isArray(quantiles) || quantiles.length === 0 || !quantiles.every(isShare)) {
    throw new CopseError(
      'BAD_OPTION',
      phrase`${setting('quantiles')} must be a list of numbers from 0 to 1, such as 0.05 and 0.95.`,
    );
  }
}

export function quantilesOf(
  trees: readonly Tree[],
  { rowCount, columns }: FeatureColumns,
  quantiles: readonly number[],
): number[][] {
  const shares = trees.map(leafShares);
  const sample = new Sample();
  const result: number[][] = [];
  for (const { start, end } of ranges(
    rowCount,
    Math.ceil(LEAVES_PER_BLOCK / Math.max(trees.length, columns.length)),
  )) {
    const block = rowBlock(columns, start, end);
    const rows = indices(end - start);
    const leaves = trees.map((tree) => leavesOf(tree, block, rows));
    for (let row = 0; row < rows.length; row++) {
      sample.count = 0;
      for (let tree = 0; tree < trees.length; tree++) sample.addLeaf(shares[tree], leaves[tree][row]);
      const isEmpty = sample.count === 0;
      result.push(
        quantiles.map((quantile) =>
          isEmpty ? Number.NaN : sample.select((quantile - SLACK) * trees.length),
        ),
      );
    }
  }
  return result;
}

/** For each row, the given quantiles of its target. The model is a regression forest trained with `quantiles: true`. */
export function predictQuantiles(model: Model, data: Data, quantiles: readonly number[]): number[][] {
  checkQuantiles(model, quantiles);
  return quantilesOf(model.forest.trees, rowsFor(model, data), quantiles);
}
