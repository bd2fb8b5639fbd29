import { toFile } from '../../model/format/file.js';
import { treeToBytes } from '../../model/format/tree-nodes.js';
import type { ModelParts } from '../../model/load.js';
import type { Job, Range } from '../../parallel/plan.js';
import type { Tree } from '../../tree/layout.js';
import { type Pruner, prunedTree, splitGains } from './prune.js';

export interface CompactContext extends ModelParts {
  readonly pruner: Pruner;
}

/** A tree, with what it adds to the model's file. */
export interface Measured {
  readonly tree: Tree;
  readonly bytes: number;
}

function measured({ header }: ModelParts, trees: readonly Tree[]): Measured[] {
  const bytesWith = (some: readonly Tree[]): number => toFile(header, some.map(treeToBytes)).length;
  const empty = bytesWith([]);
  return trees.map((tree) => ({ tree, bytes: bytesWith([tree]) - empty }));
}

export const measureJob: Job<CompactContext, Range, number[]> = {
  name: 'measure',
  run: (context, { start, end }) =>
    measured(context, context.trees.slice(start, end)).map(({ bytes }) => bytes),
};

export const splitGainsJob: Job<CompactContext, number, Float64Array> = {
  name: 'split gains',
  run: ({ trees, pruner }, index) => splitGains(trees[index], pruner),
};

interface PruneContext extends CompactContext {
  readonly gains: readonly Float64Array[];
  readonly price: number;
}

/** Many splits gain the same. Prices that differ by up to this share keep them from going in all trees at once. */
const PRICE_SPREAD = 0.25;

export const pruneJob: Job<PruneContext, Range, Measured[]> = {
  name: 'prune',
  run(context, { start, end }) {
    const { trees, gains, price, pruner } = context;
    const pruned = (tree: Tree, index: number): Tree =>
      prunedTree(tree, gains[index], price * (1 + (PRICE_SPREAD * index) / gains.length), pruner);
    return measured(
      context,
      trees.slice(start, end).map((tree, at) => pruned(tree, start + at)),
    );
  },
};
