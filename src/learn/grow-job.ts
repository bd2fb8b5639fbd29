import { countSharedBytes, sharedArray, sharedCopies } from '../core/arrays.js';
import { memoized } from '../core/memoized.js';
import { Grower } from '../grow/grower.js';
import type { Recipe, TrainingSet } from '../grow/recipe.js';
import { type Bag, bagLength } from '../grow/rows/sample.js';
import { releaseWorkspace } from '../grow/rows/workspace.js';
import { type Job, type Plan, perform, type Range, ranges } from '../parallel/plan.js';
import type { Tree } from '../tree/layout.js';
import { shrinkTree } from '../tree/shrink.js';
import { memoryWatch } from './memory-watch.js';

export interface GrowContext {
  readonly set: TrainingSet;
  readonly recipe: Recipe;
  readonly shrinkageWeight: number;
  readonly notesBags: boolean;
}

export interface GrownTree {
  readonly tree: Tree;
  /** Empty unless `notesBags`. */
  readonly bag: Bag;
}

const growerOf = memoized(({ set, recipe }: GrowContext) => new Grower(set, recipe));

/** Grows the trees of a range of indices. */
export const growJob: Job<GrowContext, Range, GrownTree[]> = {
  name: 'grow',
  run(context, { start, end }) {
    const { set, shrinkageWeight, notesBags } = context;
    const grower = growerOf(context);
    const bagWords = notesBags ? bagLength(set) : 0;
    const bags = sharedArray(Int32Array, bagWords * (end - start));
    return Array.from({ length: end - start }, (_, i) => {
      const bag = bags.subarray(i * bagWords, (i + 1) * bagWords);
      const tree = grower.grow(start + i, bag);
      return { tree: shrinkTree(tree, set.classCount, shrinkageWeight, sharedCopies), bag };
    });
  },
};

/** Long enough to outweigh a message, and short enough to end together on all threads. */
const NANOSECONDS_PER_TASK = 3e6;

/** Roughly the nanoseconds that one tree takes. */
export function treeCostOf({ sampleRows, featuresPerSplit }: Recipe): number {
  return 20_000 + sampleRows * (40 * featuresPerSplit + 100);
}

/** Trees `first` up to `end`, of a forest of `treeCount`. */
export function* growTrees(
  context: GrowContext,
  treeCount: number,
  { first = 0, end = treeCount, stage = 'growing' } = {},
): Plan<GrownTree[]> {
  const treeCost = treeCostOf(context.recipe);
  const countMemory = memoryWatch(end);
  const batches = yield* perform({
    job: growJob,
    context,
    inputs: ranges(end, Math.ceil(NANOSECONDS_PER_TASK / treeCost), first),
    // Whether workers are worth starting depends on the trees that follow too.
    cost: (treeCount - first) * treeCost,
    stage,
    doneBefore: first,
    size: ({ start, end }) => end - start,
    watch(grown) {
      for (const { tree, bag } of grown) {
        countMemory(tree, bag.byteLength);
        countSharedBytes(tree.links.buffer.byteLength);
      }
    },
  });
  releaseWorkspace();
  return batches.flat();
}
