/** What the displays share: their options, their title, and the words and colours of a drawn node. */
import { counted, printable } from '../../core/words.js';
import {
  answerRange,
  chosenTree,
  type OutlineNode,
  outlineTree,
  placeInRange,
  type TreeOptions,
} from '../../describe/outline.js';
import { amountColour, classColour } from '../../describe/palette.js';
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

/** The colour of the predicted class, or for a number one from green for the lowest to blue for the highest. */
export function nodeColour(node: OutlineNode, { range }: Display, strength = 1): string {
  if (node.classIndex >= 0) return classColour(node.classIndex, strength);
  return amountColour(placeInRange(node.view, range), strength);
}
