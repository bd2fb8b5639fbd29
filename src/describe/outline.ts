/** One tree of a model in words, folded below a depth: what every display draws. */
import { CopseError } from '../core/errors.js';
import { phrase, setting } from '../core/message.js';
import { treeFeatures, valueNamesOf } from '../features/sources.js';
import { checkModel } from '../model/check-model.js';
import type { Model } from '../model/model.js';
import { checkCount } from '../options/option.js';
import { answerOfMean } from '../tasks/task.js';
import { type NodeView, viewTree } from '../tree/view.js';
import { testText } from './conditions/condition-text.js';
import { branchCondition, type Condition, withCondition } from './conditions/conditions.js';
import { type NodeSummary, summarizeNode } from './node-summary.js';

export interface TreeOptions {
  /** Which tree of a forest, counted from 0. */
  tree?: number;
  /** Nodes at this depth are shown as leaves, with a count of what they hide. The root has depth 0. */
  maxDepth?: number;
}

export interface OutlineNode extends NodeSummary {
  readonly view: NodeView;
  readonly parent: OutlineNode | null;
  /** Empty in a leaf and in a folded node. */
  readonly children: OutlineNode[];
  /** The name of the feature that the children test; null where there are none. */
  readonly feature: string | null;
  /** What the parent's feature has to be to get here, such as "<= 2.45"; empty at the root. */
  readonly test: string;
  /** All that a row meets on its way here, with one condition for each feature. */
  readonly conditions: readonly Condition[];
  /** The leaves that a folded node hides; otherwise 0. */
  readonly hiddenLeaves: number;
}

/** Checks the model and the options. A node that answers one number has it as the model would give it, such as a score. */
export function chosenTree(model: Model, { tree = 0, maxDepth = 0 }: TreeOptions): NodeView[] {
  checkModel(model);
  checkCount('tree', tree, 0, model.treeCount - 1);
  if (!(typeof maxDepth === 'number' && maxDepth >= 0 && Math.floor(maxDepth) === maxDepth)) {
    throw new CopseError('BAD_OPTION', phrase`${setting('maxDepth')} is a whole number from 0 up.`);
  }
  const { forest } = model;
  const nodes = viewTree(forest.trees[tree], forest);
  if (!model.classes) for (const { answer } of nodes) answer[0] = answerOfMean(forest, answer[0]);
  return nodes;
}

export function leafCounts(nodes: readonly NodeView[]): Int32Array {
  const counts = new Int32Array(nodes.length);
  for (const { id, parent, split } of nodes.toReversed()) {
    if (!split) counts[id] = 1;
    if (parent >= 0) counts[parent] += counts[id];
  }
  return counts;
}

/** The lowest and the highest of a regression tree's answers. */
export function answerRange(nodes: readonly NodeView[]): [number, number] {
  const answers = nodes.map(({ answer }) => answer[0]);
  return [answers.reduce((a, b) => Math.min(a, b)), answers.reduce((a, b) => Math.max(a, b))];
}

/** How far apart a tree's predicted numbers lie, which decides how many digits they need. */
export function answerSpread(nodes: readonly NodeView[]): number {
  const [lowest, highest] = answerRange(nodes);
  return highest - lowest;
}

/** Where a regression node's answer lies in the tree's range, from 0 to 1. */
export function placeInRange(view: NodeView, [lowest, highest]: readonly [number, number]): number {
  return (view.answer[0] - lowest) / (highest - lowest) || 0;
}

/** The test of one branch, leaving out the categories that cannot get that far. */
function branchTest(model: Model, branch: Condition, earlier: readonly Condition[]): string {
  const same = earlier.filter(({ feature }) => feature === branch.feature);
  const [merged] = withCondition(same, branch);
  const features = treeFeatures(model);
  if (branch.kind === 'category' || valueNamesOf(features[branch.feature])) return testText(merged, features);
  const ends = same.flatMap((known) =>
    known.kind === 'number' ? known.intervals.flatMap(Object.values) : [],
  );
  return testText({ ...branch, gaps: merged.gaps }, features, { near: ends });
}

/** One node in words, given its parent's. `spread` is the range of a regression tree's answers. */
export function outlineNode(
  model: Model,
  view: NodeView,
  parent: OutlineNode | null,
  spread: number,
): OutlineNode {
  const branch = parent?.view.split && branchCondition(parent.view.split, view.id - parent.view.children[0]);
  return {
    ...summarizeNode(model, view, spread),
    view,
    parent,
    children: [],
    feature: view.split && treeFeatures(model)[view.split.feature].name,
    test: branch ? branchTest(model, branch, parent.conditions) : '',
    conditions: branch ? withCondition(parent.conditions, branch) : [],
    hiddenLeaves: 0,
  };
}

/** The nodes down to `maxDepth`, each before its children and the first child first. */
export function outlineTree(
  model: Model,
  nodes: readonly NodeView[],
  maxDepth = Number.POSITIVE_INFINITY,
): OutlineNode[] {
  const leaves = leafCounts(nodes);
  const spread = answerSpread(nodes);
  const outline: OutlineNode[] = [];
  const pending: [NodeView, OutlineNode | null][] = [[nodes[0], null]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [view, parent] = next;
    const isFolded = view.split && view.depth >= maxDepth;
    const whole = outlineNode(model, view, parent, spread);
    const node = isFolded ? { ...whole, feature: null, hiddenLeaves: leaves[view.id] } : whole;
    parent?.children.push(node);
    outline.push(node);
    if (!isFolded) for (const child of view.children.toReversed()) pending.push([nodes[child], node]);
  }
  return outline;
}
