import { counted } from '../../core/words.js';
import type { ReportNode, ReportTree } from '../data.js';
import { element, legend, painted } from './dom.js';
import { ACCENT, adoptStyles, classColour } from './styles.js';

export interface FoldingTreeOptions {
  /** Makes nodes selectable. It is called on each selection, and what it returns is shown under the node. */
  describe?(node: ReportNode): Node | string | null | undefined;
}

/** Whole levels are unfolded at first, for as long as they fit in this many lines. */
const FIRST_LINES = 24;
const MOST_IN_LEGEND = 10;

function nodeParts({ condition, answer, evidence, shares, height, hiddenLeaves }: ReportNode): HTMLElement[] {
  const piece = (background: string, share: number): HTMLElement =>
    painted(element('i'), { background, width: `${100 * share}%` });
  const pieces =
    height === null
      ? shares.map(([classIndex, share]) => piece(classColour(classIndex), share))
      : [piece(ACCENT, Math.max(0.03, height))];
  const hidden = hiddenLeaves > 0 ? `, ${counted(hiddenLeaves, 'leaf', 'leaves')} not shown` : '';
  const outcome = [
    element('b', `→ ${answer}`),
    element('span', `(${evidence}${hidden})`),
    element('span.bar', ...pieces),
  ];
  return [element('span', condition || 'All rows'), element('span.outcome', ...outcome)];
}

function firstOpenDepth(children: readonly number[][]): number {
  let depth = 0;
  for (let level = [0], lines = 1; level.length > 0; depth++) {
    level = level.flatMap((position) => children[position]);
    lines += level.length;
    if (lines > FIRST_LINES) break;
  }
  return Math.max(1, depth);
}

/** A tree whose branches fold and unfold, by mouse, touch or keyboard. */
export function foldingTree(
  { nodes, classes }: ReportTree,
  { describe }: FoldingTreeOptions = {},
): HTMLElement {
  adoptStyles();
  const children = nodes.map((): number[] => []);
  for (const [position, { parent }] of nodes.entries()) children[parent]?.push(position);
  const root = element('ul.branches');
  const more = element('div.more');

  function select(node: ReportNode, row: HTMLElement): void {
    const earlier = root.querySelector('.selected');
    earlier?.classList.remove('selected');
    earlier?.lastElementChild?.setAttribute('aria-pressed', 'false');
    more.remove();
    if (earlier === row) return;
    row.classList.add('selected');
    row.lastElementChild?.setAttribute('aria-pressed', 'true');
    const content = describe?.(node);
    if (!content) return;
    more.replaceChildren(content);
    row.after(more);
  }

  /** Makes one node's line, and returns with it the way to unfold it. */
  function itemOf(position: number): { item: HTMLElement; unfold?: () => HTMLElement } {
    const node = nodes[position];
    const isLeaf = children[position].length === 0;
    const fold = element(isLeaf ? 'span.fold' : 'button.fold');
    const label = element(describe ? 'button.node' : 'div.node', ...nodeParts(node));
    const row = element(isLeaf ? 'div.row.leaf' : 'div.row', fold, label);
    const item = element('li', row);
    if (describe) label.addEventListener('click', () => select(node, row));
    if (isLeaf) return { item };

    const list = element('ul');
    const setOpen = (isOpen: boolean): HTMLElement => {
      fold.ariaExpanded = String(isOpen);
      list.hidden = !isOpen;
      return list;
    };
    fold.ariaLabel = `Branches of ${node.condition || 'all rows'}`;
    item.append(setOpen(false));
    (describe ? fold : row).addEventListener('click', () => {
      if (list.childElementCount === 0) fill(list, children[position], 0);
      setOpen(Boolean(list.hidden));
    });
    return { item, unfold: () => setOpen(true) };
  }

  /** Lines are made only when they come into view. */
  function fill(top: HTMLElement, positions: readonly number[], openDepth: number): void {
    top.replaceChildren();
    const queue = positions.map((position) => ({ list: top, position, depth: 0 }));
    for (const { list, position, depth } of queue) {
      const { item, unfold } = itemOf(position);
      list.append(item);
      if (!unfold || depth >= openDepth) continue;
      const below = unfold();
      for (const child of children[position]) queue.push({ list: below, position: child, depth: depth + 1 });
    }
  }

  function tool(text: string, openDepth: number): HTMLElement {
    const button = element('button', text);
    button.addEventListener('click', () => fill(root, [0], openDepth));
    return button;
  }

  fill(root, [0], firstOpenDepth(children));
  const named = classes.length <= MOST_IN_LEGEND ? classes : [];
  const key = legend(named.map((name, index) => [classColour(index), name]));
  const tools = element('div.tools', key, tool('Unfold all', nodes.length), tool('Fold all', 1));
  return element('div.copse-tree', tools, root);
}
