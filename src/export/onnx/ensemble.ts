/** Trees as one TreeEnsemble operator, whose output has a column for each tree. */
import { grouped } from '../../core/words.js';
import { tooLarge } from '../options.js';
import { type Among, type End, end, type Fork, fork, ifPresent, type Step, UNSEEN_CODE } from '../steps.js';
import { type Attribute, doubles, type Graph, UINT8 } from './graph.js';

const BRANCH_LEQ = 0;
const BRANCH_MEMBER = 6;
/** ONNX Runtime loads a tree by recursion, and a deeper one can overflow its stack. */
const DEEPEST = 1000;
/** Sets are tested on columns that have this for a gap, as ONNX Runtime sends NaN the wrong way at a large set. */
const GAP_CODE = UNSEEN_CODE - 1;

/** Finds a value's bin among `cuts[from]` to `cuts[to - 1]`, by halving. */
function binSearch(feature: number, cuts: readonly number[], from: number, to: number): Step {
  if (from === to) return end([from]);
  const middle = (from + to) >> 1;
  const test = { feature, threshold: cuts[middle] };
  return fork(test, binSearch(feature, cuts, from, middle), binSearch(feature, cuts, middle + 1, to));
}

export class Ensemble {
  private readonly featureCount: number;
  private readonly roots: number[] = [];
  private readonly columns: number[] = [];
  private readonly modes: number[] = [];
  private readonly thresholds: number[] = [];
  private readonly members: number[] = [];
  private readonly gapsPass: number[] = [];
  /** For the passing side and the failing side: whether it is a leaf, and its place. */
  private readonly sides = [0, 1].map(() => ({ isLeaf: [] as number[], places: [] as number[] }));
  private readonly leafTrees: number[] = [];
  private readonly leafValues: number[] = [];
  /** Bins are worked out first, by trees of their own. */
  private readonly binColumns = new Map<string, number>();
  private bins?: Ensemble;

  constructor(featureCount: number) {
    this.featureCount = featureCount;
  }

  private columnOf({ feature, cuts }: Among): number {
    if (!cuts) return this.featureCount + feature;
    const key = `${feature}:${cuts}`;
    if (!this.binColumns.has(key)) {
      this.binColumns.set(key, 2 * this.featureCount + this.binColumns.size);
      this.bins ??= new Ensemble(this.featureCount);
      this.bins.add(ifPresent(feature, binSearch(feature, cuts, 0, cuts.length), end([GAP_CODE])));
    }
    return this.binColumns.get(key) as number;
  }

  private addTest({ test, gapsPass }: Fork): void {
    const isSet = 'codes' in test;
    this.columns.push(isSet ? this.columnOf(test) : test.feature);
    this.modes.push(isSet ? BRANCH_MEMBER : BRANCH_LEQ);
    this.thresholds.push(isSet ? 0 : test.threshold);
    this.gapsPass.push(Number(gapsPass && !isSet));
    if (!isSet) return;
    for (const code of test.codes) this.members.push(code);
    if (gapsPass) this.members.push(GAP_CODE);
    this.members.push(Number.NaN);
  }

  add(root: Step, leafValue: (end: End) => number = ({ answer }) => answer[0]): void {
    const first = this.modes.length;
    const tree = this.roots.push(first) - 1;
    // The operator has no tree without a test.
    const lone: Fork = {
      kind: 'fork',
      test: { feature: 0, threshold: 0 },
      gapsPass: false,
      pass: root,
      fail: root,
    };
    const queue = [{ step: root.kind === 'fork' ? root : lone, depth: 1 }];
    for (const { step, depth } of queue) {
      if (depth > DEEPEST)
        throw tooLarge('ONNX', `the depth of ${grouped(DEEPEST)} that ONNX Runtime loads safely`);
      this.addTest(step);
      for (const [side, next] of [step.pass, step.fail].entries()) {
        const { isLeaf, places } = this.sides[side];
        isLeaf.push(Number(next.kind !== 'fork'));
        if (next.kind === 'fork') places.push(first + queue.push({ step: next, depth: depth + 1 }) - 1);
        else {
          places.push(this.leafTrees.push(tree) - 1);
          this.leafValues.push(leafValue(next as End));
        }
      }
    }
  }

  /** The features and, where sets need them, the features again with GAP_CODE, and the bins. */
  private input(graph: Graph, features: string): string {
    if (this.members.length === 0) return features;
    const coded = graph.apply('Where', [graph.apply('IsNaN', [features]), doubles([GAP_CODE]), features]);
    const bins = this.bins ? [this.bins.apply(graph, features)] : [];
    return graph.apply('Concat', [features, coded, ...bins], { axis: 1 });
  }

  /** Adds the operator to a graph, and returns its output: rows × trees. */
  apply(graph: Graph, features: string): string {
    const [pass, fail] = this.sides;
    const attributes: Record<string, Attribute> = {
      n_targets: this.roots.length,
      tree_roots: this.roots,
      nodes_featureids: this.columns,
      nodes_modes: { type: UINT8, shape: [this.modes.length], data: Uint8Array.from(this.modes) },
      nodes_splits: doubles(this.thresholds),
      nodes_missing_value_tracks_true: this.gapsPass,
      nodes_trueleafs: pass.isLeaf,
      nodes_truenodeids: pass.places,
      nodes_falseleafs: fail.isLeaf,
      nodes_falsenodeids: fail.places,
      leaf_targetids: this.leafTrees,
      leaf_weights: doubles(this.leafValues),
    };
    if (this.members.length > 0) attributes.membership_values = doubles(this.members);
    return graph.apply('TreeEnsemble', [this.input(graph, features)], attributes);
  }
}
