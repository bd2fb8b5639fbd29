import { printable } from '../core/printable.js';
import { counted, finePercentText, numberText } from '../core/words.js';
import { labelText } from '../describe/condition-text.js';
import { decisionText } from '../describe/decision-text.js';
import { checkModel, type Model, predictionOf } from '../model/model.js';
import { checkOptionNames } from '../options/option.js';
import { runSync } from '../parallel/plan.js';
import { answersOf } from '../predict/answers.js';
import type { Label } from '../table/column.js';
import { DAY, formatDate } from '../table/format-date.js';
import { matchRecord } from '../table/match/match.js';
import type { Cell } from '../table/table.js';
import { decisionsOf } from '../tasks/answering.js';
import { valueOfCell } from './dependence/dependence.js';
import { outputIndexOf } from './output.js';
import { factText, type PathStep, pathLines, pathOf } from './path.js';
import { type ShapValues, shapPlan } from './shap/shap.js';

export interface ExplainOptions {
  /** The class whose probability the contributions add up to; the predicted one by default. */
  label?: Label;
  /** Which tree's path to follow, counted from 0. A forest has no path unless this is given. */
  tree?: number;
}

export interface Contribution {
  readonly feature: string;
  /** Null for a gap, and for a category that training never saw. */
  readonly value: Cell;
  /** "age is 31", "age is missing". */
  readonly text: string;
  /** The feature's SHAP value. */
  readonly contribution: number;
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
    path: tree === undefined ? [] : pathOf(model, tree, cells),
    plan: shapPlan(model.forest, rows, index),
  };
}

/** How to write the output, and differences in it, with as many decimals as the largest of these needs. */
function outputWords({ classes, targetFeature }: Model, largest: number) {
  const signed = (text: string): string => (text.startsWith('-') ? text : `+${text}`);
  if (classes) {
    return { level: finePercentText, change: (share: number) => signed(finePercentText(share)) };
  }
  if (targetFeature.type === 'date') {
    const days = (time: number): string => signed(`${(time / DAY).toFixed(1)} days`);
    return { level: (time: number) => formatDate(Math.round(time)), change: days };
  }
  const decimals = Math.max(0, 3 - Math.floor(Math.log10(largest || 1)));
  return {
    level: (value: number) => numberText(value, largest),
    change: (value: number) =>
      signed(decimals > 12 || largest >= 1e15 ? value.toExponential(3) : value.toFixed(decimals)),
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
  const contributions = model.features
    .map((feature, index) => ({
      feature: feature.name,
      value: valueOfCell(feature, cells[index]),
      text: factText(feature, cells[index]),
      contribution: values[index],
    }))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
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
