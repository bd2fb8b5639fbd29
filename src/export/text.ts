import { checkOptionNames } from '../core/known-options.js';
import { printable } from '../core/printable.js';
import { counted } from '../core/words.js';
import { rowsText } from '../explain/conditions.js';
import { chosenTree, type OutlineNode, outlineTree, type TreeOptions } from '../explain/outline.js';
import type { Model } from '../model/model.js';

/** Below this depth a line gives its depth as a number, so that the text grows only with the nodes. */
const DEEPEST_INDENT = 40;

function ending({ children, answer, evidence, hiddenLeaves }: OutlineNode): string {
  if (children.length > 0) return '';
  const folded = hiddenLeaves > 0 ? ` … ${counted(hiddenLeaves, 'leaf', 'leaves')}` : '';
  return ` → ${answer} (${evidence})${folded}`;
}

/** One tree of the model as indented lines, one for each node. */
export function toText(model: Model, options: TreeOptions = {}): string {
  const { tree = 0, maxDepth } = { ...options };
  checkOptionNames(options, ['tree', 'maxDepth']);
  const [root, ...nodes] = outlineTree(model, chosenTree(model, options), maxDepth);
  const which = model.treeCount > 1 ? `, tree ${tree} of ${model.treeCount}` : '';
  const lines = [`${model.target}${which}${ending(root) || ` (${rowsText(root.weight)})`}`];
  const indents = [''];
  for (const node of nodes) {
    const { depth } = node.view;
    const isLast = node === node.parent?.children.at(-1);
    const indent = indents[Math.min(depth - 1, DEEPEST_INDENT)];
    const twig = depth > DEEPEST_INDENT ? `[${depth}]` : isLast ? '└─' : '├─';
    if (depth <= DEEPEST_INDENT) indents[depth] = indent + (isLast ? '   ' : '│  ');
    lines.push(`${indent}${twig} ${node.parent?.feature} ${node.test}${ending(node)}`);
  }
  return `${lines.map(printable).join('\n')}\n`;
}
