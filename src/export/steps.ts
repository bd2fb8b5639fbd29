/**
 * A tree reduced to yes-or-no tests, with every fallback spelled out, so that the programs written from
 * it need to know nothing about kinds of split. A row is one number a feature: its value, or its
 * category's code, with -1 for a category that training never saw.
 */
import type { Forest } from '../predict/forest.js';
import { answeringOf } from '../tasks/answering.js';
import { answerWidth, type Tree } from '../tree/layout.js';
import type { MultiwaySplit, Split } from '../tree/split.js';
import { nodeAnswer } from '../tree/totals.js';
import { type NodeView, viewTree } from '../tree/view.js';

export const UNSEEN_CODE = -1;
/** Up to this many branches are tried in turn; more are halved first. */
const LONGEST_CHAIN = 8;

interface AtMost {
  readonly feature: number;
  /** Infinity asks only whether the value is present. */
  readonly threshold: number;
}

export interface Among {
  readonly feature: number;
  /** Ascending, and never empty. */
  readonly codes: readonly number[];
  /** The codes are bins: the count of these cuts that lie below the value. */
  readonly cuts?: readonly number[];
}

export interface Fork {
  readonly kind: 'fork';
  readonly test: AtMost | Among;
  readonly gapsPass: boolean;
  readonly pass: Step;
  readonly fail: Step;
}

/** What the tree adds to the forest's sums: `answerWidth` numbers. */
export interface End {
  readonly kind: 'end';
  readonly answer: ArrayLike<number>;
}

/** C4.5's fractional row, which takes each of these steps in proportion to its weight. */
interface Spread {
  readonly kind: 'spread';
  readonly weight: number;
  readonly parts: readonly { readonly weight: number; readonly step: Step }[];
}

export type Step = Fork | End | Spread;

export const end = (answer: ArrayLike<number>): End => ({ kind: 'end', answer });

export function fork(test: AtMost | Among, pass: Step, fail: Step, gapsPass = false): Step {
  return pass === fail ? pass : { kind: 'fork', test, gapsPass, pass, fail };
}

export function ifPresent(feature: number, present: Step, absent: Step): Step {
  return fork({ feature, threshold: Number.POSITIVE_INFINITY }, present, absent);
}

function multiwaySteps(split: MultiwaySplit, branches: readonly Step[], otherwise: Step): Step {
  const { feature, categories, cuts } = split;
  const among = (from: number, to: number): Among => ({ feature, codes: categories.slice(from, to), cuts });
  const search = (from: number, to: number, unmatched: Step): Step => {
    if (from === to) return unmatched;
    if (to - from <= LONGEST_CHAIN)
      return fork(among(from, from + 1), branches[from], search(from + 1, to, unmatched));
    const middle = (from + to) >> 1;
    const firstHalf = search(from, middle - 1, branches[middle - 1]);
    return fork(among(from, middle), firstHalf, search(middle, to, unmatched));
  };
  const gapBranch = branches[categories.length];
  return search(0, categories.length, gapBranch ? ifPresent(feature, otherwise, gapBranch) : otherwise);
}

/** The tests of one split. `otherwise` is for a row that has no single branch. */
export function splitSteps(split: Split, branches: readonly Step[], otherwise: () => Step): Step {
  if (split.kind === 'multiway') return multiwaySteps(split, branches, otherwise());
  const { feature } = split;
  const [left, right] = branches;
  if (split.kind === 'threshold') {
    const compared = fork({ feature, threshold: split.threshold }, left, right, split.gaps === 'left');
    return split.gaps === 'spread' ? ifPresent(feature, compared, otherwise()) : compared;
  }
  const [codes, listed, others] =
    split.others === 'left' ? [split.right, right, left] : [split.left, left, right];
  const gapsPass = split.gaps !== split.others;
  if (codes.length === 0) return ifPresent(feature, others, gapsPass ? listed : others);
  return fork({ feature, codes, cuts: split.cuts }, listed, others, gapsPass);
}

export const isSpread = (node: NodeView): boolean => node.split?.gaps === 'spread';

/** For each node, what it answers for a row that ends there, to the last bit as prediction has it. */
export function answerFinder(
  tree: Tree,
  forest: Forest,
  nodes: readonly NodeView[],
): (node: NodeView) => Float64Array {
  const weights = Float64Array.from(nodes, ({ weight }) => weight);
  const width = answerWidth(forest);
  return (node) => {
    if (node.split) return nodeAnswer(tree, node.id, weights, width);
    if (node.weight === 0) return nodeAnswer(tree, node.parent, weights, width);
    if (forest.classCount === 1) return Float64Array.of(0);
    return forest.classCount === 2 ? node.answer.subarray(1) : node.answer;
  };
}

/** A tree's first step. Hard votes are already cast, unless rows spread and have to be summed first. */
export function stepsOfTree(tree: Tree, forest: Forest): Step {
  const nodes = viewTree(tree, forest);
  const answerOf = answerFinder(tree, forest, nodes);
  const { vote } = answeringOf(forest);
  const votes = forest.hardVoting && !nodes.some(isSpread);
  const endAt = (node: NodeView): End => {
    const answer = votes ? answerOf(node).slice() : answerOf(node);
    if (votes) vote(answer);
    return end(answer);
  };
  const steps = new Array<Step>(nodes.length);
  for (const node of nodes.toReversed()) {
    const { split, children, weight } = node;
    const spread = (): Step => ({
      kind: 'spread',
      weight,
      parts: children
        .map((id) => ({ weight: nodes[id].weight, step: steps[id] }))
        .filter((part) => part.weight > 0),
    });
    const branches = children.map((id) => steps[id]);
    steps[node.id] = split
      ? splitSteps(split, branches, isSpread(node) ? spread : () => endAt(node))
      : endAt(node);
  }
  return steps[0];
}

/** The class that has all of an answer, or -1. */
export function soleClass(answer: ArrayLike<number>): number {
  const classes = Array.from(answer);
  const sole = classes.indexOf(1);
  return classes.every((share, k) => share === 0 || k === sole) ? sole : -1;
}
