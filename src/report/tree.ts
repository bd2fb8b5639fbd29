import {
  answerRange,
  answerSpread,
  chosenTree,
  leafCounts,
  type OutlineNode,
  outlineNode,
  outlineTree,
  placeInRange,
  type TreeOptions,
} from '../describe/outline.js';
import type { Model } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import type { NodeView } from '../tree/view.js';
import type { ReportNode, ReportTree } from './data.js';

const MOST_NODES = { ofOneTree: 2000, ofForest: 300 };
const DEEPEST_NODE = 60;
const MOST_SHARES = 8;

/** The greatest depth, from 1 up, down to which there are at most so many nodes. */
function depthThatFits(nodes: readonly NodeView[], most: number): number {
  const counts = new Int32Array(DEEPEST_NODE + 1);
  for (const { depth } of nodes) if (depth <= DEEPEST_NODE) counts[depth]++;
  let depth = 1;
  for (let total = 1 + counts[1]; depth < DEEPEST_NODE && total + counts[depth + 1] <= most; )
    total += counts[++depth];
  return depth;
}

const rounded = (share: number): number => Math.round(1000 * share) / 1000;

function sharesOf({ classWeights, weight }: NodeView): ReportNode['shares'] {
  return [...classWeights.entries()]
    .filter(([, part]) => part > 0)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_SHARES)
    .sort((a, b) => a[0] - b[0])
    .map(([classIndex, part]) => [classIndex, rounded(part / weight)]);
}

function reportNode(model: Model, node: OutlineNode, parent: number, range: [number, number]): ReportNode {
  const { view, test, answer, evidence, hiddenLeaves } = node;
  return {
    id: view.id,
    parent,
    condition: node.parent ? `${node.parent.feature} ${test}` : '',
    answer,
    evidence,
    shares: sharesOf(view),
    height: model.classes ? null : rounded(placeInRange(view, range)),
    hiddenLeaves,
  };
}

/** The whole of a tree in the order of `reportTree`, with each node put into words only when it is asked for. */
export function lazyTree(model: Model, options: TreeOptions) {
  const views = chosenTree(model, options);
  const range = answerRange(views);
  const spread = answerSpread(views);
  const order: NodeView[] = [];
  const positions = new Int32Array(views.length);
  for (const pending = [0]; pending.length > 0; ) {
    const view = views[pending.pop() as number];
    positions[view.id] = order.push(view) - 1;
    for (const child of view.children.toReversed()) pending.push(child);
  }
  const outlined = new Map<number, OutlineNode>();
  function nodeAt(position: number): ReportNode {
    const { id, parent } = order[position];
    // A node's words depend on its ancestors', and a tree may be too deep to recurse.
    const unworded: NodeView[] = [];
    for (let at = id; at >= 0 && !outlined.has(at); at = views[at].parent) unworded.push(views[at]);
    for (const view of unworded.reverse())
      outlined.set(view.id, outlineNode(model, view, outlined.get(view.parent) ?? null, spread));
    return reportNode(model, outlined.get(id) as OutlineNode, positions[parent] ?? -1, range);
  }
  return { depths: Int32Array.from(order, ({ depth }) => depth), nodeAt };
}

/** One tree of a model as the report's folding tree takes it. By default a large one is cut short. */
export function reportTree(model: Model, options: TreeOptions = {}): ReportTree {
  checkOptionNames(options, ['tree', 'maxDepth']);
  const { tree = 0, maxDepth }: TreeOptions = options;
  return treeOfNodes(model, tree, chosenTree(model, options), maxDepth);
}

/** `isShown` is by node, and no node is shown without its parent. The root is listed in any case. */
export function treeOfNodes(
  model: Model,
  index: number,
  views: readonly NodeView[],
  maxDepth: number | undefined,
  isShown = views.map(() => true),
): ReportTree {
  const most = model.treeCount > 1 ? MOST_NODES.ofForest : MOST_NODES.ofOneTree;
  const isListed = ({ id }: NodeView): boolean => id === 0 || isShown[id];
  const listed = views.filter(isListed);
  const outline = outlineTree(model, views, maxDepth ?? depthThatFits(listed, most)).filter(({ view }) =>
    isListed(view),
  );
  const positions = new Map<OutlineNode | null, number>(outline.map((node, position) => [node, position]));
  const range = answerRange(listed);
  const leaves = leafCounts(views);
  const nodes = outline.map((node): ReportNode => {
    const hiddenLeaves = node.children.reduce(
      (sum, { view }) => sum + (isShown[view.id] ? 0 : leaves[view.id]),
      node.hiddenLeaves,
    );
    const whole = { ...reportNode(model, node, positions.get(node.parent) ?? -1, range), hiddenLeaves };
    return isShown[node.view.id] ? whole : { ...whole, answer: '…', evidence: 'too few rows', shares: [] };
  });
  const classes = model.classes?.map(String) ?? [];
  return { index, classes, leafCount: model.forest.trees[index].leafCount, nodes };
}
