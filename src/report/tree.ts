import { answerRange, chosenTree, outlineTree, placeInRange, type TreeOptions } from '../describe/outline.js';
import type { Model } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import type { NodeView } from '../tree/view.js';
import type { ReportNode, ReportTree } from './data.js';
import { DEEPEST_NODE } from './data.js';

const MOST_NODES = { ofOneTree: 2000, ofForest: 300 };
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

/** One tree of a model as the report's folding tree takes it. By default a large one is cut short. */
export function reportTree(model: Model, options: TreeOptions = {}): ReportTree {
  checkOptionNames(options, ['tree', 'maxDepth']);
  const { tree = 0, maxDepth }: TreeOptions = options;
  const views = chosenTree(model, options);
  const most = model.treeCount > 1 ? MOST_NODES.ofForest : MOST_NODES.ofOneTree;
  const outline = outlineTree(model, views, maxDepth ?? depthThatFits(views, most));
  const positions = new Map(outline.map((node, position) => [node, position]));
  const range = answerRange(views);
  const nodes = outline.map(({ view, parent, test, answer, evidence, hiddenLeaves }) => ({
    id: view.id,
    parent: parent ? (positions.get(parent) as number) : -1,
    condition: parent ? `${parent.feature} ${test}` : '',
    answer,
    evidence,
    shares: sharesOf(view),
    height: model.classes ? null : rounded(placeInRange(view, range)),
    hiddenLeaves,
  }));
  const classes = model.classes?.map(String) ?? [];
  return { index: tree, classes, leafCount: model.forest.trees[tree].leafCount, nodes };
}
