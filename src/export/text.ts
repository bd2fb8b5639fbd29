import { printable, rowsText } from '../core/words.js';
import type { OutlineNode, TreeOptions } from '../describe/outline.js';
import type { Model } from '../model/model.js';
import { displayOf, hiddenText } from './pictures/display.js';

/** Below this depth a line gives its depth as a number, so that the text grows only with the nodes. */
const DEEPEST_INDENT = 40;

function ending(node: OutlineNode): string {
  if (node.children.length > 0) return '';
  return ` → ${node.answer} (${node.evidence})${node.hiddenLeaves > 0 ? ` … ${hiddenText(node)}` : ''}`;
}

/** One tree of the model as indented lines, one for each node. */
export function toText(model: Model, options: TreeOptions = {}): string {
  const { title, nodes } = displayOf(model, options);
  const lines = [title + (ending(nodes[0]) || ` (${rowsText(nodes[0].weight)})`)];
  const indents = [''];
  for (const node of nodes.slice(1)) {
    const { depth } = node.view;
    const isLast = node === node.parent?.children.at(-1);
    const indent = indents[Math.min(depth - 1, DEEPEST_INDENT)];
    const twig = depth > DEEPEST_INDENT ? `[${depth}]` : isLast ? '└─' : '├─';
    if (depth <= DEEPEST_INDENT) indents[depth] = indent + (isLast ? '   ' : '│  ');
    lines.push(`${indent}${twig} ${node.parent?.feature} ${node.test}${ending(node)}`);
  }
  return `${lines.map(printable).join('\n')}\n`;
}
