import { counted, printable } from '../core/words.js';
import { labelText } from '../describe/conditions/condition-text.js';
import { decisionText } from '../describe/model-text.js';
import { checkModel } from '../model/check-model.js';
import { type Model, predictionOf } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import { runSync } from '../parallel/plan.js';
import { answersOf } from '../predict/answers.js';
import type { Label } from '../table/column.js';
import { matchRecord } from '../table/match/match.js';
import { decisionsOf } from '../tasks/answering.js';
import { type Contribution, contributionsOf, outputWords } from './contributions.js';
import { outputIndexOf } from './output.js';
import { type PathStep, pathLines, pathThrough } from './path.js';
import { type ShapValues, shapPlan } from './shap/shap.js';

export interface ExplainOptions {
  /** The class whose probability the contributions add up to; the predicted one by default. */
  label?: Label;
  /** Which tree's path to follow, counted from 0. A forest has no path unless this is given. */
  tree?: number;
}

/** Plain JSON. */
export interface Explanation {
  readonly prediction: Label;
  /** The class that `output` is the probability of; null in regression. */
  readonly label: Label | null;
  /** That probability, or the predicted number: the baseline plus the contributions. */
  readonly output: number;
  readonly baseline: number;
  /** Largest first, whatever their sign. */
  readonly contributions: readonly Contribution[];
  readonly path: readonly PathStep[];
  /** All this in lines of words. */
  readonly text: string;
}

const MOST_LINES_OF_CONTRIBUTIONS = 12;

/** One row, predicted and followed, with the plan for its SHAP values. */
export function readCase(model: Model, cells: Float64Array, options: ExplainOptions) {
  const { label, tree = model.treeCount === 1 ? 0 : undefined } = options;
  const rows = { rowCount: 1, columns: Array.from(cells, (cell) => Float64Array.of(cell)) };
  const answers = answersOf(model.forest, rows);
  const prediction = predictionOf(model.classes, decisionsOf(model.forest, answers)[0]) as Label;
  const index = outputIndexOf(model, model.classes ? (label ?? prediction) : label);
  return {
    cells,
    tree,
    prediction,
    label: model.classes?.[index] ?? null,
    output: answers[index],
    path: tree === undefined ? [] : pathThrough(model, tree, cells),
    plan: shapPlan(model.forest, rows, index),
  };
}

function explanationLines(model: Model, told: Omit<Explanation, 'text'>, tree: number | undefined): string[] {
  const { prediction, label, output, baseline, contributions, path } = told;
  const { level, change } = outputWords(model, Math.abs(contributions[0].contribution));
  const subject = label === null ? model.target : `The probability of ${labelText(label)}`;
  const lines = [
    label === null
      ? `${model.target}: ${level(output)}`
      : `${model.target}: ${labelText(prediction)} (probability of ${labelText(label)}: ${level(output)})`,
  ];
  const decision = decisionText(model);
  if (decision) lines.push(`The model answers ${decision}.`);
  if (tree !== undefined) {
    lines.push('', model.treeCount > 1 ? `The path in tree ${tree}:` : 'The path:', ...pathLines(path));
  }
  if (model.treeCount === 1) return lines;

  const shown = contributions.slice(0, MOST_LINES_OF_CONTRIBUTIONS);
  const rest = contributions.slice(shown.length);
  const restTotal = rest.reduce((sum, { contribution }) => sum + contribution, 0);
  const table = [
    [level(baseline), 'on average'],
    ...shown.map(({ contribution, text }) => [change(contribution), text]),
    ...(rest.length > 0 ? [[change(restTotal), counted(rest.length, 'other feature')]] : []),
    [level(output), 'for this row'],
  ];
  const width = Math.max(...table.map(([amount]) => amount.length));
  const heading = `${subject}, over ${counted(model.treeCount, 'tree')}:`;
  return [...lines, '', heading, ...table.map(([amount, text]) => `  ${amount.padStart(width)}  ${text}`)];
}

export function explanationOf(
  model: Model,
  { cells, tree, prediction, label, output, path }: ReturnType<typeof readCase>,
  { baseline, values: [values] }: ShapValues,
): Explanation {
  const contributions = contributionsOf(model, (column) => cells[column], values);
  const told = { prediction, label, output, baseline, contributions, path };
  return { ...told, text: `${explanationLines(model, told, tree).map(printable).join('\n')}\n` };
}

/** Why one record gets its prediction: the path through a tree, and what each feature contributes. */
export function explain(model: Model, record: object, options: ExplainOptions = {}): Explanation {
  checkModel(model);
  checkOptionNames(options, ['label', 'tree']);
  const cells = new Float64Array(model.features.length);
  matchRecord(record, model.features, cells);
  const known = readCase(model, cells, options);
  return explanationOf(model, known, runSync(known.plan));
}
