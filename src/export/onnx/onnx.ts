/** A model as an ONNX graph over doubles, which adds the trees' answers in tree order as prediction does. */

import { indices } from '../../core/arrays.js';
import type { Model } from '../../model/model.js';
import type { Forest } from '../../predict/forest.js';
import { answerWidth } from '../../tree/layout.js';
import { type Fractions, fractionsOf } from '../fractions.js';
import { checkExport, type ExportOptions } from '../options.js';
import { end, soleClass, stepsOfTree, UNSEEN_CODE } from '../steps.js';
import { OUTPUT_WRITERS } from './decision.js';
import { Ensemble } from './ensemble.js';
import { featureMatrix } from './features.js';
import { checkSize, doubles, Graph, INT64, integers, type Tensor } from './graph.js';

const ENCODING =
  'The input "features" is a matrix of doubles with one column for each entry of copse.features, in that ' +
  'order. A number is itself, and a date is UTC epoch milliseconds. A category is its position in that ' +
  `entry's categories, from 0, or ${UNSEEN_CODE} if it is not among them. A missing value is NaN.`;

function matrixOf(rows: readonly ArrayLike<number>[], width: number): Tensor {
  checkSize(8 * rows.length * width);
  const cells = new Float64Array(rows.length * width);
  for (const [at, row] of rows.entries()) cells.set(row, at * width);
  return doubles(cells, [rows.length, width]);
}

/** A running sum keeps the order of addition, which the operator's own sum leaves to its threads. */
function scalarSums(graph: Graph, input: string, forest: Forest): string {
  const ensemble = new Ensemble(forest.categoryCounts.length);
  for (const tree of forest.trees) ensemble.add(stepsOfTree(tree, forest));
  const running = graph.apply('CumSum', [ensemble.apply(graph, input), integers([1], [])]);
  return graph.columns(running, [forest.trees.length - 1]);
}

/** A leaf of the operator holds one number, so with many classes that number is a row in a table of answers. */
function vectorSums(graph: Graph, input: string, forest: Forest): string {
  const ensemble = new Ensemble(forest.categoryCounts.length);
  const answers: ArrayLike<number>[] = [];
  const rowOfClass: number[] = [];
  for (const tree of forest.trees) {
    ensemble.add(stepsOfTree(tree, forest), ({ answer }) => {
      const sole = soleClass(answer);
      if (sole < 0) return answers.push(answer) - 1;
      rowOfClass[sole] ??= answers.push(answer) - 1;
      return rowOfClass[sole];
    });
  }
  const table = graph.constant(matrixOf(answers, forest.classCount));
  const rows = graph.apply('Cast', [ensemble.apply(graph, input)], { to: INT64 });
  const answerOf = (tree: number): string => graph.apply('Gather', [table, graph.columns(rows, tree)]);
  return forest.trees
    .slice(1)
    .reduce((sum, _, at) => graph.apply('Add', [sum, answerOf(at + 1)]), answerOf(0));
}

function fractionalSums(graph: Graph, input: string, forest: Forest, { factors, leaves }: Fractions): string {
  const ensemble = new Ensemble(forest.categoryCounts.length);
  // The last factor is always 1, and fills out the shorter paths.
  for (const factor of [...factors, end([1])]) ensemble.add(factor);
  const values = ensemble.apply(graph, input);
  const depth = leaves.reduce((deepest, { path }) => Math.max(deepest, path.length), 1);
  const levels = Array.from(indices(depth), (level) =>
    graph.columns(
      values,
      leaves.map(({ path }) => path[level] ?? factors.length),
    ),
  );
  const shares = levels.reduce((product, level) => graph.apply('Mul', [product, level]));
  return graph.apply('MatMul', [
    shares,
    matrixOf(
      leaves.map(({ answer }) => answer),
      answerWidth(forest),
    ),
  ]);
}

/** The bytes of an .onnx file, with the input `features` and the outputs `prediction` and `probabilities`. */
export function toOnnx(model: Model, options: ExportOptions = {}): Uint8Array<ArrayBuffer> {
  checkExport(model, options);
  const { forest, classes } = model;
  const graph = new Graph();
  const input = featureMatrix(graph, graph.input('features', model.features.length), forest);
  const fractions = fractionsOf(forest, 'ONNX');
  const sums = fractions
    ? fractionalSums(graph, input, forest, fractions)
    : (answerWidth(forest) > 1 ? vectorSums : scalarSums)(graph, input, forest);
  OUTPUT_WRITERS[model.task](graph, sums, model, options.threshold);
  return graph.toModel(ENCODING, {
    'copse.encoding': ENCODING,
    'copse.features': JSON.stringify(
      model.features.map(({ name, type, categories }) => ({ name, type, categories })),
    ),
    'copse.target': model.target,
    ...(classes && { 'copse.classes': JSON.stringify(classes) }),
  });
}
