import type { Split, TreeSink } from '../../tree/split.js';
import { EPSILON } from '../information.js';
import { sendLeaf } from '../leaf.js';
import { majorityWeight } from '../multiway/c45.js';
import type { Node } from '../node.js';
import type { Keys } from '../rows/keys.js';
import { childRows } from '../rows/partition.js';
import type { Rows } from '../rows/rows.js';
import { type Branch, copyEntries, makeLeaf } from './branch.js';
import { errorEstimator } from './error-estimate.js';

/** The smaller tree is preferred unless it is expected to make this many more errors. */
const PRUNING_MARGIN = 0.1 + EPSILON;

interface Pruned {
  readonly weight: number;
  readonly estimatedErrors: number;
}

/** A step yields the children that it needs pruned first, which keeps deep trees off the call stack. */
type PruningTask = Generator<PruningTask, Pruned, Pruned>;

/** Error-based pruning with subtree raising. It sends the tree's rows down again, through `node`. */
export class C45Pruner {
  private readonly node: Node;
  private readonly keys: Keys;
  private readonly estimate: (weight: number, errors: number) => number;

  constructor(node: Node, keys: Keys, confidence: number) {
    this.node = node;
    this.keys = keys;
    this.estimate = errorEstimator(confidence);
  }

  private errorsAsLeaf(): number {
    const { weight, classWeights, classCount } = this.node;
    return this.estimate(weight, weight - majorityWeight(classWeights, classCount));
  }

  private entriesAsLeaf(): number[] {
    let own: number[] = [];
    const leaf: TreeSink['leaf'] = (entries, count) => {
      own = copyEntries(entries, count);
    };
    sendLeaf(this.node, { leaf }, false);
    return own;
  }

  /** The estimate if all of `rows` went down `root`. Counting stops once it has passed `limit`. */
  private errorsIfRaised(root: Branch, rows: Rows, limit: number): number {
    let errors = 0;
    for (const pending = [{ branch: root, rows }]; pending.length > 0 && errors <= limit; ) {
      const { branch, rows: here } = pending.pop() as (typeof pending)[number];
      if (here.start === here.end) continue;
      this.node.open(here);
      if (!branch.split) errors += this.errorsAsLeaf();
      else {
        const parts = this.childRows(branch.split);
        for (let i = 0; i < parts.length; i++) pending.push({ branch: branch.children[i], rows: parts[i] });
      }
    }
    return errors;
  }

  private childRows(split: Split): Rows[] {
    return childRows(this.node, split, this.keys);
  }

  private *pruneBranch(branch: Branch, rows: Rows): PruningTask {
    this.node.open(rows);
    const { weight } = this.node;
    const asLeaf = { weight, estimatedErrors: this.errorsAsLeaf() };
    const entries = weight < EPSILON && branch.grown.id > 0 ? [] : this.entriesAsLeaf();
    if (!branch.split) {
      makeLeaf(branch, entries);
      return asLeaf;
    }
    let asTree = 0;
    let largest = branch.children[0];
    let largestWeight = 0;
    for (const [i, part] of this.childRows(branch.split).entries()) {
      const child = yield this.pruneBranch(branch.children[i], part);
      asTree += child.estimatedErrors;
      if (largestWeight - child.weight >= EPSILON) continue;
      largest = branch.children[i];
      largestWeight = child.weight;
    }
    const ifRaised = this.errorsIfRaised(largest, rows, asTree + 2 * PRUNING_MARGIN);
    if (asLeaf.estimatedErrors - Math.min(asTree, ifRaised) < PRUNING_MARGIN) {
      makeLeaf(branch, entries);
      return asLeaf;
    }
    if (ifRaised - asTree >= PRUNING_MARGIN) return { weight, estimatedErrors: asTree };
    branch.split = largest.split;
    branch.children = largest.children;
    return yield this.pruneBranch(branch, rows);
  }

  prune(root: Branch, rows: Rows): void {
    this.keys.startTree(rows);
    let result: Pruned = { weight: 0, estimatedErrors: 0 };
    for (const steps = [this.pruneBranch(root, rows)]; steps.length > 0; ) {
      const next = steps[steps.length - 1].next(result);
      if (next.done) {
        steps.pop();
        result = next.value;
      } else steps.push(next.value);
    }
  }
}
