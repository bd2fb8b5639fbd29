import { pick } from '../../core/arrays.js';
import type { Job, Range } from '../../parallel/plan.js';
import type { Forest } from '../../predict/forest.js';
import { EVERY_BRANCH, NO_BRANCH } from '../../predict/route.js';
import { walkerOf } from '../../predict/walk.js';
import type { FeatureValues } from '../../table/column.js';
import { answerWidth, featureOf, GAPS_SPREAD, type Tree } from '../../tree/layout.js';
import { nodeWeights } from '../../tree/totals.js';
import { outputReader } from '../output.js';
import { type Edges, edgesOf, nodeOutputs } from './edges.js';
import { addShapValues, type ShapRows } from './kernel.js';

interface ShapContext {
  readonly forest: Forest;
  readonly columns: readonly FeatureValues[];
}

interface ShapPiece {
  readonly output: number;
  readonly rows: Int32Array;
  readonly trees: Range;
}

/**
 * Under hard voting, a C4.5 tree blends the leaves that a spread row reaches and only then votes, which is
 * no sum over leaves. The features that spread the row share the difference equally.
 */
function creditBlendedVotes(forest: Forest, output: number, tree: Tree, rows: ShapRows): void {
  const { rowCount, cells, values } = rows;
  const weights = nodeWeights(tree);
  const outputOf = nodeOutputs(forest, tree, weights, output);
  const outputIn = outputReader(forest, output);
  const walker = walkerOf(tree);
  const answer = new Float64Array(answerWidth(forest));
  for (let row = 0; row < rowCount; row++) {
    const cellOf = (feature: number): number => cells[feature * rowCount + row];
    walker.answer(cellOf, answer);
    let difference = outputIn(answer);
    const spreaders = new Set<number>();
    walker.follow(cellOf, (node, share, branch) => {
      if (branch === EVERY_BRANCH) spreaders.add(featureOf(tree, node));
      if (branch === NO_BRANCH) difference -= share * outputOf(node);
    });
    for (const feature of spreaders) values[feature * rowCount + row] += difference / spreaders.size;
  }
}

/** One at a time, since a large forest's edges would not fit in memory together. */
function* edgesOfEach(forest: Forest, trees: readonly Tree[], output: number): Generator<Edges> {
  for (const tree of trees) yield edgesOf(forest, tree, output);
}

/** Sums over the piece's trees. `values` is laid out as in ShapRows. */
export const shapJob: Job<ShapContext, ShapPiece, { baseline: number; values: Float64Array }> = {
  name: 'shap',
  run({ forest, columns }, { output, rows: positions, trees }) {
    const rowCount = positions.length;
    const cells = new Float64Array(columns.length * rowCount);
    for (const [feature, column] of columns.entries()) cells.set(pick(column, positions), feature * rowCount);
    const rows = {
      rowCount,
      cells,
      values: new Float64Array(cells.length),
      categoryCounts: forest.categoryCounts,
    };
    const own = forest.trees.slice(trees.start, trees.end);
    const baseline = addShapValues(edgesOfEach(forest, own, output), rows);
    for (const tree of own)
      if (forest.hardVoting && tree.flags & GAPS_SPREAD) creditBlendedVotes(forest, output, tree, rows);
    return { baseline, values: rows.values };
  },
};
