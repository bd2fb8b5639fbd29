/** Quantile regression forests (Meinshausen, 2006): the targets in a row's leaves, each leaf weighing the same. */
import { withRoom } from '../core/arrays.js';
import { memoized } from '../core/memoized.js';
import { ranges } from '../parallel/plan.js';
import type { FeatureColumns } from '../table/column.js';
import type { Tree } from '../tree/layout.js';
import { forEachNodeWithEntries } from '../tree/replay.js';
import { blockOf, rowsPerBlock } from './blocks.js';
import type { Forest } from './forest.js';
import { leavesOfBlock } from './leaves.js';

/** A leaf has `counts[node]` pairs (target, share of the leaf) in `entries`, from pair `firsts[node]` on. */
interface LeafShares {
  readonly firsts: Int32Array;
  readonly counts: Int32Array;
  readonly entries: Float64Array;
}

/** A block holds a leaf for each row and tree. */
const LEAVES_PER_BLOCK = 1 << 20;
/** Rounding must not decide on which side of a target an exact share falls. */
const SLACK = 1e-12;

/** Weighted targets. Finding a quantile reorders them. */
class Sample {
  private targets: Float64Array = new Float64Array(0);
  private weights: Float64Array = new Float64Array(0);
  count = 0;

  addLeaf({ firsts, counts, entries }: LeafShares, leaf: number): void {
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

const leafShares = memoized((tree: Tree): LeafShares => {
  const [firsts, counts] = [new Int32Array(tree.nodeCount), new Int32Array(tree.nodeCount)];
  let entries: Float64Array = new Float64Array(2 * tree.leafCount);
  let length = 0;
  forEachNodeWithEntries(tree, (node, own, count) => {
    firsts[node] = length >> 1;
    counts[node] = count;
    entries = withRoom(entries, length + 2 * count);
    let total = 0;
    for (let at = 1; at < 2 * count; at += 2) total += own[at];
    for (let at = 0; at < 2 * count; at += 2) {
      entries[length++] = own[at];
      entries[length++] = own[at + 1] / total;
    }
  });
  return { firsts, counts, entries };
});

export function quantilesOf(forest: Forest, rows: FeatureColumns, quantiles: readonly number[]): number[][] {
  const { trees } = forest;
  const shares = trees.map(leafShares);
  const sample = new Sample();
  const result: number[][] = [];
  const blockRows = Math.min(rowsPerBlock(forest), Math.ceil(LEAVES_PER_BLOCK / trees.length));
  for (const { start, end } of ranges(rows.rowCount, blockRows)) {
    const leaves = leavesOfBlock(forest, blockOf(rows, start, end));
    for (let row = 0; row < end - start; row++) {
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
