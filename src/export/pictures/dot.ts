import { printable, rowsText } from '../../core/words.js';
import type { OutlineNode, TreeOptions } from '../../describe/outline.js';
import type { Model } from '../../model/model.js';
import { branchLabel, type Display, displayOf, hiddenText, nodeColour } from './display.js';
import { wrap } from './lettering.js';

const LABEL_WIDTH = 18;
const MOST_LINES = 8;

/** In a quoted label Graphviz gives meaning to backslashes and to entities such as `&lt;`. */
function label(...texts: string[]): string {
  const lines = texts.flatMap((text) => wrap(printable(text), LABEL_WIDTH, MOST_LINES));
  const escaped = lines.map((line) =>
    line.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('</', '&lt;/'),
  );
  return `label="${escaped.join('\\n')}"`;
}

function attributes(node: OutlineNode, display: Display): string {
  if (node.feature !== null) return label(node.feature, rowsText(node.weight));
  const colours = `color="${nodeColour(node, display)}", fillcolor="${nodeColour(node, display, 0.15)}"`;
  if (node.hiddenLeaves === 0) return `${label(node.answer, node.evidence)}, ${colours}`;
  return `${label(node.answer, node.evidence, `… ${hiddenText(node)}`)}, ${colours}, style="rounded,filled,dashed"`;
}

/** One tree of the model in Graphviz's DOT language. */
export function toDot(model: Model, options: TreeOptions = {}): string {
  const display = displayOf(model, options);
  const font = 'fontname="Helvetica,Arial,sans-serif"';
  const statements = display.nodes.flatMap((node) => [
    `n${node.view.id} [${attributes(node, display)}]`,
    ...(node.parent ? [`n${node.parent.view.id} -> n${node.view.id} [${label(branchLabel(node))}]`] : []),
  ]);
  const settings = [
    `graph [${label(display.title)}, labelloc=t, ordering=out, ${font}]`,
    `node [shape=box, style="rounded,filled", color="#9aa5b1", fillcolor=white, fontsize=12, ${font}]`,
    `edge [color="#9aa5b1", arrowsize=0.6, fontsize=11, ${font}]`,
  ];
  return `digraph tree {\n${[...settings, ...statements].map((statement) => `  ${statement};\n`).join('')}}\n`;
}
