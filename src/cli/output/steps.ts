import { printable } from '../../core/printable.js';
import { bits, rowsText } from '../../core/words.js';
import { conditionText, labelText } from '../../describe/condition-text.js';
import { chosenTree, type OutlineNode, outlineTree, type TreeOptions } from '../../describe/outline.js';
import { type StepGain, type TreeStep, treeSteps } from '../../describe/tree-steps.js';
import { AVERAGE_GAIN_MARGIN } from '../../grow/multiway/c45.js';
import type { Model } from '../../model/model.js';
import { isForest, treeKindOf } from '../../options/applicability.js';
import type { Table } from '../../table/table.js';
import { gainLines } from './gains.js';
import { shortened, weight } from './layout.js';
import { bold, print, printJson } from './terminal.js';

export async function printSteps(
  model: Model,
  table: Table,
  { tree, maxDepth, json }: TreeOptions & { json?: boolean },
): Promise<void> {
  const nodes = outlineTree(model, chosenTree(model, { tree, maxDepth }), maxDepth);
  const steps = new Map(treeSteps(model, table, { tree }).map((step) => [step.node, step]));
  const stepOf = ({ view }: OutlineNode) => steps.get(view.id) as TreeStep;
  if (json) return printJson(nodes.map(stepOf));
  const shown = nodes.filter(({ parent, children }) => !parent || children.length > 0);
  await print(ruleLines(model), ...shown.map((node) => stepLines(model, node, stepOf(node))));
}

/** How to get from a table to its choice. */
function ruleLines({ options }: Model): string[] {
  const { criterion, featuresPerSplit, prune } = options;
  const lines = [];
  if (treeKindOf(options) === 'id3') {
    lines.push(`ID3 splits on the feature with the highest ${criterion === 'gain' ? 'gain' : 'gain ratio'}.`);
  } else {
    lines.push('C4.5 takes the highest gain ratio among features with at least the average gain.');
    lines.push("A number's gain is after a penalty of log2(possible thresholds) / rows.");
  }
  if (prune) lines.push('The tree is pruned, so a split may have been raised from where it was chosen.');
  if (isForest(options) && featuresPerSplit !== 'all') {
    lines.push('In this forest, each node chose among a random few of the features listed.');
  }
  return lines;
}

function stepLines(model: Model, node: OutlineNode, step: TreeStep): string[] {
  const { gains, chosen, averageGain = 0 } = step;
  const path = node.conditions.map((condition) => conditionText(condition, model.features));
  const counts = step.classWeights.flatMap((count, k) =>
    count > 0 ? [`${labelText(model.classes?.[k] ?? k)} ${weight(count)}`] : [],
  );
  const facts = [
    `${rowsText(step.weight)} (${shortened(counts, 10).join(', ')})`,
    `entropy ${bits(step.entropy)}`,
  ];
  if (step.averageGain !== undefined) facts.push(`average gain ${bits(averageGain)}`);
  const remarkOn = ({ feature, gain }: StepGain) =>
    feature === chosen ? '← chosen' : gain < averageGain - AVERAGE_GAIN_MARGIN ? 'below average' : '';
  const outcome = ({ children, hiddenLeaves, answer, evidence }: OutlineNode) =>
    children.length > 0 || hiddenLeaves > 0 ? 'split again' : `${answer} (${evidence})`;
  const branches = node.children.map((child) => `  ${chosen} ${child.test} → ${outcome(child)}`);
  return [
    bold(printable(path.join(' and ') || 'Root')),
    printable(`  ${facts.join(', ')}`),
    ...(gains.length > 0 ? gainLines(gains, model.features, remarkOn) : []),
    ...(branches.length > 0 ? branches : [`  → ${outcome(node)}`]).map(printable),
  ];
}
