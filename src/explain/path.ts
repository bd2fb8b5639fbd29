import { percentText } from '../core/words.js';
import { conditionText, labelText, testText } from '../describe/conditions/condition-text.js';
import { branchCondition } from '../describe/conditions/conditions.js';
import { summarizeNode } from '../describe/node-summary.js';
import { answerSpread, chosenTree } from '../describe/outline.js';
import { spreadParts } from '../features/parts.js';
import { type TreeFeature, treeFeatures } from '../features/sources.js';
import type { Model } from '../model/model.js';
import { EVERY_BRANCH, NO_BRANCH } from '../predict/route.js';
import { type Visitor, walkerOf } from '../predict/walk.js';
import { UNSEEN } from '../table/column.js';
import type { NodeView } from '../tree/view.js';
import { factText, valueOfCell } from './facts.js';

/** One thing that happens to a row in a tree. */
export interface PathStep {
  /** The node that the row is at after this step. */
  readonly node: number;
  /** The part of the row that gets there: less than 1 only where C4.5 has spread it over branches. */
  readonly share: number;
  /** How many times the row has been spread on the way. */
  readonly level: number;
  readonly text: string;
}

const DEEPEST_INDENT = 20;

/** "age is 31 (<= 40.5)". The test is left out where it only repeats the value. */
function reasonText(
  features: readonly TreeFeature[],
  { split, children }: NodeView,
  child: number,
  cells: Float64Array,
): string {
  if (!split) return '';
  const feature = features[split.feature];
  const cell = cells[split.feature];
  const value = valueOfCell(feature, cell);
  const test = testText(branchCondition(split, child - children[0]), features, { near: [cell] });
  const fact = factText(feature, cell);
  if (value === null) {
    const isOwnBranch = test === 'is missing' && cell !== UNSEEN;
    return isOwnBranch
      ? fact
      : `${fact}, which goes with ${test.replace(/^= |^is (?!missing|present)| or missing$/g, '')}`;
  }
  const plain = test.replace(/ or missing$/, '');
  if (plain === `= ${labelText(value)}` || `${feature.name} ${plain}` === fact) return fact;
  return `${fact} (${plain.replace(/^is /, '')})`;
}

/** The steps of one row through one tree, depth first. */
export function pathThrough(model: Model, tree: number, row: Float64Array): PathStep[] {
  const nodes = chosenTree(model, { tree });
  const features = treeFeatures(model);
  const cells = Float64Array.from(features, (_, at) => row[at]);
  spreadParts(model.forest, cells);
  const spread = answerSpread(nodes);
  const steps: PathStep[] = [];
  const levelsBelow = new Map<number, { level: number; spreads: boolean }>();
  const visit: Visitor = (node, share, branch) => {
    const view = nodes[node];
    const parent = nodes[view.parent];
    const above = levelsBelow.get(view.parent) ?? { level: 0, spreads: false };
    const level = above.level + Number(above.spreads);
    if (above.spreads && parent.split) {
      const condition = branchCondition(parent.split, node - parent.children[0]);
      const text = `${percentText(share)} as if ${conditionText(condition, features)}:`;
      steps.push({ node, share, level: above.level, text });
    } else if (parent) steps.push({ node, share, level, text: reasonText(features, parent, node, cells) });
    levelsBelow.set(node, { level, spreads: branch === EVERY_BRANCH });

    const fact = view.split && factText(features[view.split.feature], cells[view.split.feature]);
    if (branch === EVERY_BRANCH)
      steps.push({ node, share, level, text: `${fact}, so the row is shared out` });
    if (branch !== NO_BRANCH) return;
    const { answer, evidence } = summarizeNode(model, view, spread);
    if (fact) steps.push({ node, share, level, text: `${fact}, and no training row here was like that` });
    steps.push({ node, share, level, text: `→ ${answer} (${evidence})` });
  };
  walkerOf(model.forest.trees[tree]).follow((feature) => cells[feature], visit);
  return steps;
}

export function pathLines(path: readonly PathStep[]): string[] {
  return path.map(({ level, text }) => '  '.repeat(1 + Math.min(level, DEEPEST_INDENT)) + text);
}
