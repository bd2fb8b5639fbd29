import { printable } from '../../core/words.js';
import type { OutlineNode, TreeOptions } from '../../describe/outline.js';
import { classColour, hasOwnColours } from '../../describe/palette.js';
import type { Model } from '../../model/model.js';
import type { NodeView } from '../../tree/view.js';
import { type Display, displayOf, nodeColour } from './display.js';
import { wrap } from './lettering.js';
import {
  type Card,
  drawCard,
  element,
  escaped,
  LABEL,
  type Lettering,
  measureCard,
  textLines,
  widthOf,
} from './svg-card.js';
import { placeBoxes } from './svg-layout.js';

/** By default a tree is folded to the greatest depth that shows no more leaves than this. */
const MOST_ENDS = 24;
const MARGIN = 20;
const BRANCH_HEIGHT = 44;
const THICKEST_BRANCH = 16;
const SWATCH = 10;
const LEGEND_ROW = 20;
const NARROWEST_LEGEND = 320;
const TITLE: Lettering = { size: 16, lineHeight: 24, fill: '#1f2933', isBold: true };

function depthThatFits(views: readonly NodeView[]): number {
  const addedAt: number[] = [];
  for (const { depth, children } of views)
    addedAt[depth] = (addedAt[depth] ?? 0) + Math.max(0, children.length - 1);
  let depth = 1;
  for (let ends = 1 + addedAt[0]; depth < addedAt.length; depth++) {
    ends += addedAt[depth];
    if (ends > MOST_ENDS) break;
  }
  return depth;
}

/** The title and the key to the colours, in rows no wider than `room` where they can be. */
function header(
  model: Model,
  { title }: Display,
  room: number,
): { markup: string; width: number; height: number } {
  const titleLines = wrap(printable(title), 40, 2);
  const parts = [textLines(titleLines, TITLE, MARGIN, MARGIN - 4, 'start')];
  let width = widthOf(titleLines, TITLE);
  let top = MARGIN + titleLines.length * TITLE.lineHeight;
  let left = 0;
  const classes = model.classes && hasOwnColours(model.classes.length) ? model.classes : [];
  for (const [k, label] of classes.entries()) {
    const name = wrap(printable(`${label}`), 24, 1);
    const itemWidth = SWATCH + 5 + widthOf(name, LABEL);
    if (left > 0 && left + itemWidth > room) [left, top] = [0, top + LEGEND_ROW];
    const x = MARGIN + left;
    parts.push(
      element('rect', { x, y: top + 3, width: SWATCH, height: SWATCH, rx: 2, fill: classColour(k) }),
    );
    parts.push(textLines(name, LABEL, x + SWATCH + 5, top, 'start'));
    width = Math.max(width, left + itemWidth);
    left += itemWidth + 14;
  }
  return { markup: parts.join(''), width, height: top + (classes.length > 0 ? LEGEND_ROW + 6 : 0) };
}

function cardsOf({ nodes }: Display): Card[] {
  const cards = new Map<OutlineNode | null, Card>();
  for (const node of nodes) {
    const card = measureCard(node);
    cards.set(node, card).get(node.parent)?.children.push(card);
  }
  return [...cards.values()];
}

/** The top of the cards at each depth, and then the bottom of the last. */
function rowTops(cards: readonly Card[], start: number): number[] {
  const rows: { height: number; above: number }[] = [];
  for (const { node, height, labelHeight } of cards) {
    const row = rows[node.view.depth] ?? { height, above: 0 };
    rows[node.view.depth] = {
      height: Math.max(row.height, height),
      above: Math.max(row.above, BRANCH_HEIGHT + labelHeight),
    };
  }
  const tops = [start];
  for (const [depth, { height }] of rows.entries())
    tops.push(tops[depth] + height + (rows[depth + 1]?.above ?? 0));
  return tops;
}

/** Each branch is as thick as its share of the rows, and they leave the card side by side. */
function drawBranches(card: Card, tops: readonly number[], display: Display): string[] {
  const { depth } = card.node.view;
  const thickness = ({ node }: Card): number => (THICKEST_BRANCH * node.weight) / display.nodes[0].weight;
  const startY = tops[depth] + card.height;
  // All turn at one height, which keeps them clear of each other's labels.
  const tallestLabel = card.children.reduce((most, { labelHeight }) => Math.max(most, labelHeight), 0);
  const turnY = (startY + tops[depth + 1] - tallestLabel) / 2;
  let left = card.x - thickness(card) / 2;
  return card.children.map((child) => {
    const [from, to] = [left + thickness(child) / 2, child.x].map((x) => x.toFixed(1));
    left += thickness(child);
    const endY = tops[depth + 1] - child.labelHeight;
    return element('path', {
      d: `M${from} ${startY}C${from} ${turnY} ${to} ${turnY} ${to} ${endY}`,
      fill: 'none',
      stroke: nodeColour(child.node, display, 0.5),
      'stroke-width': Math.max(1.5, thickness(child)),
    });
  });
}

/** One tree of the model as a picture. It has no script, style sheet or id, so it can be set into any page. */
export function toSvg(model: Model, options: TreeOptions = {}): string {
  const display = displayOf(model, options, depthThatFits);
  const cards = cardsOf(display);
  const treeWidth = placeBoxes(cards);
  const head = header(model, display, Math.max(treeWidth, NARROWEST_LEGEND));
  const tops = rowTops(cards, head.height);
  const width = Math.ceil(Math.max(treeWidth, head.width) + 2 * MARGIN);
  const height = Math.ceil(tops[tops.length - 1] + MARGIN);
  for (const card of cards) card.x += (width - treeWidth) / 2;
  const parts = [
    element('title', {}, escaped(`Decision tree for ${display.title}`)),
    element('rect', { width, height, fill: '#ffffff' }),
    head.markup,
    ...cards.flatMap((card) => drawBranches(card, tops, display)),
    ...cards.map((card) => drawCard(card, tops[card.node.view.depth], display)),
  ];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  const font = { 'font-family': 'Helvetica, Arial, sans-serif' };
  return `${element('svg', { ...frame, role: 'img', ...font }, `\n${parts.join('\n')}\n`)}\n`;
}
