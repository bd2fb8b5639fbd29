/** One node of the picture: a card with a heading, notes and a bar, under the label of its branch. */
import { printable, rowsText } from '../../core/words.js';
import type { OutlineNode } from '../../describe/outline.js';
import { placeInRange } from '../../describe/outline.js';
import { classColour } from '../../describe/palette.js';
import { branchLabel, type Display, hiddenText, nodeColour } from './display.js';
import { textWidth, wrap } from './lettering.js';
import type { Box } from './svg-layout.js';

export interface Lettering {
  readonly size: number;
  readonly lineHeight: number;
  readonly fill: string;
  readonly isBold?: boolean;
}

const HEADING: Lettering = { size: 13, lineHeight: 17, fill: '#1f2933', isBold: true };
const NOTE: Lettering = { size: 11, lineHeight: 15, fill: '#52606d' };
export const LABEL: Lettering = { size: 12, lineHeight: 15, fill: '#1f2933' };

const BOLD_WIDENING = 1.08;
/** In ems. */
const LINE_WIDTH = 12;
const MOST_LINES = 4;
const PADDING = 9;
const NARROWEST = 64;
const BAR_HEIGHT = 5;
const LABEL_MARGIN = 5;

export interface Card extends Box {
  readonly node: OutlineNode;
  readonly children: Card[];
  readonly label: readonly string[];
  readonly heading: readonly string[];
  readonly notes: readonly string[];
  readonly cardWidth: number;
  readonly height: number;
  /** The room that the label takes above the card. */
  readonly labelHeight: number;
}

export const escaped = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** An element; numbers are rounded, and `content` is markup. */
export function element(
  name: string,
  attributes: Record<string, string | number | undefined>,
  content?: string,
): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined
      ? ''
      : ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : escaped(value)}"`,
  );
  return `<${name}${written.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

export function widthOf(lines: readonly string[], { size, isBold }: Lettering): number {
  return Math.max(0, ...lines.map(textWidth)) * size * (isBold ? BOLD_WIDENING : 1);
}

/** `top` is the top of the first line. */
export function textLines(
  lines: readonly string[],
  lettering: Lettering,
  x: number,
  top: number,
  anchor = 'middle',
): string {
  const { size, lineHeight, fill, isBold } = lettering;
  const style = {
    'font-size': size,
    'font-weight': isBold ? 'bold' : undefined,
    'text-anchor': anchor,
    fill,
  };
  return lines
    .map((line, at) => element('text', { x, y: top + at * lineHeight + size, ...style }, escaped(line)))
    .join('');
}

export function measureCard(node: OutlineNode): Card {
  const label = node.parent ? wrap(branchLabel(node), LINE_WIDTH, MOST_LINES) : [];
  const heading = wrap(printable(node.feature ?? node.answer), LINE_WIDTH, MOST_LINES);
  const notes = [node.feature === null ? node.evidence : rowsText(node.weight)];
  if (node.hiddenLeaves > 0) notes.push(`… ${hiddenText(node)}`);
  const cardWidth = Math.max(NARROWEST, widthOf(heading, HEADING), widthOf(notes, NOTE)) + 2 * PADDING;
  return {
    node,
    children: [],
    label,
    heading,
    notes,
    cardWidth,
    x: 0,
    width: Math.max(cardWidth, widthOf(label, LABEL)),
    height: heading.length * HEADING.lineHeight + notes.length * NOTE.lineHeight + BAR_HEIGHT + 2 * PADDING,
    labelHeight: label.length * LABEL.lineHeight + LABEL_MARGIN,
  };
}

/** The shares of the classes, or how high the answer is among the tree's. */
function bar({ node, x, cardWidth }: Card, y: number, display: Display): string {
  const width = cardWidth - 2 * PADDING;
  const parts =
    node.classIndex < 0
      ? [{ share: placeInRange(node.view, display.range), fill: nodeColour(node, display) }]
      : Array.from(node.view.classWeights, (weight, k) => ({
          share: weight / node.weight,
          fill: classColour(k),
        }));
  let left = x - width / 2;
  const shapes = [element('rect', { x: left, y, width, height: BAR_HEIGHT, fill: '#d9dee4' })];
  for (const { share, fill } of parts.filter((part) => part.share > 0)) {
    shapes.push(element('rect', { x: left, y, width: share * width, height: BAR_HEIGHT, fill }));
    left += share * width;
  }
  return shapes.join('');
}

export function drawCard(card: Card, top: number, display: Display): string {
  const { node, x, cardWidth, height } = card;
  const isEnd = node.feature === null;
  const stroke = isEnd ? nodeColour(node, display) : '#9aa5b1';
  const fill = isEnd ? nodeColour(node, display, 0.12) : '#ffffff';
  const sheet = (offset: number): string =>
    element('rect', {
      x: x - cardWidth / 2 + offset,
      y: top + offset,
      width: cardWidth,
      height,
      rx: 7,
      fill,
      stroke,
    });
  const headingTop = top + PADDING - 2;
  const branch = node.parent ? `${node.parent.feature} ${node.test}` : display.title;
  const parts = [
    element('title', {}, escaped(`${branch} → ${node.answer} (${node.evidence})`)),
    textLines(card.label, LABEL, x, top - card.labelHeight + 1),
    ...(node.hiddenLeaves > 0 ? [6, 3, 0] : [0]).map(sheet),
    textLines(card.heading, HEADING, x, headingTop),
    textLines(card.notes, NOTE, x, headingTop + card.heading.length * HEADING.lineHeight),
    bar(card, top + height - PADDING - BAR_HEIGHT + 1, display),
  ];
  return element('g', {}, parts.join(''));
}
