import { printable } from '../../core/printable.js';
import { conditionText } from '../../describe/condition-text.js';
import { choiceRules, gainRows, stepFacts } from '../../describe/gain-text.js';
import { chosenTree, type OutlineNode, outlineTree, type TreeOptions } from '../../describe/outline.js';
import { type StepGain, type TreeStep, treeSteps } from '../../describe/tree-steps.js';
import { treeFeatures } from '../../features/sources.js';
import { AVERAGE_GAIN_MARGIN } from '../../grow/multiway/c45.js';
import type { Model } from '../../model/model.js';
import type { Table } from '../../table/table.js';
import { columns } from './layout.js';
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
  await print(choiceRules(model.options), ...shown.map((node) => stepLines(model, node, stepOf(node))));
}

function stepLines(model: Model, node: OutlineNode, step: TreeStep): string[] {
  const { gains, chosen, averageGain = 0 } = step;
  const path = node.conditions.map((condition) => conditionText(condition, treeFeatures(model)));
  const remarkOn = ({ feature, gain }: StepGain) =>
    feature === chosen ? '← chosen' : gain < averageGain - AVERAGE_GAIN_MARGIN ? 'below average' : '';
  const remarks = ['', ...gains.map(remarkOn)];
  const table = gainRows(gains, treeFeatures(model)).map((row, at) => [...row, remarks[at]]);
  const outcome = ({ children, hiddenLeaves, answer, evidence }: OutlineNode) =>
    children.length > 0 || hiddenLeaves > 0 ? 'split again' : `${answer} (${evidence})`;
  const branches = node.children.map((child) => `  ${chosen} ${child.test} → ${outcome(child)}`);
  return [
    bold(printable(path.join(' and ') || 'Root')),
    printable(`  ${stepFacts(step, model.classes ?? [])}`),
    ...(gains.length > 0 ? columns(table, `l${'r'.repeat(table[0].length - 2)}l`) : []),
    ...(branches.length > 0 ? branches : [`  → ${outcome(node)}`]).map(printable),
  ];
}
