import { percentText, printable, rowsText } from '../core/words.js';
import { conditionText } from '../describe/conditions/condition-text.js';
import type { OutlineNode, TreeOptions } from '../describe/outline.js';
import { treeFeatures } from '../features/sources.js';
import type { Model } from '../model/model.js';
import { displayOf, hiddenText } from './pictures/display.js';

function rule(model: Model, node: OutlineNode, totalWeight: number): string {
  const conditions = node.conditions.map((condition) => {
    const text = conditionText(condition, treeFeatures(model), { exact: true });
    return node.conditions.length > 1 && text.includes(' or ') ? `(${text})` : text;
  });
  const notes = [`support ${rowsText(node.weight)}, ${percentText(node.weight / totalWeight)}`];
  if (node.confidence !== null) notes.push(`confidence ${percentText(node.confidence)}`);
  if (node.hiddenLeaves > 0) notes.push(`stands for ${hiddenText(node)}`);
  const premise = conditions.length > 0 ? `IF ${conditions.join(' AND ')} THEN` : 'ALWAYS';
  return `${premise} ${model.target} = ${node.answer}  [${notes.join('; ')}]`;
}

/** One line for each leaf of one tree, with the conditions on its path merged to one a feature. */
export function toRules(model: Model, options: TreeOptions = {}): string {
  const { title, nodes } = displayOf(model, options);
  const rules = nodes
    .filter(({ children }) => children.length === 0)
    .map((node) => rule(model, node, nodes[0].weight));
  const heading = model.treeCount > 1 ? [`# ${title}`] : [];
  return `${[...heading, ...rules].map(printable).join('\n')}\n`;
}
