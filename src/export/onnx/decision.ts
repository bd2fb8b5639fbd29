/** The end of a graph: from the sums of the trees' answers to its outputs. */
import type { Model } from '../../model/model.js';
import type { Task } from '../../options/types.js';
import type { Forest } from '../../predict/forest.js';
import type { Label } from '../../table/column.js';
import { BOOL, DOUBLE, doubles, type Graph, INT64, integers, STRING, type Tensor } from './graph.js';

type OutputWriter = (graph: Graph, sums: string, model: Model, threshold?: number) => void;

const scalar = (value: number): Tensor => doubles([value], []);

function labelTensor(classes: readonly Label[]): Tensor {
  const shape = [classes.length];
  if (classes.every((label) => typeof label === 'boolean'))
    return { type: BOOL, shape, data: Uint8Array.from(classes, Number) };
  if (!classes.every((label) => typeof label === 'number'))
    return { type: STRING, shape, data: classes.map(String) };
  return classes.every(Number.isSafeInteger) ? integers(classes) : doubles(classes);
}

/** The position of each row's class, as the task's `decide` finds it. */
function pickClasses(
  graph: Graph,
  probabilities: string,
  forest: Forest,
  threshold = forest.threshold,
): string {
  if (threshold !== undefined) {
    const operator = forest.positive === 1 ? 'GreaterOrEqual' : 'Less';
    const isSecond = graph.apply(operator, [
      graph.columns(probabilities, forest.positive),
      scalar(threshold),
    ]);
    return graph.apply('Cast', [isSecond], { to: INT64 });
  }
  const { classWeights } = forest;
  const claims = classWeights ? graph.apply('Mul', [probabilities, doubles(classWeights)]) : probabilities;
  const best = graph.apply('ReduceMax', [claims, integers([1])]);
  const isTied = graph.apply('LessOrEqual', [graph.apply('Sub', [best, claims]), scalar(forest.tieMargin)]);
  return graph.apply('ArgMax', [graph.apply('Cast', [isTied], { to: DOUBLE })], { axis: 1, keepdims: 0 });
}

const classOutputs: OutputWriter = (graph, sums, model, threshold) => {
  const { forest, classes = [] } = model;
  const count = scalar(model.treeCount);
  const totals =
    classes.length > 2
      ? sums
      : graph.apply('Concat', [graph.apply('Sub', [count, sums]), sums].slice(0, classes.length), {
          axis: 1,
        });
  const probabilities = graph.apply('Div', [totals, count]);
  const labels = labelTensor(classes);
  const picked = pickClasses(graph, probabilities, forest, threshold);
  graph.output('prediction', graph.apply('Gather', [labels, picked]), labels.type);
  graph.output('probabilities', probabilities, DOUBLE, classes.length);
};

/** For a task whose answer is one number. `ofMean` makes it from the mean of the trees' numbers. */
function numberOutput(ofMean: (graph: Graph, mean: string) => string): OutputWriter {
  return (graph, sums, { treeCount }) => {
    const mean = graph.columns(graph.apply('Div', [sums, scalar(treeCount)]), 0);
    graph.output('prediction', ofMean(graph, mean), DOUBLE);
  };
}

export const OUTPUT_WRITERS: Readonly<Record<Task, OutputWriter>> = {
  classification: classOutputs,
  regression: numberOutput((_, mean) => mean),
  anomaly: numberOutput((graph, mean) => graph.apply('Pow', [scalar(0.5), mean])),
};
