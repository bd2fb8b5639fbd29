import { printable } from '../../core/words.js';
import { conditionText } from '../../describe/conditions/condition-text.js';
import { choiceRules, gainRows, stepFacts, validationFacts } from '../../describe/gains/gain-text.js';
import { retrace, type StepGain, type TreeStep } from '../../describe/gains/tree-steps.js';
import { chosenTree, type OutlineNode, outlineTree, type TreeOptions } from '../../describe/outline.js';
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
  const ids = nodes.map(({ view }) => view.id);
  const steps = new Map(retrace(model, table, tree ?? 0, ids).map((step) => [step.node, step]));
  const stepOf = ({ view }: OutlineNode) => steps.get(view.id) as TreeStep;
  if (json) return printJson(nodes.map(stepOf));
  const shown = nodes.filter(
    (node) => !node.parent || node.children.length > 0 || (!node.view.split && stepOf(node).validation),
  );
  await print(choiceRules(model.options), ...shown.map((node) => stepLines(model, node, stepOf(node))));
}

function stepLines(model: Model, node: OutlineNode, step: TreeStep): string[] {
  const { gains, chosen, validation, averageGain = 0 } = step;
  const verdict = validationFacts(step, model.options);
  const path = node.conditions.map((condition) => conditionText(condition, treeFeatures(model)));
  const remarkOn = ({ feature, gain }: StepGain) => {
    if (feature === chosen) return '← chosen';
    if (feature === validation?.feature) return '← tried';
    return gain < averageGain - AVERAGE_GAIN_MARGIN ? 'below average' : '';
  };
  const wordy = gains[0]?.test === undefined ? 'l' : 'll';
  const remarks = ['', ...gains.map(remarkOn)];
  const table = gainRows(gains, treeFeatures(model), model.options).map((row, at) => [...row, remarks[at]]);
  const outcome = ({ children, hiddenLeaves, answer, evidence }: OutlineNode) =>
    children.length > 0 || hiddenLeaves > 0 ? 'split again' : `${answer} (${evidence})`;
  const branches = node.children.map((child) => `  ${chosen} ${child.test} → ${outcome(child)}`);
  return [
    bold(printable(path.join(' and ') || 'Root')),
    printable(`  ${stepFacts(step, model.classes ?? [], model.options)}`),
    ...(gains.length > 0 ? columns(table, `${wordy.padEnd(table[0].length - 1, 'r')}l`) : []),
    ...(verdict ? [`  ${verdict}`] : []),
    ...(branches.length > 0 ? branches : [`  → ${outcome(node)}`]).map(printable),
  ];
}
