/** A tree's shape as each node's depth, with every node before its children. A node is its position in that list. */
import type { ReportNode } from '../../data.js';

export type Depths = ArrayLike<number>;

/** Whole levels are unfolded at first, for as long as they fit in this many lines. */
const FIRST_LINES = 24;

export function depthsOf(nodes: readonly ReportNode[]): number[] {
  const depths: number[] = [];
  for (const { parent } of nodes) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return depths;
}

export const hasBranches = (depths: Depths, node: number): boolean => depths[node + 1] > depths[node];

/** `top` and the nodes below it whose ancestors are all open. */
export function linesOf(depths: Depths, top: number, isOpen: (node: number) => boolean): number[] {
  const lines: number[] = [];
  let deepestShown = depths[top];
  for (let node = top; node === top || depths[node] > depths[top]; node++) {
    if (depths[node] > deepestShown) continue;
    lines.push(node);
    deepestShown = depths[node] + Number(isOpen(node));
  }
  return lines;
}

/** From the root down to the node's parent. */
export function ancestorsOf(depths: Depths, node: number): number[] {
  const ancestors: number[] = [];
  for (let other = node, wanted = depths[node] - 1; wanted >= 0; other--) {
    if (depths[other] === wanted) ancestors[wanted--] = other;
  }
  return ancestors;
}

/** How many levels below `top` to unfold when it is first shown. */
export function levelsThatFit(depths: Depths, top: number): number {
  const fits = (levels: number): boolean =>
    linesOf(depths, top, (node) => depths[node] < depths[top] + levels).length <= FIRST_LINES;
  let levels = 1;
  while (levels < FIRST_LINES && fits(levels + 1)) levels++;
  return levels;
}
