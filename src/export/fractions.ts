/**
 * C4.5 for targets that cannot follow a row down several branches. Each branch gives a row a factor: 1 if
 * the row takes it, 0 if it takes another, and the branch's share of the weight if it spreads. A leaf gets
 * the product of the factors on its path, and the answer is the sum over all leaves.
 */
import { CopseError } from '../core/errors.js';
import { grouped } from '../core/words.js';
import type { Forest } from '../predict/forest.js';
import { viewTree } from '../tree/view.js';
import { answerFinder, end, isSpread, type Step, splitSteps } from './steps.js';

/** Every row pays for every path, so beyond this an export would be too slow to use. */
const MOST_PATH_TESTS = 100_000;

export interface Fractions {
  readonly factors: Step[];
  /** `path` holds positions in `factors`. */
  readonly leaves: { readonly path: readonly number[]; readonly answer: Float64Array }[];
}

function refusal(reason: string): CopseError {
  return new CopseError(
    'UNSUPPORTED',
    `C4.5 shares a row with a missing value among branches, and ${reason}.`,
    {
      cures: ['export it as JavaScript', 'train CART or ID3 trees'],
    },
  );
}

/** Null for a model whose rows never spread. */
export function fractionsOf(forest: Forest, format: string): Fractions | null {
  // The trees are all of one kind, and a C4.5 tree that splits at all spreads at its root.
  const grown = forest.trees.find((tree) => tree.nodeCount > 1);
  if (!grown || !isSpread(viewTree(grown, forest)[0])) return null;
  if (forest.hardVoting) throw refusal(`${format} cannot take hard votes on such fractional rows`);
  const fractions: Fractions = { factors: [], leaves: [] };
  const [taken, passedOver] = [end([1]), end([0])];
  let testCount = 0;
  for (const tree of forest.trees) {
    const nodes = viewTree(tree, forest);
    const answerOf = answerFinder(tree, forest, nodes);
    const paths: number[][] = [[]];
    for (const node of nodes) {
      const { split, children } = node;
      if (!split) {
        fractions.leaves.push({ path: paths[node.id], answer: answerOf(node) });
        continue;
      }
      for (const child of children) {
        // A factor tests the categories of the other branches too, to know whether the row spreads.
        testCount += nodes[child].split ? children.length : nodes[child].depth + children.length;
        if (testCount > MOST_PATH_TESTS) {
          throw refusal(
            `in ${format} such fractional rows would need over ${grouped(MOST_PATH_TESTS)} tests each`,
          );
        }
        const branches = children.map((other) => (other === child ? taken : passedOver));
        const factor = splitSteps(split, branches, () => end([nodes[child].weight / node.weight]));
        paths[child] = [...paths[node.id], fractions.factors.push(factor) - 1];
      }
    }
  }
  return fractions;
}
