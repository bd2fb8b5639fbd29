/** What the displays share: their options, their title, and the words and colours of a drawn node. */

import { printable } from '../../core/printable.js';
import { counted } from '../../core/words.js';
import {
  answerRange,
  chosenTree,
  type OutlineNode,
  outlineTree,
  placeInRange,
  type TreeOptions,
} from '../../describe/outline.js';
import type { Model } from '../../model/model.js';
import { checkOptionNames } from '../../options/option.js';
import type { NodeView } from '../../tree/view.js';

export interface Display {
  /** The target, and for a forest which tree this is. */
  readonly title: string;
  /** The root first, and each node before its children. */
  readonly nodes: OutlineNode[];
  /** The lowest and the highest answer of a regression tree. */
  readonly range: readonly [number, number];
}

export const DISPLAY_OPTION_NAMES = ['tree', 'maxDepth'];

export function displayOf(
  model: Model,
  options: TreeOptions,
  defaultDepth?: (views: readonly NodeView[]) => number,
): Display {
  const { tree = 0, maxDepth } = { ...options };
  checkOptionNames(options, DISPLAY_OPTION_NAMES);
  const views = chosenTree(model, options);
  return {
    title: model.treeCount > 1 ? `${model.target}, tree ${tree} of ${model.treeCount}` : model.target,
    nodes: outlineTree(model, views, maxDepth ?? defaultDepth?.(views)),
    range: answerRange(views),
  };
}

export const hiddenText = ({ hiddenLeaves }: OutlineNode): string => counted(hiddenLeaves, 'leaf', 'leaves');

const SIGNS: Readonly<Record<string, string>> = { '= ': '', '<=': '≤', '>=': '≥', '!=': '≠' };

/** A drawn branch has its feature just above it, so "= Senior" is only "Senior". */
export function branchLabel({ test }: OutlineNode): string {
  return printable(test.replace(/^(= |[<>!]=)/, (sign) => SIGNS[sign]));
}

/** The first ones stay apart for colour-blind readers. */
const CLASS_COLOURS = [
  0x2f74c0, 0xe8892b, 0x2a9d8f, 0xc8508f, 0x8a6bd1, 0xc9b021, 0x8c5a3c, 0x55b7e0, 0xd1453b, 0x6b7785,
];
const LOW_COLOUR = 0x4fc9a8;
const HIGH_COLOUR = 0x2b2fa8;
const WHITE = 0xffffff;

function blend(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

const hex = (colour: number, strength: number): string =>
  `#${blend(WHITE, colour, strength).toString(16).padStart(6, '0')}`;

/** Classes after the tenth repeat the colours. A `strength` below 1 gives a tint. */
export function classColour(classIndex: number, strength = 1): string {
  return hex(CLASS_COLOURS[classIndex % CLASS_COLOURS.length], strength);
}

export const hasOwnColours = (classCount: number): boolean => classCount <= CLASS_COLOURS.length;

/** The colour of the predicted class, or for a number one from green for the lowest to blue for the highest. */
export function nodeColour(node: OutlineNode, { range }: Display, strength = 1): string {
  if (node.classIndex >= 0) return classColour(node.classIndex, strength);
  return hex(blend(LOW_COLOUR, HIGH_COLOUR, placeInRange(node.view, range)), strength);
}
