/** Trees travel in the model file's form. These jobs write and read it on worker threads. */
import { sharedCopies } from '../core/arrays.js';
import { type GrowContext, growJob } from '../learn/grow-job.js';
import { buildTrees, refusingDamage } from '../model/format/build-trees.js';
import { treeToBytes } from '../model/format/tree-nodes.js';
import { verifyTrees } from '../model/format/verify-trees.js';
import type { Job, Range } from '../parallel/plan.js';
import type { Tree, TreeShape } from '../tree/layout.js';

interface PackedTree {
  readonly bytes: Uint8Array;
  readonly bag: Int32Array;
}

/** Each task is a batch of its own, with a new copy of the context. `key` lets a thread keep its working memory. */
export interface KeyedContext extends GrowContext {
  readonly key: string;
}

let kept: KeyedContext | undefined;

export const growPackedJob: Job<KeyedContext, Range, PackedTree[]> = {
  name: 'grow-packed',
  run(context, range) {
    // Shrunk answers are not among a tree's bytes: whoever unpacks it shrinks it.
    if (kept?.key !== context.key) kept = { ...context, shrinkageWeight: 0 };
    return growJob.run(kept, range).map(({ tree, bag }) => ({ bytes: treeToBytes(tree), bag }));
  },
};

/** The bytes come from another machine, and are verified as those of a model file are. */
export const unpackJob: Job<TreeShape & { shrinkageWeight: number }, readonly Uint8Array[], Tree[]> = {
  name: 'unpack',
  run(shape, sources) {
    const trees = refusingDamage(() => buildTrees(shape, shape.shrinkageWeight, sources, sharedCopies));
    verifyTrees(trees, shape);
    return trees;
  },
};
